import { once } from "node:events"
import {
  runReadmeExample,
  SECRET_MARKER,
  sendEvents,
  startEndpoint,
  storedSpans,
  storedTraces,
  toolsCalledBy,
} from "@bitfab/test-support"
import { addTraceProcessor, Runner, run, withTrace } from "@openai/agents"
import { describe, expect, onTestFinished, test } from "vitest"
import { fake, LOOP, models, outcomeOf, server, setUp, TREE, tracer } from "../test/weather"
import { BitfabOpenAITracingProcessor } from "./index"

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

test("the README's example records a tool loop", async () => {
  const env = { ...server.env, MODEL_URL: `${fake.url}/v1` }
  const { stdout, stderr } = await runReadmeExample("packages/openai-agents", env)
  expect(stdout, stderr).toBe("It is sunny in Oslo.\n")
  expect((await storedTraces(server, tracer, "weather"))[0].tree).toEqual(TREE)
})
