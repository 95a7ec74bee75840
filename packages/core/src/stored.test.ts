import { once } from "node:events"
import { createServer } from "node:http"
import { buffer } from "node:stream/consumers"
import { setTimeout } from "node:timers/promises"
import { runReadmeExample, startTestServer, storedSpans, storedTraces } from "@bitfab/test-support"
import { afterAll, expect, onTestFinished, test } from "vitest"
import { captureWarnings, runProgram } from "../test/program"
import { createTracer, getCurrentSpan, getCurrentTrace } from "./index"
import { findStubs } from "./integration/index"

const server = await startTestServer()
afterAll(() => server.close())

const tracesOf = async (traceFunctionKey) =>
  (await server.api.http.request("POST /traces/list", { traceFunctionKey })).traces

/** The real server behind a relay that takes 200 ms over each request. */
async function slowServerEnv() {
  const relay = createServer(async (request, response) => {
    const body = await buffer(request)
    await setTimeout(200)
    const headers = {
      authorization: request.headers.authorization,
      "content-type": "application/json",
    }
    const answer = await fetch(server.url + request.url, { method: "POST", headers, body })
    response.writeHead(answer.status).end(await answer.text())
  })
  await once(relay.listen(0, "127.0.0.1"), "listening")
  onTestFinished(() => void relay.close())
  return { ...server.env, BITFAB_SERVICE_URL: `http://127.0.0.1:${relay.address().port}` }
}

test.each([
  ["flushes and exits", "process.exit(await core.flushTraces() ? 0 : 1)"],
  ["exits with no flush", "process.exit(0)"],
  ["simply ends", ""],
])("a script that %s leaves all 500 spans with a slow server", async (key, ending) => {
  const { code, stderr } = await runProgram(
    `const step = tracer.withSpan("step", async (n) => n)
    await tracer.withSpan("${key}", async () => { for (let n = 1; n < 500; n++) await step(n) })()
    ${ending}`,
    await slowServerEnv(),
  )
  expect([code, stderr]).toEqual([0, ""])
  expect(await tracesOf(key)).toMatchObject([{ spanCount: 500, status: "completed" }])
})

test("a streamed response is stored by the time the promise given to waitUntil settles", async () => {
  const { code } = await runProgram(
    `const serverless = core.createTracer({ waitUntil: (sent) => sent.then(() => process.kill(process.pid, "SIGKILL")) })
    const handler = serverless.withSpan("serverless", async () => ReadableStream.from(["Hello", " there"]))
    setInterval(() => {}, 1000)
    for await (const _chunk of await handler()) await new Promise((resolve) => setTimeout(resolve, 20))`,
    await slowServerEnv(),
  )
  expect(code).not.toBe(0)
  const [trace] = await tracesOf("serverless")
  expect(trace.status).toBe("completed")
  expect((await storedSpans(server, trace.id)).spans).toMatchObject([
    { output: ["Hello", " there"] },
  ])
})

test("a wrong key fails the flush and names the cause", async () => {
  const warnings = captureWarnings()
  const tracer = createTracer({ ...server.config, apiKey: "wrong" })
  expect(tracer.withSpan("unauthorized", () => 1)()).toBe(1)
  expect(await tracer.flush()).toBe(false)
  expect(warnings).toEqual([expect.stringMatching(/401.*BITFAB_API_KEY/)])
})

test("a trace that overflowed the queue reads as incomplete", async () => {
  captureWarnings()
  const tracer = createTracer(server.config)
  const child = tracer.withSpan("child", (n) => "x".repeat(1e6 + n))
  tracer.withSpan("overflow", () => {
    for (let n = 0; n < 80; n++) child(n)
  })()
  expect(await tracer.flush(100_000)).toBe(false)
  const { deliveredSpans, droppedSpans } = tracer.deliveryStats
  expect(deliveredSpans + droppedSpans).toBe(81)
  expect(await tracesOf("overflow")).toMatchObject([
    { incomplete: true, spanCount: deliveredSpans },
  ])
})

test("types, odd characters and deep nesting survive storage", async () => {
  captureWarnings()
  const tracer = createTracer(server.config)
  const odd = "a\0b\ud83d"
  const order = { id: 1n }
  const value = {
    map: new Map([[odd, new Set([new Date(1), undefined])]]),
    bytes: Buffer.from([0, 255]),
    url: new URL("https://example.com/a"),
    error: Object.assign(new Error("gone"), { status: 410 }),
    twice: [order, order],
    [odd]: odd,
  }
  value.self = value
  let deep = new Set()
  for (let level = 0; level < 1000; level++) deep = new Set([deep])
  tracer.withSpan("types", { name: odd }, () => {
    getCurrentTrace().setMetadata({ [odd]: odd })
    getCurrentSpan().addContext({ deep })
    return value
  })(deep)

  const [
    {
      spans: [span],
    },
  ] = await storedTraces(server, tracer, "types")
  expect(tracer.codec.decode({ json: span.output, meta: span.outputMeta })).toEqual(value)
  expect(findStubs(span.input)).toHaveLength(1)
})

test("a 24 MB buffer among 99 small spans costs only itself", async () => {
  captureWarnings()
  const tracer = createTracer(server.config)
  const read = tracer.withSpan("read", (size) => Buffer.alloc(size))
  tracer.withSpan("huge", () => {
    for (let n = 1; n < 100; n++) read(n === 50 ? 24e6 : n)
  })()
  const [{ spans, status }] = await storedTraces(server, tracer, "huge")
  expect([spans.length, status]).toEqual([100, "completed"])
  expect(spans.filter(({ output }) => findStubs(output).length > 0)).toMatchObject([
    { input: [24e6] },
  ])
})

test("drop erases the spans that the server already holds", async () => {
  const tracer = createTracer(server.config)
  const traceId = await tracer.withSpan("dropped", async () => {
    tracer.withSpan("child", () => "private")()
    await tracer.flush()
    const { traceId } = getCurrentSpan()
    expect(JSON.stringify(await storedSpans(server, traceId))).toContain("private")
    getCurrentTrace().drop()
    return traceId
  })()
  expect(await tracer.flush()).toBe(true)
  expect(JSON.stringify(await storedSpans(server, traceId))).not.toContain("private")
})

test("metadata that is set after a trace has closed is still stored", async () => {
  const tracer = createTracer(server.config)
  const [trace, { traceId }] = tracer.withSpan("late", { finalize: () => null }, () => [
    getCurrentTrace(),
    getCurrentSpan(),
  ])()
  await tracer.flush()
  trace.setMetadata({ rating: 5 })
  await tracer.flush()
  expect(await server.api.http.request("GET /traces/:traceId", { traceId })).toMatchObject({
    trace: { metadata: { rating: 5 } },
  })
})

test("the README's example records a trace", async () => {
  expect(await runReadmeExample("packages/core", server.env)).toMatchObject({
    stdout: "Your order has shipped.\n",
    stderr: "",
  })
  expect(await tracesOf("support")).toMatchObject([{ spanCount: 2, status: "completed" }])
})
