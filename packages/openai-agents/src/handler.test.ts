import { randomUUID } from "node:crypto"
import { once } from "node:events"
import {
  replayLatest,
  runReadmeExample,
  SECRET_MARKER,
  sendEvents,
  startEndpoint,
  startFakeModel,
  startTestServer,
  storedSpans,
  storedTraces,
  toolsCalledBy,
} from "@bitfab/test-support"
import {
  Agent,
  addTraceProcessor,
  handoff,
  hostedMcpTool,
  MemorySession,
  OpenAIChatCompletionsModel,
  OpenAIProvider,
  OpenAIResponsesModel,
  Runner,
  RunState,
  run,
  setDefaultModelProvider,
  setTraceProcessors,
  setTracingDisabled,
  shellTool,
  tool,
  withTrace,
} from "@openai/agents"
import OpenAI from "openai"
import { afterAll, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest"
import { z } from "zod"
import { BitfabOpenAIAgentHandler, BitfabOpenAITracingProcessor, createTracer } from "./index"

setTraceProcessors([])
const server = await startTestServer()
const fake = await startFakeModel()
const tracer = createTracer(server.config)
afterAll(() => Promise.all([server.close(), fake.close()]))
beforeEach(() => {
  setTraceProcessors([])
  setTracingDisabled(false)
})

function clientOf(url = fake.url) {
  return new OpenAI({ baseURL: `${url}/v1`, apiKey: SECRET_MARKER, maxRetries: 0 })
}
setDefaultModelProvider(new OpenAIProvider({ openAIClient: clientOf() }))

const models = {
  responses: (url) => new OpenAIResponsesModel(clientOf(url), "m"),
  chat: (url) => new OpenAIChatCompletionsModel(clientOf(url), "m"),
  named: () => "m",
}

const LOOP = ["  llm model", "  function getWeather", "  llm model"]
const TREE = ["agent weather", ...LOOP]

function setUp({ options = {}, model = models.responses(), ...toolSettings } = {}) {
  const key = randomUUID()
  const execute = vi.fn(toolSettings.execute ?? (({ city }) => `${city}: sunny`))
  const parameters = z.object({ city: z.string() })
  const getWeather = tool({
    name: "getWeather",
    description: "",
    parameters,
    ...toolSettings,
    execute,
  })
  const modelSettings = { providerData: { extraHeaders: { "x-user": SECRET_MARKER } } }
  return {
    key,
    execute,
    agent: new Agent({ name: "weather", model, modelSettings, tools: [getWeather] }),
    bitfab: new BitfabOpenAIAgentHandler(tracer, key, options),
    traces: () => storedTraces(server, tracer, key),
    replay: (fn, settings) => replayLatest(tracer, key, fn, settings),
  }
}

/** What an app can see of a finished run, less the ids. */
async function outcomeOf(pending) {
  const result = await pending
  const deltas = []
  for await (const delta of result.toTextStream?.() ?? []) deltas.push(delta)
  await result.completed
  return {
    deltas,
    finalOutput: result.finalOutput,
    items: result.newItems.map(({ type, output }) => ({ type, output })),
    lastAgent: result.lastAgent.name,
    tokens: result.state.usage.totalTokens,
  }
}

function callsFirst(userMessage, name, input = {}) {
  fake.mock.prependFixture({
    match: { userMessage, toolName: name, hasToolResult: false },
    response: { toolCalls: [{ name, arguments: JSON.stringify(input) }] },
  })
}

describe.each(Object.keys(models).flatMap((api) => [false, true].map((stream) => [api, stream])))(
  "a %s model (streamed: %s)",
  (api, stream) => {
    test("records a tool loop with its tokens, and no credential", async () => {
      const { agent, bitfab, traces } = setUp({ model: models[api]() })
      const outcome = await outcomeOf(bitfab.wrapRun(agent, "Oslo", { stream }))
      expect(outcome).toEqual(await outcomeOf(run(agent, "Oslo", { stream })))
      const [trace, ...others] = await traces()
      expect(others).toEqual([])
      expect(trace).toMatchObject({
        tree: TREE,
        replayable: true,
        tokens: { input: 20, output: 10 },
      })
      expect(trace.spans).toMatchObject([
        { input: ["Oslo"], output: "It is sunny in Oslo." },
        {},
        { input: [{ city: "Oslo" }], output: "Oslo: sunny" },
        { content: "It is sunny in Oslo." },
      ])
      expect(toolsCalledBy(trace)).toEqual(["getWeather"])
      expect(JSON.stringify(trace)).not.toContain(SECRET_MARKER)
    })

    test.each([false, true])("replays with no tool run (models mocked: %s)", async (mocked) => {
      const options = { mockModelsOnReplay: mocked }
      const { agent, bitfab, execute, replay } = setUp({ options, model: models[api]() })
      const forecast = (input) => outcomeOf(bitfab.wrapRun(agent, input, { stream }))
      const result = await forecast("Oslo")
      const requests = fake.requestCount()
      const item = await replay(forecast)
      expect(item).toMatchObject({ error: null, result })
      expect(item.fidelity).toMatchObject({ mocked: mocked ? 3 : 1, unused: [] })
      expect(execute).toHaveBeenCalledOnce()
      expect(fake.requestCount() - requests).toBe(mocked ? 0 : 2)
    })
  },
)

test.each([false, true])(
  "a replay has one root, with the final output (streamed: %s)",
  async (stream) => {
    const { agent, bitfab, replay } = setUp()
    await bitfab.wrapRun(agent, "Oslo")
    const item = await replay((input) => bitfab.wrapRun(agent, input, { stream }))
    const { tree, spans } = await storedSpans(server, item.traceId)
    expect(tree.slice(1)).toEqual(LOOP)
    expect(spans[0].output).toBe("It is sunny in Oslo.")
  },
)

test("keeps ten overlapping runs apart, and counts them once beside the processor", async () => {
  const { agent, bitfab, traces } = setUp()
  addTraceProcessor(new BitfabOpenAITracingProcessor(tracer))
  const start = (_, city) => outcomeOf(bitfab.wrapRun(agent, `${city}`, { stream: city > 4 }))
  await withTrace("outer", () => Promise.all(Array.from({ length: 10 }, start)))
  const stored = await traces()
  expect(stored).toHaveLength(10)
  for (const { tree, spans, tokens } of stored) {
    const [city] = spans[0].input
    expect({ tree, tokens }).toMatchObject({ tree: TREE, tokens: { input: 20, output: 10 } })
    expect(spans.slice(2)).toMatchObject([
      { input: [{ city }] },
      { content: `It is sunny in ${city}.` },
    ])
  }
  expect(await storedTraces(server, tracer, "outer")).toEqual([])
})

test("works with the user's runner, and with the SDK's tracing off", async () => {
  const { agent, bitfab, traces } = setUp({ model: "" })
  const runner = new Runner({ model: models.chat(), tracingDisabled: true })
  const [{ invoke }] = agent.tools
  expect((await bitfab.wrapRun(agent, "Oslo", { runner })).lastAgent).toBe(agent)
  expect((await traces())[0].tree).toEqual(TREE)
  expect(agent.tools[0].invoke).toBe(invoke)
})

test("parallel calls of one tool are each answered", async () => {
  const { agent, bitfab, execute, replay } = setUp({ timeoutMs: 60_000 })
  const toolCalls = ["Oslo", "Rome"].map((city) => ({
    name: "getWeather",
    arguments: JSON.stringify({ city }),
  }))
  fake.mock.prependFixture({
    match: { userMessage: "Both", hasToolResult: false },
    response: { toolCalls },
  })
  const forecast = (input) => outcomeOf(bitfab.wrapRun(agent, input))
  const result = await forecast("Both")
  expect(await replay(forecast)).toMatchObject({ result, fidelity: { mocked: 2 } })
  expect(execute).toHaveBeenCalledTimes(2)
})

test("a tool with other arguments is a miss, and does not run", async () => {
  const { agent, bitfab, execute, replay } = setUp()
  await bitfab.wrapRun(agent, "Oslo")
  expect((await replay(() => bitfab.wrapRun(agent, "Rome"))).errorKind).toBe("miss")
  expect(execute).toHaveBeenCalledOnce()
})

test.each([{}, { errorFunction: null }])(
  "a throwing tool behaves the same with %j",
  async (settings) => {
    const execute = () => Promise.reject(new Error("No such city"))
    const { agent, bitfab, replay, traces } = setUp({ ...settings, execute })
    const expected = await outcomeOf(run(agent, "Oslo")).catch(String)
    const forecast = (input) => outcomeOf(bitfab.wrapRun(agent, input)).catch(String)
    expect(await forecast("Oslo")).toEqual(expected)
    expect((await traces())[0].spans[2].errors).toHaveLength(1)
    expect(await replay(forecast)).toMatchObject({ result: expected, fidelity: { mocked: 1 } })
  },
)

test.each([
  ["an agent", (agent) => agent],
  ["a handoff()", handoff],
])("mocks the tools of a handoff to %s", async (_, toHandoff) => {
  const { agent, bitfab, execute, replay, traces } = setUp({
    options: { mockModelsOnReplay: true },
  })
  const inputFilter = (data) => ({ ...data, newItems: [] })
  const runner = new Runner({ handoffInputFilter: inputFilter })
  const triage = new Agent({ name: "triage", model: models.chat(), handoffs: [toHandoff(agent)] })
  callsFirst("Bergen", "transfer_to_weather")
  const forecast = (input) => outcomeOf(bitfab.wrapRun(triage, input, { runner }))
  const result = await forecast("Bergen")
  expect((await traces())[0].tree).toEqual([
    "agent triage",
    "  llm model",
    "  handoff weather",
    ...LOOP,
  ])
  expect(await replay(forecast)).toMatchObject({ result, fidelity: { mocked: 4, unused: [] } })
  expect(execute).toHaveBeenCalledOnce()
})

test.each([
  [true, 1],
  [{ ask: true }, 1],
])("mocks an agent that runs as a tool, with %j", async (mockToolsOnReplay, mocked) => {
  const { agent, bitfab, execute, replay, traces } = setUp({ options: { mockToolsOnReplay } })
  const boss = new Agent({ name: "boss", model: "m", tools: [agent.asTool({ toolName: "ask" })] })
  callsFirst("Delegate", "ask", { input: "Oslo" })
  const forecast = (input) => outcomeOf(bitfab.wrapRun(boss, input))
  const result = await forecast("Delegate")
  const nested = ["  function ask", ...LOOP.map((line) => `  ${line}`)]
  expect((await traces())[0].tree).toEqual(["agent boss", "  llm model", ...nested, "  llm model"])
  const requests = fake.requestCount()
  const item = await replay(forecast)
  expect(item).toMatchObject({ result: { items: result.items }, fidelity: { mocked } })
  expect(fake.requestCount() - requests).toBe(mockToolsOnReplay === true ? 4 : 2)
  expect(execute).toHaveBeenCalledOnce()
})

test("mocks the tools of an MCP server", async () => {
  const { bitfab, replay } = setUp()
  const inputSchema = { type: "object", properties: { city: { type: "string" } } }
  const callTool = vi.fn(async () => [{ type: "text", text: "sunny" }])
  const listTools = async () => [{ name: "getWeather", inputSchema }]
  const agent = new Agent({
    name: "mcp",
    model: "m",
    mcpServers: [{ name: "s", listTools, callTool }],
  })
  const forecast = (input) => outcomeOf(bitfab.wrapRun(agent, input))
  const result = await forecast("Oslo")
  expect(await replay(forecast)).toMatchObject({ result, fidelity: { mocked: 1 } })
  expect(callTool).toHaveBeenCalledOnce()
})

test("mocks a local shell", async () => {
  const call = {
    type: "shell_call",
    id: "s",
    call_id: "c",
    status: "completed",
    action: { commands: ["ls"] },
  }
  const done = {
    type: "message",
    role: "assistant",
    status: "completed",
    content: [{ type: "output_text", text: "Done" }],
  }
  const endpoint = await startEndpoint(({ input }) => ({
    id: "r",
    output: [input.length > 1 ? done : call],
  }))
  onTestFinished(endpoint.close)
  const { bitfab, replay } = setUp()
  const output = [{ stdout: "a.txt", stderr: "", outcome: { type: "exit", exitCode: 0 } }]
  const shell = { run: vi.fn(async () => ({ output })) }
  const agent = new Agent({
    name: "shell",
    model: models.responses(endpoint.url),
    tools: [shellTool({ shell })],
  })
  const list = (input) => outcomeOf(bitfab.wrapRun(agent, input))
  const result = await list("List")
  expect(await replay(list)).toMatchObject({ result, fidelity: { mocked: 1 } })
  expect(shell.run).toHaveBeenCalledOnce()
})

test.each([
  [{}, "miss", 0],
  [{ mockToolsOnReplay: { crm: false } }, null, 1],
  [{ mockModelsOnReplay: true }, null, 0],
])("a hosted tool is offered in a replay only if allowed: %j", async (options, errorKind, sent) => {
  const { bitfab, replay, traces } = setUp({ options })
  const crm = hostedMcpTool({
    serverLabel: "crm",
    serverUrl: fake.url,
    headers: { a: SECRET_MARKER },
  })
  const agent = new Agent({ name: "hosted", model: "m", tools: [crm] })
  await bitfab.wrapRun(agent, "Oslo")
  expect(JSON.stringify(await traces())).not.toContain(SECRET_MARKER)
  const requests = fake.requestCount()
  expect((await replay((input) => bitfab.wrapRun(agent, input))).errorKind ?? null).toBe(errorKind)
  expect(fake.requestCount() - requests).toBe(sent)
})

test("an approval is a pause, and the resumed run can be replayed", async () => {
  const { agent, bitfab, execute, replay, traces } = setUp({ needsApproval: true })
  const paused = await bitfab.wrapRun(agent, "Oslo")
  const state = await RunState.fromString(agent, paused.state.toString())
  state.approve(state.getInterruptions()[0])
  const forecast = (input) => outcomeOf(bitfab.wrapRun(agent, input))
  const result = await forecast(state)
  const [first, second] = await traces()
  expect(first.spans[0].output).toEqual({
    interruptions: [{ name: "getWeather", arguments: { city: "Oslo" } }],
  })
  expect(first.spans.flatMap(({ errors }) => errors ?? [])).toEqual([])
  expect(second.tree).toEqual(["agent weather", ...LOOP.slice(1)])
  expect(JSON.stringify(second)).not.toContain(SECRET_MARKER)
  expect(await replay(forecast)).toMatchObject({ result, fidelity: { mocked: 1 } })
  expect(execute).toHaveBeenCalledOnce()
})

test("records reasoning, and takes text as an override of the model", async () => {
  const { agent, bitfab, replay, traces } = setUp()
  const response = { content: "Mild.", reasoning: "It is May." }
  fake.mock.prependFixture({ match: { userMessage: "Think" }, response })
  await bitfab.wrapRun(agent, "Think")
  expect((await traces())[0].spans[1]).toMatchObject(response)
  const mockOverride = { match: ({ type }) => type === "llm", value: "Cold." }
  for (const stream of [false, true]) {
    const item = await replay((input) => outcomeOf(bitfab.wrapRun(agent, input, { stream })), {
      mockOverride,
    })
    expect(item).toMatchObject({ error: null, result: { finalOutput: "Cold." } })
  }
})

test.each([
  [
    {
      prompt_tokens: 17_903,
      completion_tokens: 1,
      prompt_tokens_details: { cached_tokens: 17_817 },
    },
    { input: 17_903, cached: 17_817 },
  ],
  [{ prompt_tokens: {}, completion_tokens: null }, { input: null }],
])("counts the usage %j", async (usage, tokens) => {
  const choices = [{ message: { role: "assistant", content: "Hi" } }]
  const endpoint = await startEndpoint(() => ({ id: "c", usage, choices }))
  onTestFinished(endpoint.close)
  const { agent, bitfab, traces } = setUp({ model: models.chat(endpoint.url) })
  expect((await bitfab.wrapRun(agent, "Oslo")).finalOutput).toBe("Hi")
  expect((await traces())[0].tokens ?? { input: null }).toMatchObject(tokens)
})

test("on an abort after 3 chunks, ends the request and keeps them", async () => {
  let closed: Promise<unknown> | undefined
  const endless = await startEndpoint((_, response) => {
    closed = once(response, "close")
    sendEvents(
      response,
      [..."abc"].map((content) => ({ choices: [{ index: 0, delta: { content } }] })),
    )
  })
  onTestFinished(endless.close)
  const { agent, bitfab, traces } = setUp({ model: models.chat(endless.url) })
  async function readUntilAborted(start) {
    const controller = new AbortController()
    const result = await start(agent, "Oslo", { stream: true, signal: controller.signal })
    for await (const text of result.toTextStream()) if (text === "c") controller.abort()
    await Promise.all([closed, result.completed])
    return result.cancelled
  }
  expect(await readUntilAborted(bitfab.wrapRun.bind(bitfab))).toBe(await readUntilAborted(run))
  expect((await traces())[0].spans[1].content).toBe("abc")
})

describe("the processor alone", () => {
  function observe(options, model) {
    const weather = setUp({ model })
    // Second in line, as it is behind the SDK's own exporter.
    const idle = new Proxy({}, { get: () => async () => {} })
    setTraceProcessors([idle, new BitfabOpenAITracingProcessor(tracer, weather.key, options)])
    const forecast = tracer.withSpan(weather.key, (input) => outcomeOf(run(weather.agent, input)))
    return { ...weather, forecast }
  }

  test.each(["responses", "chat"])("keeps ten overlapping %s runs apart", async (api) => {
    const { agent, traces } = observe({}, models[api]())
    const start = (_, city) => outcomeOf(run(agent, `${city}`, { stream: city > 4 }))
    await Promise.all(Array.from({ length: 10 }, start))
    await expect
      .poll(async () => (await traces()).filter(({ tree }) => tree.length === 5), { timeout: 5000 })
      .toHaveLength(10)
    for (const trace of await traces()) {
      const tree = ["agent Agent workflow", ...TREE.map((line) => `  ${line}`)]
      expect(trace).toMatchObject({ tree, tokens: { input: 20, output: 10 } })
      const text = `It is sunny in ${trace.spans[3].input[0].city}.`
      expect([trace.spans[0].output, trace.spans[4].content]).toEqual([text, text])
      expect(JSON.stringify(trace)).not.toContain(SECRET_MARKER)
    }
  })

  test("ends the trace of a run that throws", async () => {
    const { agent, traces } = observe()
    await expect(run(agent, "Oslo", { maxTurns: 1 })).rejects.toThrow("Max turns")
    await expect.poll(async () => (await traces())[0]?.spans[0].errors).toHaveLength(1)
  })

  test("stops the approved tool of a resumed run", async () => {
    const { agent, execute, key, replay } = setUp({ needsApproval: true })
    setTraceProcessors([new BitfabOpenAITracingProcessor(tracer)])
    const paused = (await run(agent, "Oslo")).state.toString()
    const resume = tracer.withSpan(key, async () => {
      const state = await RunState.fromString(agent, paused)
      state.approve(state.getInterruptions()[0])
      return (await run(agent, state)).finalOutput
    })
    await resume()
    expect((await replay(resume)).errorKind).toBe("miss")
    expect(execute).toHaveBeenCalledOnce()
  })

  test("stops a tool in a replay, and names what would answer it", async () => {
    const { execute, forecast, replay } = observe()
    await forecast("Oslo")
    expect(await replay(forecast)).toMatchObject({
      errorKind: "miss",
      error: expect.stringContaining("wrapRun"),
    })
    expect(execute).toHaveBeenCalledOnce()
  })

  test.each([
    [{ mockToolsOnReplay: false }, {}],
    [{}, { mock: "none" }],
  ])("lets a tool run with %j %j", async (options, settings) => {
    const { execute, forecast, replay } = observe(options)
    await forecast("Oslo")
    expect((await replay(forecast, settings)).error).toBeNull()
    expect(execute).toHaveBeenCalledTimes(2)
  })
})

test("the README's example records a tool loop", async () => {
  const env = { ...server.env, MODEL_URL: `${fake.url}/v1` }
  const { stdout, stderr } = await runReadmeExample("packages/openai-agents", env)
  expect(stdout, stderr).toBe("It is sunny in Oslo.\n")
  expect((await storedTraces(server, tracer, "weather"))[0].tree).toEqual(TREE)
})

describe("a run that goes on from an earlier one", () => {
  test.each([false, true])("replays from its session's history (streamed: %s)", async (stream) => {
    const { agent, bitfab, replay } = setUp({ options: { mockModelsOnReplay: true } })
    const session = new MemorySession()
    const turn = (city, options = { session }) =>
      outcomeOf(bitfab.wrapRun(agent, city, { stream, ...options }))
    await turn("Oslo")
    const result = await turn("Rome")
    await session.addItems([{ role: "user", content: "Later" }])
    const items = await session.getItems()
    const replayed = { error: null, result, fidelity: { mocked: 1, unused: [] } }
    expect(await replay(turn)).toMatchObject(replayed)
    expect(await replay((city) => turn(city, {}))).toMatchObject(replayed)
    expect(await session.getItems()).toEqual(items)
  })

  test("replays an approval without writing to its session", async () => {
    const { agent, bitfab, execute, replay } = setUp({ needsApproval: true })
    const session = new MemorySession()
    const turn = (input) => bitfab.wrapRun(agent, input, { session })
    const { state, interruptions } = await turn("Oslo")
    state.approve(interruptions[0])
    const { finalOutput } = await turn(state)
    const items = await session.getItems()
    const item = await replay(turn)
    expect(item.error).toBeNull()
    expect(item.result.finalOutput).toBe(finalOutput)
    expect(await session.getItems()).toEqual(items)
    expect(execute).toHaveBeenCalledOnce()
  })

  test("does not write to a conversation that OpenAI stores", async () => {
    const { agent, bitfab, replay } = setUp()
    agent.tools = []
    const turn = (city) => bitfab.wrapRun(agent, city, { conversationId: "c1" })
    await turn("Oslo")
    const requests = fake.requestCount()
    expect((await replay(turn)).error).toContain('{ "conversation": false }')
    expect((await replay((city) => bitfab.wrapRun(agent, city))).error).toContain("conversationId")
    expect(fake.requestCount()).toBe(requests)
  })
})
