import { once } from "node:events"
import { fileURLToPath } from "node:url"
import {
  bins,
  collect,
  runNode,
  runReadmeExample,
  SECRET_MARKER,
  sendEvents,
  startEndpoint,
  storedSpans,
  storedTraces,
  toolsCalledBy,
} from "@bitfab/test-support"
import { HumanMessage, ToolMessage } from "@langchain/core/messages"
import { Command, interrupt, MemorySaver } from "@langchain/langgraph"
import { createAgent, providerStrategy, toolRetryMiddleware } from "langchain"
import { describe, expect, onTestFinished, test } from "vitest"
import { z } from "zod"
import { anthropic, ask, fake, openAi, server, setUp, tracer, transcript } from "../test/weather"
import { BitfabLangGraphCallbackHandler, BitfabLangGraphIntegration, createTracer } from "./index"
import { runs } from "./runs"

const LOOP = ["  llm chatModel", "  function getWeather", "  llm chatModel"]
const TREE = ["agent weather", ...LOOP]

const builders = {
  createAgent: (bitfab, params) => bitfab.createAgent(params),
  middleware: (bitfab, { middleware = [], ...params }) =>
    bitfab.instrument(createAgent({ ...params, middleware: [...middleware, bitfab.middleware] })),
}

async function build(options = {}, { body, params, builder = "createAgent" } = {}) {
  const weather = setUp(options, body)
  const all = { name: "weather", model: openAi(), tools: [weather.getWeather], ...params }
  const agent = await builders[builder](weather.bitfab, all)
  return { ...weather, agent, plain: createAgent(all) }
}

const ways = {
  invoke: async (agent, input) => transcript(await agent.invoke(input)),
  batch: async (agent, input) => transcript((await agent.batch([input]))[0]),
  withConfig: async (agent, input) =>
    transcript(await agent.withConfig({ tags: ["a"] }).invoke(input)),
  stream: async (agent, input) =>
    (await collect(agent.stream(input, { streamMode: "messages" })))
      .map(([message]) => message.text)
      .filter(Boolean),
  streamEvents: async (agent, input) =>
    (await collect(agent.streamEvents(input, { version: "v2" })))
      .filter(({ event, data }) => /tool|model_(start|end)/.test(event) || data.chunk?.text)
      .map(({ event, name, data }) => [event, name, data.chunk?.text]),
  streamEventsV3: async (agent, input) =>
    transcript(await (await agent.streamEvents(input, { version: "v3" })).output),
}

describe.each(Object.entries(ways))("%s", (_, way) => {
  test("records a tool loop with its tokens, and no credential", async () => {
    const { agent, traces } = await build()
    await way(agent, ask("Oslo"))
    const [trace, ...others] = await traces()
    expect(others).toEqual([])
    expect(trace.tree).toEqual(TREE)
    expect(trace).toMatchObject({ replayable: true, tokens: { input: 20, output: 10 } })
    expect(trace.spans.slice(2)).toMatchObject([
      { input: [{ city: "Oslo" }], output: "Oslo: sunny" },
      { content: "It is sunny in Oslo." },
    ])
    expect(trace.spans[0].output.messages).toHaveLength(4)
    expect(toolsCalledBy(trace)).toEqual(["getWeather"])
    expect(JSON.stringify(trace)).not.toContain(SECRET_MARKER)
    expect(runs.size).toBe(0)
  })

  test.each([false, true])("replays with no tool run (models mocked: %s)", async (mocked) => {
    const { agent, replay, toolRuns } = await build({ mockModelsOnReplay: mocked })
    const original = await way(agent, ask("Oslo"))
    const requests = fake.requestCount()
    const item = await replay((input) => way(agent, input))
    expect(item.error).toBeNull()
    expect(item.result).toEqual(original)
    expect(item.fidelity).toMatchObject({ mocked: mocked ? 3 : 1, misses: [], unused: [] })
    expect(toolRuns).toHaveLength(1)
    expect(fake.requestCount() - requests).toBe(mocked ? 0 : 2)
    expect((await storedSpans(server, item.traceId)).tree.slice(1)).toEqual(LOOP)
  })
})

test.each(["invoke", "stream"])(
  "%s can be replayed as it is, to the same output",
  async (method) => {
    const { agent, replay, traces } = await build({ mockModelsOnReplay: true })
    await agent.invoke(ask("Oslo"))
    const texts = ({ spans }) => spans[0].output.messages.map(({ kwargs }) => kwargs.content)
    for (const fn of [agent[method], (input) => agent[method](input)]) {
      const replayed = await storedSpans(server, (await replay(fn)).traceId)
      expect(replayed.tree.slice(1)).toEqual(LOOP)
      expect(texts(replayed)).toEqual(texts((await traces())[0]))
    }
  },
)

test('mock: "all" answers the models and tools beneath the agent', async () => {
  const { agent, key, replay } = await build()
  const run = tracer.withSpan(key, (city) => ways.invoke(agent, ask(city)))
  const result = await run("Oslo")
  const requests = fake.requestCount()
  expect(await replay(run, { mock: "all" })).toMatchObject({ result, fidelity: { mocked: 3 } })
  expect(fake.requestCount()).toBe(requests)
})

test("a run is untouched while capture is off", async () => {
  const { getWeather, key, traces } = setUp()
  const off = new BitfabLangGraphIntegration(
    createTracer({ ...server.config, captureEnabled: false }),
    key,
  )
  const agent = await off.createAgent({ model: openAi(), tools: [getWeather] })
  for (const way of Object.values(ways)) expect(await way(agent, ask("Oslo"))).not.toEqual([])
  expect(await traces()).toEqual([])
  expect(runs.size).toBe(0)
})

test("keeps ten overlapping runs apart", async () => {
  const { agent, traces } = await build()
  const all = [ways.invoke, ways.stream, ways.streamEvents]
  await Promise.all(Array.from({ length: 10 }, (_, city) => all[city % 3](agent, ask(`${city}`))))
  const stored = await traces()
  expect(stored).toHaveLength(10)
  for (const { tree, spans } of stored) {
    const city = spans[0].input[0].messages[0].kwargs.content
    expect(tree).toEqual(TREE)
    expect(spans.slice(2)).toMatchObject([
      { input: [{ city }] },
      { content: `It is sunny in ${city}.` },
    ])
  }
})

test("counts usage once when a callback handler is passed as well", async () => {
  const { agent, key, traces } = await build()
  const callbacks = [new BitfabLangGraphCallbackHandler(tracer, key)]
  await agent.invoke(ask("Oslo"), { callbacks })
  expect(await traces()).toMatchObject([{ tree: TREE, tokens: { input: 20, output: 10 } }])
})

test("the middleware alone makes an agent mockable beneath withSpan", async () => {
  const { bitfab, getWeather, key, replay, toolRuns, traces } = setUp()
  const middleware = [bitfab.middleware]
  const agent = createAgent({ model: openAi(), tools: [getWeather], middleware })
  const run = tracer.withSpan(key, { name: "run" }, (city) => agent.invoke(ask(city)))
  await run("Oslo")
  expect((await traces())[0].tree).toEqual(["custom run", ...LOOP])
  expect(await replay(run)).toMatchObject({ error: null, fidelity: { mocked: 1 } })
  expect(toolRuns).toHaveLength(1)
})

test("a tool with other arguments is a miss, and does not run", async () => {
  const { agent, replay, toolRuns } = await build()
  await agent.invoke(ask("Oslo"))
  const item = await replay(() => agent.invoke(ask("Rome")))
  expect(item).toMatchObject({ errorKind: "miss", fidelity: { misses: [{ name: "getWeather" }] } })
  expect(toolRuns).toHaveLength(1)
})

test("a tool that is not listed runs", async () => {
  const { agent, replay, toolRuns } = await build({ mockToolsOnReplay: ["sendEmail"] })
  await agent.invoke(ask("Oslo"))
  expect((await replay(agent.invoke)).error).toBeNull()
  expect(toolRuns).toHaveLength(2)
})

describe.each(Object.keys(builders))("built with %s", (builder) => {
  const body = () => {
    throw new RangeError("No such city")
  }

  test("a throwing tool is reported to the model, live and replayed", async () => {
    const { agent, plain, replay, traces } = await build({}, { body, builder })
    const expected = await ways.invoke(plain, ask("Oslo"))
    expect(await ways.invoke(agent, ask("Oslo"))).toEqual(expected)
    expect((await traces())[0].spans[2].errors[0].error).toContain("No such city")
    expect(transcript((await replay(agent.invoke)).result)).toEqual(expected)
  })

  test("other middleware still sees a tool's error", async () => {
    const middleware = [toolRetryMiddleware({ maxRetries: 2, initialDelayMs: 0 })]
    const { agent, plain, toolRuns } = await build({}, { body, builder, params: { middleware } })
    expect(await ways.invoke(agent, ask("Oslo"))).toEqual(await ways.invoke(plain, ask("Oslo")))
    expect(toolRuns).toHaveLength(6)
  })

  test("invalid arguments are reported to the model", async () => {
    const { agent, plain, getWeather } = await build({}, { builder })
    fake.mock.prependFixture({
      match: { userMessage: "Nowhere", hasToolResult: false },
      response: { toolCalls: [{ name: getWeather.name, arguments: "{}" }] },
    })
    const reported = async (target) => (await ways.invoke(target, ask("Nowhere")))[2]
    const { text, ...expected } = await reported(plain)
    expect(await reported(agent)).toEqual({
      ...expected,
      text: expect.stringContaining(text.slice(0, 80)),
    })
  })

  test("an interrupt is a pause, and the resumed run can be replayed", async () => {
    const { agent, replay, toolRuns, traces } = await build(
      {},
      {
        body: () => `${interrupt("May I?")}`,
        builder,
        params: { checkpointer: new MemorySaver() },
      },
    )
    const on = (thread_id) => ({ configurable: { thread_id } })
    for (const thread of ["a", "b"]) {
      expect((await agent.invoke(ask("Oslo"), on(thread))).__interrupt__[0].value).toBe("May I?")
    }
    expect((await agent.getState(on("a"))).next).toEqual(["tools"])
    const resumed = await agent.invoke(new Command({ resume: "Yes" }), on("a"))
    const [paused] = await traces()
    expect(paused.sessionId).toBe("a")
    expect(paused.spans.flatMap(({ errors }) => errors ?? [])).toEqual([])
    expect(paused.spans[3].output.__interrupt__[0].value).toBe("May I?")

    const item = await replay((command) => agent.invoke(command, on("b")))
    expect(transcript(item.result)).toEqual(transcript(resumed))
    expect(toolRuns).toHaveLength(3)
  })
})

test("a run that paused in a tool pauses again in a replay, on a thread of its own", async () => {
  const params = { checkpointer: new MemorySaver() }
  const { agent, replay, toolRuns } = await build({}, { body: () => interrupt("May I?"), params })
  await agent.invoke(ask("Oslo"), { configurable: { thread_id: "a" } })
  const item = await replay(agent.invoke)
  expect(item.error).toBeNull()
  expect(item.result.__interrupt__[0].value).toBe("May I?")
  expect(toolRuns).toHaveLength(1)
})

test("a Command is replayed with the live call's id", async () => {
  const body = ({ city }, { toolCall }) => {
    const messages = [new ToolMessage({ content: "noted", tool_call_id: toolCall.id })]
    return new Command({ update: { city, messages } })
  }
  const params = { stateSchema: z.object({ city: z.string().optional() }) }
  const { agent, replay } = await build({}, { body, params })
  const original = await agent.invoke(ask("Oslo"))
  const { result } = await replay(agent.invoke)
  const [, asking, answer] = result.messages
  expect(result.city).toBe("Oslo")
  expect(asking.tool_calls[0].id).not.toBe(original.messages[1].tool_calls[0].id)
  expect(answer).toMatchObject({ content: "noted", tool_call_id: asking.tool_calls[0].id })
})

test("messages made of content blocks are revived", async () => {
  const { agent, replay } = await build({ mockModelsOnReplay: true })
  const contentBlocks = [{ type: "text", text: "Oslo" }]
  const original = await agent.invoke({ messages: [new HumanMessage({ contentBlocks })] })
  expect(transcript((await replay(agent.invoke)).result)).toEqual(transcript(original))
})

test("a mocked model keeps the structured response", async () => {
  fake.mock.prependFixture({ match: { userMessage: "Rate" }, response: { content: '{"stars":4}' } })
  const responseFormat = providerStrategy(z.object({ stars: z.number() }))
  const { agent, replay } = await build(
    { mockModelsOnReplay: true },
    { params: { responseFormat } },
  )
  await agent.invoke(ask("Rate"))
  expect((await replay(agent.invoke)).result.structuredResponse).toEqual({ stars: 4 })
})

test("a changed prompt is a miss for a mocked model", async () => {
  const { agent, bitfab, getWeather, replay } = await build({ mockModelsOnReplay: true })
  await agent.invoke(ask("Oslo"))
  const params = { model: openAi(), tools: [getWeather], systemPrompt: "Be brief" }
  expect((await replay((await bitfab.createAgent(params)).invoke)).errorKind).toBe("miss")
})

test.each(["invoke", "stream"])("records Anthropic's reasoning, and mocks its %s", async (way) => {
  const response = { content: "Mild.", reasoning: "It is May." }
  fake.mock.prependFixture({ match: { userMessage: "Think", hasToolResult: true }, response })
  const params = { model: anthropic() }
  const { agent, replay, traces } = await build({ mockModelsOnReplay: true }, { params })
  const original = await ways[way](agent, ask("Think"))
  const [trace] = await traces()
  expect(trace.spans[3]).toMatchObject(response)
  expect(JSON.stringify(trace)).not.toContain(SECRET_MARKER)
  const item = await replay((input) => ways[way](agent, input))
  expect(item).toMatchObject({ result: original, fidelity: { mocked: 3 } })
})

test("a live model is not offered a hosted tool in a replay", async () => {
  const mcp = {
    type: "mcp",
    server_label: "crm",
    server_url: fake.url,
    headers: { a: SECRET_MARKER },
  }
  const { agent, replay, traces } = await build({}, { params: { tools: [mcp] } })
  await agent.invoke(ask("Oslo"))
  expect(JSON.stringify(await traces())).not.toContain(SECRET_MARKER)
  const requests = fake.requestCount()
  expect((await replay(agent.invoke)).fidelity.misses).toMatchObject([{ name: "crm" }])
  expect(fake.requestCount()).toBe(requests)
})

const chat = (usage) => ({
  usage,
  choices: [{ message: { role: "assistant", content: "Hi" }, finish_reason: "stop" }],
})
const cachedChat = { prompt_tokens: 17_903, prompt_tokens_details: { cached_tokens: 17_817 } }
const cachedMessage = {
  role: "assistant",
  content: [{ type: "text", text: "Hi" }],
  usage: {
    input_tokens: 5,
    output_tokens: 1,
    cache_read_input_tokens: 128_955,
    cache_creation_input_tokens: 1253,
  },
}

test.each([
  ["OpenAI's cache", openAi, chat(cachedChat), { input: 17_903, cached: 17_817 }],
  ["Anthropic's cache", anthropic, cachedMessage, { input: 130_213, cached: 128_955 }],
  ["odd usage", openAi, chat({ prompt_tokens: {}, completion_tokens: null }), { input: null }],
])("counts %s", async (_, createModel, reply, tokens) => {
  const endpoint = await startEndpoint(() => reply)
  onTestFinished(endpoint.close)
  const { agent, traces } = await build({}, { params: { model: createModel(endpoint.url) } })
  expect((await agent.invoke(ask("Oslo"))).messages[1].text).toBe("Hi")
  expect((await traces())[0].tokens ?? { input: null }).toMatchObject(tokens)
})

test.each(["abort", "break"])("after 3 chunks, %s ends the request and keeps them", async (how) => {
  let closed: Promise<unknown> | undefined
  const endless = await startEndpoint((_, response) => {
    closed = once(response, "close")
    const events = [..."abc"].map((content) => ({
      choices: [{ index: 0, delta: { role: "assistant", content } }],
    }))
    sendEvents(response, events)
  })
  onTestFinished(endless.close)
  async function read(target) {
    const controller = new AbortController()
    const config = { streamMode: "messages", signal: controller.signal }
    for await (const [{ text }] of await target.stream(ask("Oslo"), config)) {
      if (text === "c" && how === "break") break
      if (text === "c") controller.abort()
    }
  }
  const outcome = (target) =>
    read(target)
      .catch(String)
      .finally(() => closed)
  const { agent, plain, traces } = await build({}, { params: { model: openAi(endless.url) } })
  expect(await outcome(agent)).toEqual(await outcome(plain))
  await expect.poll(async () => (await traces())[0]?.spans[1]?.content).toBe("abc")
  await expect.poll(() => runs.size, { timeout: 3000 }).toBe(0)
})

test("the replay command takes the agent's invoke as a registry entry", async () => {
  const { agent, key } = await build()
  await agent.invoke(ask("Oslo"))
  await tracer.flush()
  const registry = fileURLToPath(new URL("../test/registry.ts", import.meta.url))
  const env = {
    ...server.env,
    KEY: key,
    MODEL_URL: `${fake.url}/v1`,
    BITFAB_DISABLE_GIT_STATE: "1",
  }
  const { code, stdout, stderr } = await runNode([bins.replay, "--registry", registry, "weather"], {
    env,
  })
  expect(code, stderr).toBe(0)
  const [item] = JSON.parse(stdout).items
  expect(item.fidelity).toMatchObject({ mocked: 1, misses: [] })
  expect((await storedSpans(server, item.traceId)).tree).toEqual(TREE)
})

test("the README's example records a tool loop", async () => {
  const env = { ...server.env, MODEL_URL: `${fake.url}/v1` }
  const { stdout, stderr } = await runReadmeExample("packages/langgraph", env)
  expect(stdout, stderr).toBe("It is sunny in Oslo.\n")
  expect((await storedTraces(server, tracer, "weather"))[0].tree).toEqual(TREE)
})
