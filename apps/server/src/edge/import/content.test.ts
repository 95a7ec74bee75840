import fc from "fast-check"
import { expect, test } from "vitest"
import { serveFreshAccounts } from "../../../test/fresh-account"
import { otlpRequest, readBack, runImport, scratchFiles } from "../../../test/interchange"

const { account } = await serveFreshAccounts()
const file = scratchFiles()

async function imported(...documents) {
  const paths = documents.map((document) => file(JSON.stringify(document)))
  return readBack(account, (await runImport(account, paths)).traceIds[0])
}

const said = (role, content) => ({ role, parts: [{ type: "text", content }] })
const chat = (id, asked, answer) => ({
  id,
  parent: 2,
  attributes: {
    "gen_ai.operation.name": "chat",
    "gen_ai.input.messages": JSON.stringify(asked),
    "gen_ai.output.messages": JSON.stringify([said("assistant", answer)]),
  },
})
const agent = (attributes = {}) => ({
  id: 2,
  parent: 1,
  attributes: { "gen_ai.operation.name": "invoke_agent", ...attributes },
})
const history = [said("user", "Hello"), said("assistant", "Hi"), said("user", "Refund A")]
const run = [
  { id: 1, name: "POST /chat" },
  agent(),
  chat(3, history, "Done?"),
  chat(4, [...history, said("user", "That was not valid. Try again.")], "Done"),
]

test("a root with no input gets what its agent was asked and answered, in any order of arrival", async () => {
  let trace = 0
  const property = fc.asyncProperty(fc.shuffledSubarray(run, { minLength: 4 }), async (spans) => {
    trace++
    const stored = await imported(...spans.map((span) => otlpRequest([{ ...span, trace }])))
    expect(stored).toMatchObject({
      replayable: true,
      root: { input: ["Refund A"], output: "Done" },
    })
    expect(stored.spans[1].input).toBeUndefined()
  })
  await fc.assert(property, { seed: 4, numRuns: 8 })
})

const mastra = { "mastra.span.type": "agent_run", "mastra.agent_run.input": '{"order":"A"}' }
const withImage = {
  role: "user",
  parts: [...said("user", "This").parts, { type: "uri", uri: "a" }],
}

test.each([
  ["the agent's own input", run.with(1, agent(mastra)), [{ order: "A" }]],
  ["the root's own input", run.with(0, { id: 1, attributes: { "input.value": "Own" } }), ["Own"]],
  ["nothing, with no agent", run.with(1, { id: 2, parent: 1 }), undefined],
  ["nothing, if the message is not all text", run.with(2, chat(3, [withImage], "No")), undefined],
])("in place of a model's prompt, a replay gets %s", async (_, spans, input) => {
  const { root, replayable } = await imported(otlpRequest(spans))
  expect([root.input, replayable]).toEqual([input, input !== undefined])
})

const inLangfuse = (observation) => ({
  id: "t1",
  timestamp: "2026-01-01T00:00:00Z",
  input: "Hi",
  observations: [{ id: "a", name: "step", startTime: "2026-01-01T00:00:01Z", ...observation }],
})
const adk = { "gen_ai.tool.name": "greet", "gcp.vertex.agent.llm_response": "{}" }
const greeted = { ...adk, "gcp.vertex.agent.tool_response": '{"greeting":"Hi"}' }

test.each([
  [
    "a Langfuse span that names a tool is that tool",
    inLangfuse({ type: "SPAN", metadata: { attributes: { "gen_ai.tool.name": "greet" } } }),
    { type: "function", name: "greet" },
  ],
  [
    "what Langfuse left empty comes from the attributes",
    inLangfuse({ type: "TOOL", output: "{}", metadata: { attributes: greeted } }),
    { output: { greeting: "Hi" } },
  ],
  [
    "what Langfuse did fill stays",
    inLangfuse({ type: "TOOL", output: "Masked", metadata: { attributes: greeted } }),
    { output: "Masked" },
  ],
  [
    "a Python dict in a Langfuse tool is an object, and is masked as one",
    inLangfuse({ type: "TOOL", input: "{'paid': True, 'password': 'correct horse'}" }),
    { input: [{ paid: true, password: expect.not.stringContaining("horse") }] },
  ],
  [
    "a Python dict in an OpenTelemetry tool is an object",
    otlpRequest([
      { id: 1 },
      { id: 2, parent: 1, attributes: { ...adk, "input.value": "{'a': None}" } },
    ]),
    { input: [{ a: null }] },
  ],
])("%s", async (_, document, expected) => {
  expect((await imported(document)).spans[1]).toMatchObject(expected)
})

test("a tool whose result was not sent has none, though ADK marks it with an empty reply", async () => {
  const { spans } = await imported(otlpRequest([{ id: 1 }, { id: 2, parent: 1, attributes: adk }]))
  expect(spans[1].output).toBeUndefined()
})
