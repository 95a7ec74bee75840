import { randomUUID } from "node:crypto"
import Anthropic from "@anthropic-ai/sdk"
import { betaTool } from "@anthropic-ai/sdk/helpers/beta/json-schema"
import {
  chatLoop,
  describeReplayScenario,
  replayLatest,
  startEndpoint,
  startFakeModel,
  startTestServer,
  storedTraces,
  toolsCalledBy,
} from "@bitfab/test-support"
import OpenAI from "openai"
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest"
import { createTracer } from "../index"
import { toolPolicy } from "../integration/index"

const server = await startTestServer()
const fake = await startFakeModel()
const tracer = createTracer(server.config)
afterAll(() => Promise.all([server.close(), fake.close()]))

const openai = (url) => new OpenAI({ apiKey: "unused", baseURL: `${url}/v1` })

await describeReplayScenario({
  tracer,
  streams: true,
  readsResults: true,
  run(agent, order) {
    const { completions } = openai(agent.url).chat
    completions.create = tracer.wrapOpenAI(completions.create.bind(completions), agent.options)
    const complete = (body) =>
      agent.stream ? completions.stream(body).finalChatCompletion() : completions.create(body)
    function callTool(name, input) {
      const mockOnReplay = toolPolicy(agent.options.mockToolsOnReplay, name)
      const { run } = agent.tools.find((tool) => tool.name === name)
      return tracer.withSpan(agent.key, { name, mockOnReplay }, run)(input)
    }
    return tracer.withSpan(agent.key, (asked) => chatLoop(agent, asked, complete, callTool))(order)
  },
})

test.each([
  ["wrapOpenAI", "openai"],
  ["wrapOpenRouter", "openrouter"],
])("%s records the provider %s", async (wrapper, provider) => {
  const { completions } = openai(fake.url).chat
  const create = tracer[wrapper](completions.create.bind(completions))
  const messages = [{ role: "user", content: "Oslo" }]
  await tracer.withSpan(wrapper, () => create({ model: "m", messages }))()
  const [trace] = await storedTraces(server, tracer, wrapper)
  expect(trace.spans[1].contexts).toMatchObject([{ provider }])
})

test("reuses no reply of the user's own function, which may add to the request", async () => {
  const key = randomUUID()
  const ask = vi.fn(async (_body) => ({}))
  const run = tracer.withSpan(key, () => tracer.wrapOpenAI(ask)({ model: "m", messages: [] }))
  await run()
  await replayLatest(tracer, key, run, { reuseModels: true })
  expect(ask).toHaveBeenCalledTimes(2)
})

function anthropicMessages(url, options) {
  const { messages } = new Anthropic({ apiKey: "unused", baseURL: url, maxRetries: 0 }).beta
  messages.create = tracer.wrapAnthropic(messages.create.bind(messages), options)
  return messages
}

describe.each([false, true])("Anthropic's tool runner (streamed: %s)", (stream) => {
  function setUp(options, hostedTools = []) {
    const key = randomUUID()
    const messages = anthropicMessages(fake.url, options)
    const lookUp = vi.fn(async ({ city }) => `${city}: sunny`)
    const traced = tracer.withSpan(key, { name: "getWeather", mockOnReplay: "read" }, lookUp)
    const getWeather = betaTool({
      name: "getWeather",
      description: "",
      inputSchema: { type: "object", properties: { city: { type: "string" } } },
      run: (input) => traced(input),
    })
    const run = tracer.withSpan(key, { name: "run" }, async (city) => {
      const tools = [getWeather, ...hostedTools]
      const asked = [{ role: "user", content: city }]
      const runner = messages.toolRunner({
        model: "m",
        max_tokens: 9,
        stream,
        tools,
        messages: asked,
      })
      return (await runner).content[0].text
    })
    return { key, lookUp, run }
  }
  fake.mock.prependFixture({ match: { hasToolResult: true }, response: { content: "Sunny." } })

  test.each([
    ["live", {}, {}, 2],
    ["mocked", { mockOnReplay: true }, {}, 0],
    ["reused", {}, { reuseModels: true }, 0],
  ])("is recorded, and replayed %s", async (_, options, settings, requests) => {
    const { key, lookUp, run } = setUp(options)
    expect(await run("Oslo")).toBe("Sunny.")
    const [trace] = await storedTraces(server, tracer, key)
    expect(trace.tree).toEqual([
      "custom run",
      "  llm create",
      "  custom getWeather",
      "  llm create",
    ])
    expect(toolsCalledBy(trace)).toEqual(["getWeather"])
    const before = fake.requestCount()
    expect(await replayLatest(tracer, key, run, settings)).toMatchObject({
      error: null,
      result: "Sunny.",
    })
    expect([fake.requestCount() - before, lookUp.mock.calls.length]).toEqual([requests, 1])
  })

  test("guards the hosted tools that a reused reply's thread keeps", async () => {
    const { key, run } = setUp({}, [{ type: "web_search_20250305", name: "web_search" }])
    await run("Oslo")
    const before = fake.requestCount()
    const mockOverride = { match: ({ spanName }) => spanName === "getWeather", value: "Rain." }
    const item = await replayLatest(tracer, key, run, { reuseModels: true, mockOverride })
    expect(item.fidelity.misses).toMatchObject([{ name: "web_search" }])
    expect(fake.requestCount()).toBe(before)
  })

  test("ends its span with the provider's error", async () => {
    const { key, run } = setUp()
    fake.mock.nextRequestError(400)
    await expect(run("Oslo")).rejects.toThrow(Anthropic.BadRequestError)
    expect((await storedTraces(server, tracer, key))[0].spans[1].hasError).toBe(true)
  })
})

test("a replay may go on in a container that it made itself", async () => {
  const key = randomUUID()
  const endpoint = await startEndpoint(() => ({ id: "m", container: { id: randomUUID() } }))
  onTestFinished(endpoint.close)
  const messages = anthropicMessages(endpoint.url)
  const body = { model: "m", max_tokens: 9, messages: [] }
  const run = tracer.withSpan(key, async () => {
    const { container } = await messages.create(body)
    await messages.create({ ...body, container: container.id })
  })
  await run()
  expect((await replayLatest(tracer, key, run)).error).toBeNull()
})
