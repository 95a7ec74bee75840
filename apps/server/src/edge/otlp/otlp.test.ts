import { gzipSync } from "node:zlib"
import { ROOT_CONTEXT, SpanStatusCode, trace } from "@opentelemetry/api"
import { OTLPTraceExporter as JsonExporter } from "@opentelemetry/exporter-trace-otlp-http"
import { OTLPTraceExporter as ProtobufExporter } from "@opentelemetry/exporter-trace-otlp-proto"
import { BasicTracerProvider, BatchSpanProcessor } from "@opentelemetry/sdk-trace-base"
import fc from "fast-check"
import { expect, test } from "vitest"
import { serveFreshAccounts } from "../../../test/fresh-account"
import { exportText, otlpRequest, otlpTraceId, readBack } from "../../../test/interchange"
import { toTraceId } from "../import/foreign"
import { closeQuietTraces } from "./close-quiet-traces"

const { server, account } = await serveFreshAccounts()
const url = `${server.url}/v1/traces`
const PROTOBUF = { "content-type": "application/x-protobuf" }

function post(body: object | string | Uint8Array, headers = {}) {
  const isRaw = typeof body === "string" || body instanceof Uint8Array
  return fetch(url, {
    method: "POST",
    body: isRaw ? (body as string) : JSON.stringify(body),
    headers: {
      authorization: `Bearer ${account.config.apiKey}`,
      "content-type": "application/json",
      ...headers,
    },
  })
}

const root = { id: 1, attributes: { "input.value": "Where is it?" } }
const usage = { "gen_ai.usage.input_tokens": 10, "gen_ai.usage.output_tokens": 2 }
const tool = { "gen_ai.operation.name": "execute_tool", "gen_ai.tool.call.arguments": "{}" }

test.each([
  ["JSON", JsonExporter, {}],
  ["protobuf", ProtobufExporter, {}],
  ["gzipped JSON", JsonExporter, { compression: "gzip" }],
  ["gzipped protobuf", ProtobufExporter, { compression: "gzip" }],
])("the official exporter delivers %s", async (_, Exporter, options) => {
  const headers = { authorization: `Bearer ${account.config.apiKey}` }
  const spanProcessors = [new BatchSpanProcessor(new Exporter({ url, headers, ...options }))]
  const provider = new BasicTracerProvider({ spanProcessors })
  const tracer = provider.getTracer("test")
  const outer = tracer.startSpan("support", { attributes: { "input.value": '{"ticket":7}' } })
  const chat = tracer.startSpan("chat", {}, trace.setSpan(ROOT_CONTEXT, outer))
  const model = { "gen_ai.operation.name": "chat", "gen_ai.request.model": "gpt-4o" }
  chat.setAttributes({ ...usage, ...model, ratio: 0.5, cached: false, stops: ["a", "b"] })
  chat.recordException(new Error("Rate limited"))
  chat.setStatus({ code: SpanStatusCode.ERROR })
  chat.end()
  outer.end()
  await provider.forceFlush()
  await provider.shutdown()

  const stored = await readBack(account, toTraceId(outer.spanContext().traceId))
  expect(stored).toMatchObject({
    traceFunctionKey: "support",
    status: "completed",
    ingestionType: "imported",
    replayable: true,
    tokens: { input: 10, output: 2 },
    root: { input: [{ ticket: 7 }] },
  })
  expect(stored.costUsd).toBeGreaterThan(0)
  const span = stored.spans.find(({ name }) => name === "chat")
  expect(span).toMatchObject({ type: "llm", error: "Rate limited", parentId: stored.rootSpanId })
  const { rawData } = await account.api.http.request("GET /spans/:spanId/raw", {
    spanId: span?.id ?? "",
  })
  expect(rawData.span_data).toMatchObject({
    metadata: { ratio: 0.5, cached: false, stops: ["a", "b"] },
  })
})

test("answers in the encoding of the request, with an empty message for success", async () => {
  const json = await post({})
  expect([json.status, json.headers.get("content-type"), await json.text()]).toEqual([
    200,
    "application/json",
    "{}",
  ])
  const binary = await post(new Uint8Array(), PROTOBUF)
  expect([binary.status, binary.headers.get("content-type"), await binary.text()]).toEqual([
    200,
    "application/x-protobuf",
    "",
  ])
})

test.each([
  [400, "{", {}, "not valid JSON"],
  [400, '{"resourceSpans":1}', {}, "must be an array"],
  [400, "{}", { "content-encoding": "gzip" }, "not valid gzip"],
  [401, "{}", { authorization: "Bearer wrong" }, "unknown or revoked"],
  [413, gzipSync(Buffer.alloc(21 << 20)), { "content-encoding": "gzip" }, "too large"],
  [415, "{}", { "content-type": "text/plain" }, "Content-Type must be"],
])("refuses with a %i and a Status message", async (status, body, headers, message) => {
  const response = await post(body, headers)
  expect(response.status).toBe(status)
  expect(await response.json()).toEqual({ message: expect.stringContaining(message) })
})

test.each([
  [400, PROTOBUF],
  [401, { ...PROTOBUF, authorization: "" }],
])("refuses protobuf with a %i in protobuf", async (status, headers) => {
  const response = await post(Uint8Array.of(0x0a, 0x7f, 1), headers)
  expect([response.status, response.headers.get("content-type")]).toEqual([
    status,
    "application/x-protobuf",
  ])
  // Field 2, a string: the message.
  expect(new Uint8Array(await response.arrayBuffer())[0]).toBe(0x12)
})

test("refuses a small request that would be stored at many times its size", async () => {
  const spans = Array.from({ length: 200 }, (_, at) => ({ id: at + 1 }))
  expect((await post(otlpRequest(spans, { banner: "x".repeat(1e6) }))).status).toBe(413)
})

test("keeps the valid spans of a request, and counts the others", async () => {
  const response = await post(otlpRequest([root, { id: 2, name: "broken", spanId: "xyz" }]))
  expect(await response.json()).toEqual({
    partialSuccess: {
      rejectedSpans: "1",
      errorMessage: 'span "broken" (id "xyz"): spanId must be 16 hex digits.',
    },
  })
  expect((await readBack(account, otlpTraceId())).spanCount).toBe(1)
})

test("a trace is the same in any order, and sending it again changes nothing", async () => {
  const spans = [
    root,
    { id: 2, parent: 1, attributes: { ...usage, "session.id": "chat-1" } },
    { id: 3, parent: 2, attributes: usage },
    { id: 4, parent: 1, attributes: { ...tool, "bitfab.trace_function_key": "support" } },
  ]
  let number = 0
  const orders = fc.shuffledSubarray(spans, { minLength: spans.length })
  const property = fc.asyncProperty(orders, fc.boolean(), async (order, withPauses) => {
    number++
    for (const span of order) {
      await post(otlpRequest([{ ...span, trace: number }]))
      if (withPauses) await closeQuietTraces(server.services, 0)
    }
    expect(await readBack(account, otlpTraceId(number))).toMatchObject({
      traceFunctionKey: "support",
      sessionId: "chat-1",
      replayable: true,
      incomplete: false,
      spanCount: 4,
      tokens: { input: 10, output: 2 },
      root: { input: ["Where is it?"] },
    })
  })
  await fc.assert(property, { seed: 1, numRuns: 12 })
  const before = await exportText(account)
  await post(otlpRequest(spans))
  expect(await exportText(account)).toBe(before)
})

test("a trace whose root is never sent completes once it is quiet", async () => {
  await post(otlpRequest([{ ...root, parent: 99 }]))
  expect(await readBack(account, otlpTraceId())).toMatchObject({ status: "pending" })
  await closeQuietTraces(server.services, 0)
  expect(await readBack(account, otlpTraceId())).toMatchObject({
    status: "completed",
    replayable: true,
    traceFunctionKey: "agent",
  })
})

test("a span whose parent is in another process is a root at once", async () => {
  await post(otlpRequest([{ ...root, parent: 99, flags: 0x301 }]))
  expect(await readBack(account, otlpTraceId())).toMatchObject({ replayable: true })
})

test("says why a trace with no input, or only a tool call, cannot be replayed", async () => {
  await post(otlpRequest([{ id: 1 }, { trace: 2, id: 2, parent: 1, attributes: tool }]))
  await closeQuietTraces(server.services, 0)
  expect((await readBack(account, otlpTraceId(1))).unreplayableReason).toContain("no input")
  expect((await readBack(account, otlpTraceId(2))).unreplayableReason).toContain("root span")
})

test("keeps the digits of long integers, and the types of text that looks like something else", async () => {
  const attributes = {
    order: { intValue: "107505301260286111" },
    "input.value": '{"id":107505301260286112}',
    "output.value": "123456",
  }
  const text = JSON.stringify(otlpRequest([{ id: 1, attributes }]))
  await post(text.replace('"1767225600001000000"', "1767225600001234999"))
  const exported = await exportText(account)
  expect(exported).toContain('\\"order\\":107505301260286111')
  expect(exported).toContain(
    '\\"input\\":[{\\"id\\":107505301260286112}],\\"output\\":\\"123456\\"',
  )
  expect((await readBack(account, otlpTraceId())).startedAt).toBe("2026-01-01T00:00:00.001234Z")
})
