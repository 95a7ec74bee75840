import { randomUUID } from "node:crypto"
import fc from "fast-check"
import { expect, test } from "vitest"
import { serveFreshAccounts } from "../../../test/fresh-account"
import { exportText, jsonLines, readBack, runImport, scratchFiles } from "../../../test/interchange"

const { account } = await serveFreshAccounts()
const file = scratchFiles()

const usage_metadata = {
  input_tokens: 30,
  output_tokens: 2,
  input_token_details: { cache_read: 20 },
}
const toolMessage = { type: "tool", tool_call_id: "call_1", content: '{"paid": true}' }

/** A root, its model call and its tool call. Ids are those of a new trace. */
function runsOf({ model = {}, tool = {} } = {}) {
  const traceId = randomUUID()
  const run = (second, run_type, name, fields) => ({
    id: second === 0 ? traceId : randomUUID(),
    trace_id: traceId,
    parent_run_id: second === 0 ? null : traceId,
    session_id: "the-project",
    run_type,
    name,
    start_time: `2026-01-01T00:00:0${second}.000000`,
    end_time: "2026-01-01T00:00:05.000000",
    error: null,
    ...fields,
  })
  return [
    run(0, "chain", "support", {
      inputs: { question: "Refund A" },
      outputs: { output: "Done" },
      extra: { metadata: { thread_id: "chat-1", tier: "gold" } },
      prompt_tokens: 30,
      completion_tokens: 2,
    }),
    run(1, "llm", "ChatOpenAI", {
      inputs: { messages: [] },
      outputs: { generations: [[{ message: { lc: 1, kwargs: { usage_metadata } } }]] },
      extra: { metadata: { ls_model_name: "gpt-4o", ls_provider: "openai" } },
      ...model,
    }),
    run(2, "tool", "refund", {
      inputs: { input: "{'order': 'A', 'full': True}" },
      outputs: { output: toolMessage },
      ...tool,
    }),
  ]
}

function inParts({ end_time, outputs, error, ...post }) {
  const patch = { id: post.id, end_time, outputs, error, inputs: null }
  return [
    { operation: "post", ...post },
    { operation: "patch", ...patch },
  ]
}

async function imported(content) {
  const { traceIds, messages } = await runImport(account, [file(content)])
  expect(messages).toEqual(["Imported 1 trace with 3 spans."])
  return readBack(account, traceIds[0])
}

function expectTicket(stored, [root]) {
  expect(stored).toMatchObject({
    id: root.id,
    traceFunctionKey: "support",
    sessionId: "chat-1",
    metadata: { tier: "gold" },
    createdAt: "2026-01-01T00:00:00.000000Z",
    durationMs: 5000,
    replayable: true,
    incomplete: false,
    model: "gpt-4o",
    tokens: { input: 30, output: 2, cached: 20 },
    spans: [
      { type: "agent", input: [{ question: "Refund A" }], output: "Done" },
      { type: "llm", parentId: stored.rootSpanId },
      { type: "function", input: [{ order: "A", full: true }], output: { paid: true } },
    ],
  })
}

const each = (change) => (runs) => jsonLines(runs.map((run) => ({ ...run, ...change(run) })))
const unplaced = { trace_id: undefined, parent_run_id: undefined }
const step = (id) => `20260101T000000000000Z${id}`

test.each([
  ["one run to a line", jsonLines],
  ["an array", (runs) => JSON.stringify(runs, null, 2)],
  ["a page of the API", (runs) => JSON.stringify({ runs, cursors: { next: null } }, null, 2)],
  ["an array of posts and patches", (runs) => JSON.stringify(runs.flatMap(inParts))],
  [
    "a root with its children",
    ([root, ...rest]) =>
      jsonLines([{ ...root, child_runs: rest.map((run) => ({ ...run, ...unplaced })) }]),
  ],
  [
    "runs that are placed by dotted_order alone",
    each(({ id, parent_run_id }) => ({
      ...unplaced,
      dotted_order: [parent_run_id, id].filter(Boolean).map(step).join("."),
    })),
  ],
  [
    "times in milliseconds",
    each((run) => ({
      start_time: Date.parse(`${run.start_time}Z`),
      end_time: Date.parse(`${run.end_time}Z`),
    })),
  ],
  ["counts as text", (runs) => jsonLines(runs).replace(/":(\d+)/g, '":"$1"')],
  [
    "values as JSON text",
    each(({ inputs, outputs, extra }) => ({
      inputs: JSON.stringify(inputs),
      outputs: JSON.stringify(outputs),
      extra: JSON.stringify(extra),
    })),
  ],
])("reads %s, and changes nothing the second time", async (_, write) => {
  const runs = runsOf()
  expectTicket(await imported(write(runs)), runs)
  const before = await exportText(account)
  await runImport(account, [file(write(runs))])
  expect(await exportText(account)).toBe(before)
})

test("posts and patches may come in any order", async () => {
  const orders = fc.shuffledSubarray([0, 1, 2, 3, 4, 5], { minLength: 6 })
  const property = fc.asyncProperty(orders, async (order) => {
    const runs = runsOf()
    const parts = runs.flatMap(inParts)
    expectTicket(await imported(jsonLines(order.map((at) => parts[at]))), runs)
  })
  await fc.assert(property, { seed: 5, numRuns: 10 })
})

test("a patch finds its post across requests, and long integers keep their digits", async () => {
  const runs = runsOf({ model: { inputs: { prompt: "word ".repeat(300_000) } } })
  const [post, patch] = inParts({ ...runs[0], inputs: { order: "ORDER" } })
  const lines = jsonLines([post, ...runs.slice(1), patch]).replace('"ORDER"', "107505301260286111")
  expect(await imported(lines)).toMatchObject({
    inputPreview: '{"order":107505301260286111}',
    outputPreview: "Done",
  })
})

test.each([
  [{ inputs: { input: '{"order":"A"}' } }, { input: [{ order: "A" }] }],
  [{ inputs: { input: "A" } }, { input: ["A"] }],
  [{ inputs: { order: "A" } }, { input: [{ order: "A" }] }],
  [{ outputs: { outputs: [1] } }, { output: [1] }],
  [{ outputs: { paid: true } }, { output: { paid: true } }],
  [{ outputs: { output: { lc: 1, kwargs: toolMessage } } }, { output: { paid: true } }],
  [{ outputs: { output: { ...toolMessage, content: "Ok", artifact: 7 } } }, { output: ["Ok", 7] }],
  [
    { outputs: null, error: "KeyError('A')Traceback (most recent call last):\n  File" },
    { error: "KeyError('A')" },
  ],
])("a tool's run with %j is the call that its code saw", async (tool, expected) => {
  expect((await imported(jsonLines(runsOf({ tool })))).spans[2]).toMatchObject(expected)
})

test.each([
  { outputs: { usage_metadata } },
  { outputs: { llm_output: { token_usage: { prompt_tokens: 30, completion_tokens: 2 } } } },
  { outputs: {}, prompt_tokens: 30, completion_tokens: 2 },
])("a model's tokens are read from %j", async (model) => {
  const { tokens } = await imported(jsonLines(runsOf({ model })))
  expect(tokens).toMatchObject({ input: 30, output: 2 })
})

test("a call in a priority tier is not priced as an ordinary one", async () => {
  const costIn = async (service_tier) => {
    const model = { outputs: { usage_metadata, llm_output: { service_tier } } }
    return (await imported(jsonLines(runsOf({ model })))).costUsd
  }
  const ordinary = await costIn("default")
  expect(ordinary).toBeGreaterThan(0)
  expect(await costIn("priority")).not.toBe(ordinary)
})

test("half a run is named and left out, so that a later file can complete the trace", async () => {
  const runs = runsOf()
  const [root, model, tool] = runs
  const parts = [inParts(root)[0], inParts(model)[1], { ...tool, start_time: 1_767_225_600 }]
  const { messages, failed } = await runImport(account, [file(jsonLines(parts))])
  expect(failed).toBe(true)
  expect(messages).toEqual([
    expect.stringMatching(/^line 3: run "refund" .*: start_time must be a time such as/),
    expect.stringMatching(/^line 1: run "support" .*: end_time is missing\. The run had not ended/),
    expect.stringMatching(/^line 2: .*This "patch" has no "post"/),
    "Nothing was imported. Not imported: 3 parts with a problem.",
  ])
  expectTicket(await imported(jsonLines(runs)), runs)
})
