import { createTracer, getCurrentSpan } from "@bitfab/core"
import { ingestTrace, startTestServer, storedSpans, storedTraces } from "@bitfab/test-support"
import { afterAll, expect, test } from "vitest"
import { readToolCalls } from "./model-calls"

const prices = { "House-Model": { input: 2, output: 10, cacheRead: 0.5, cacheWrite: 4 } }
const server = await startTestServer({ env: { BITFAB_MODEL_PRICES: JSON.stringify(prices) } })
afterAll(() => server.close())

async function totalsOf(...children) {
  const { traceId } = await ingestTrace(server, { children })
  return (await server.api.http.request("GET /traces/:traceId", { traceId })).trace
}

const span = (inputTokens, outputTokens, ...children) => ({
  name: "call",
  usage: { model: "gpt-4o", inputTokens, outputTokens },
  children,
})
const plain = (...children) => ({ name: "step", children })

test.each([
  ["one call on three nested spans", [span(10, 1, span(10, 1, plain(span(10, 1))))], 10],
  ["a parent that totals its children", [span(30, 3, span(10, 1), plain(span(20, 2)))], 30],
  ["a parent that repeats one of its children", [span(20, 2, span(10, 1), span(20, 2))], 30],
  [
    "a total that leaves out a tool's own call",
    [span(30, 3, span(10, 1), span(20, 2), plain(span(5, 5)))],
    35,
  ],
  ["a call made inside another call", [span(100, 9, plain(span(10, 1)))], 110],
  ["two equal calls side by side", [span(10, 1), span(10, 1)], 20],
])("each call is counted once: %s", async (_name, children, input) => {
  expect((await totalsOf(...children)).tokens.input).toBe(input)
})

test("usage that is not a count is unknown", async () => {
  const contexts = [
    { inputTokens: { total: 3 }, outputTokens: null },
    { inputTokens: 1.5, outputTokens: "7" },
    { inputTokens: -1, outputTokens: 1e300 },
  ]
  expect(await totalsOf({ name: "odd", data: { contexts } })).toMatchObject({
    tokens: null,
    costUsd: null,
  })
})

test("a context that only copies another span's usage is not counted", async () => {
  const contexts = [{ inputTokens: 4, outputTokens: 4, countedOnSpanId: "elsewhere" }]
  expect((await totalsOf({ name: "copy", data: { contexts } }, span(10, 1))).tokens.input).toBe(10)
})

test("a context that the user adds is only context, beside usage or alone", async () => {
  const tracer = createTracer(server.config)
  const car = { model: "Corolla", inputTokens: 7 }
  const usage = { model: "gpt-4o", inputTokens: 10, outputTokens: 1 }
  tracer.withSpan("cars", () => {
    getCurrentSpan().addContext(car)
    const call = tracer.startSpan(undefined, { name: "call", type: "llm" })
    call.addContext(car)
    call.addUsage(usage)
    call.end()
  })()
  const [trace] = await storedTraces(server, tracer, "cars")
  expect(trace).toMatchObject({ model: "gpt-4o", tokens: { input: 10 } })
  expect(trace.spans.map((each) => each.contexts)).toEqual([[car], [car, usage]])
})

test("a model's tool calls are read from its span, although nothing ran them", async () => {
  const call = { id: "c1", function: { name: "refund", arguments: '{"id":7}' } }
  const output = { choices: [{ message: { role: "assistant", tool_calls: [call] } }] }
  const children = ["llm", "function"].map((type) => ({ name: type, type, output }))
  const { traceId } = await ingestTrace(server, { children })
  const { spans } = await storedSpans(server, traceId)
  expect(spans.map(readToolCalls)).toEqual([
    [],
    [{ kind: "toolCall", id: "c1", name: "refund", input: { id: 7 } }],
    [],
  ])
})

test("input reported without its cache comes to include it", async () => {
  const usage = { inputTokens: 5, cachedInputTokens: 128_955, cacheWriteTokens: 1253 }
  expect((await totalsOf({ name: "claude", usage })).tokens).toEqual({
    input: 130_213,
    output: null,
    cached: 128_955,
    total: 130_213,
  })
})

test("the bundled table prices cache reads lower, whatever the provider is called", async () => {
  const usage = {
    model: "gpt-4o",
    provider: "my-proxy",
    inputTokens: 1000,
    outputTokens: 100,
    cachedInputTokens: 500,
  }
  expect(await totalsOf({ name: "call", usage })).toMatchObject({
    model: "gpt-4o",
    costUsd: 0.002875,
  })
})

test("the operator's prices apply to reads and writes of the cache", async () => {
  const usage = {
    model: "house-model",
    inputTokens: 1000,
    outputTokens: 100,
    cachedInputTokens: 600,
    cacheWriteTokens: 300,
  }
  expect((await totalsOf({ name: "call", usage })).costUsd).toBe(0.0027)
})

test("one model of unknown price makes the trace's cost unknown", async () => {
  const unknown = { name: "call", usage: { model: "m-1", inputTokens: 1, outputTokens: 1 } }
  expect(await totalsOf(span(10, 1), unknown)).toMatchObject({
    tokens: { input: 11 },
    costUsd: null,
  })
})

test("a malformed price setting stops the server from starting", async () => {
  const env = { BITFAB_MODEL_PRICES: '{"m":{"input":"3"}}' }
  await expect(startTestServer({ env })).rejects.toThrow("BITFAB_MODEL_PRICES")
})
