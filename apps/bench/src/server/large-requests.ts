// Requests at the server's limits and past them. The server's tests send some of these too.
import { randomUUID } from "node:crypto"
import { gzipSync } from "node:zlib"
import { reference } from "@bitfab/core/shared"

export interface LargeRequest {
  path: string
  body: Uint8Array<ArrayBuffer>
  headers: Record<string, string>
}

const SDK_PATH = "/api/sdk/otel/v1/traces"
const START = "2026-01-01T00:00:00Z"

function request(path: string, body: string | Buffer, type = "application/json"): LargeRequest {
  const accept = "application/json, text/event-stream"
  const headers = { "content-type": type, "content-encoding": "gzip", accept }
  return { path, headers, body: new Uint8Array(gzipSync(body, { level: 1 })) }
}

function listOf(count: number, item: string): string {
  return `[${`${item},`.repeat(count - 1)}${item}]`
}

function times<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => make(index))
}

function hexId(number: number, digits: number): string {
  return (number + 1).toString(16).padStart(digits, "0")
}

/** One length-delimited field of a protobuf message. */
function field(number: number, ...parts: (Buffer | string)[]): Buffer {
  const content = Buffer.concat(parts.map((part) => Buffer.from(part)))
  const head = [(number << 3) | 2]
  let length = content.length
  for (; length > 127; length >>>= 7) head.push((length & 127) | 128)
  return Buffer.concat([Buffer.from([...head, length]), content])
}

function protobufSpan(trace: number, span: number, ...rest: Buffer[]): Buffer {
  const traceId = field(1, Buffer.from(hexId(trace, 32), "hex"))
  return field(2, traceId, field(2, Buffer.from(hexId(span, 16), "hex")), field(5, "step"), ...rest)
}

function protobuf(spans: Buffer[]): LargeRequest {
  return request("/v1/traces", field(1, field(2, Buffer.concat(spans))), "application/x-protobuf")
}

function otlpJson(spans: object[]): string {
  return JSON.stringify({ resourceSpans: [{ scopeSpans: [{ spans }] }] })
}

function jsonSpan(trace: number, attributes: Record<string, string> = {}): object {
  return {
    traceId: hexId(trace, 32),
    spanId: hexId(0, 16),
    name: "step",
    startTimeUnixNano: `${1_767_225_600_000 + trace}000000`,
    attributes: Object.entries(attributes).map(([key, stringValue]) => ({
      key,
      value: { stringValue },
    })),
  }
}

function sdkSpans(inputs: string[], pieces?: string[]): LargeRequest {
  const carriers = inputs.map((input) => {
    const ids = `"id":"${randomUUID()}","trace_id":"${randomUUID()}"`
    return jsonSpan(0, {
      "bitfab.operation": "external_span",
      "bitfab.payload": `{"traceFunctionKey":"agent","rawSpan":{${ids},"span_data":{"input":[${input}]}}}`,
    })
  })
  if (!pieces) return request(SDK_PATH, otlpJson(carriers))
  const body = otlpJson(carriers).replace("{", () => `{"pieces":${JSON.stringify(pieces)},`)
  return request(`${SDK_PATH}/shared`, body)
}

/** A span whose input is this item, doubled again and again. */
function doubled(item: string, doublings: number): LargeRequest {
  const twice = (at: number): string => `[${reference("items", at)},${reference("items", at)}]`
  return sdkSpans([reference("value", doublings)], [`[${item}]`, ...times(doublings, twice)])
}

/** One character outside Latin-1 makes the whole text take two bytes a character in memory. */
function wideText(chars: number): string {
  return `€${"some words ".repeat(chars / 11)}`
}

function langfuseTrace(observations: number, chars: number): LargeRequest {
  const input = JSON.stringify([{ role: "user", content: wideText(chars) }])
  const observation = (index: number): object => ({
    id: `o${index}`,
    type: "SPAN",
    startTime: START,
    input,
  })
  const trace = {
    id: randomUUID(),
    timestamp: START,
    observations: times(observations, observation),
  }
  return request("/api/sdk/import", JSON.stringify(trace))
}

export const PAST_A_LIMIT = {
  "OTLP protobuf: 10,000,000 empty spans": () => protobuf([Buffer.alloc(20_000_000, field(2))]),
  "OTLP protobuf: a span of 10,000,000 empty attributes": () =>
    protobuf([protobufSpan(0, 0, Buffer.alloc(20_000_000, field(9)))]),
  "OTLP JSON: 6,000,000 empty spans": () =>
    request("/v1/traces", `{"resourceSpans":[{"scopeSpans":[{"spans":${listOf(6e6, "{}")}}]}]}`),
  "OTLP JSON: 6,000,000 objects inside a span's strings": () => {
    const text = listOf(3e6, "{}")
    return request(
      "/v1/traces",
      otlpJson([jsonSpan(0, { "input.value": text, "output.value": text })]),
    )
  },
  "Import: a line of 2,000,000 empty objects": () => request("/api/sdk/import", listOf(2e6, "{}")),
  "Import: 20 lines of 900,000 empty objects": () =>
    request("/api/sdk/import", `${listOf(9e5, "{}")}\n`.repeat(20)),
  "Import: an observation of 59 MB": () => langfuseTrace(1, 59e6),
  "SDK: a span of 2,600,000 empty objects": () => sdkSpans([listOf(2.6e6, "{}")]),
  "SDK: a span that doubles an empty object 30 times": () => doubled("{}", 30),
  "SDK: a piece of 10,000,000 empty objects": () => sdkSpans([], [listOf(1e7, "{}")]),
  "REST: 16 MB of empty verdicts": () =>
    request("/api/sdk/traces/verdicts", `{"verdicts":${listOf(5.3e6, "{}")}}`),
  "REST: 190,000 empty verdicts": () =>
    request("/api/sdk/traces/verdicts", `{"verdicts":${listOf(19e4, "{}")}}`),
  "REST: 490,000 malformed ids": () =>
    request("/api/sdk/traces/delete", `{"traceIds":${listOf(49e4, '""')}}`),
  "MCP: 16 MB of empty verdicts": () => {
    const params = `{"name":"save_verdicts","arguments":{"verdicts":${listOf(5.3e6, "{}")}}}`
    return request("/mcp", `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":${params}}`)
  },
} satisfies Record<string, () => LargeRequest>

export const AT_A_LIMIT = {
  "OTLP protobuf: 100,000 traces of one span": () =>
    protobuf(times(100_000, (trace) => protobufSpan(trace, 0))),
  "OTLP JSON: 100,000 traces of one span": () =>
    request("/v1/traces", otlpJson(times(100_000, (trace) => jsonSpan(trace)))),
  "OTLP protobuf: one trace of 100,000 spans": () => {
    const parent = field(4, Buffer.from(hexId(0, 16), "hex"))
    return protobuf([protobufSpan(0, 0), ...times(99_999, (at) => protobufSpan(0, at + 1, parent))])
  },
  "OTLP protobuf: a span of 50,000 attributes": () => {
    const attributes = times(50_000, (at) =>
      field(9, field(1, `key${at}`), field(2, field(1, "v"))),
    )
    return protobuf([protobufSpan(0, 0, Buffer.concat(attributes))])
  },
  "OTLP JSON: a span of 20 MB": () =>
    request(
      "/v1/traces",
      otlpJson([jsonSpan(0, { "input.value": JSON.stringify([wideText(20e6)]) })]),
    ),
  "OTLP JSON: a span of 20 MB that is full of credentials": () => {
    const attributes = { "input.value": "password=abc&".repeat(1.5e6) }
    return request("/v1/traces", otlpJson([jsonSpan(0, attributes)]))
  },
  "OTLP JSON: a span of 800,000 rows": () => {
    const attributes = { "input.value": listOf(8e5, '{"id":1,"note":"a"}') }
    return request("/v1/traces", otlpJson([jsonSpan(0, attributes)]))
  },
  "Import: a 60 MB trace of 200 observations": () => langfuseTrace(200, 295_000),
  "Import: a 60 MB trace of 3 observations": () => langfuseTrace(3, 19.9e6),
  "Import: a 60 MB trace of 100,000 observations": () => langfuseTrace(100_000, 470),
  "SDK: 10,000 spans": () => sdkSpans(times(10_000, () => `"${wideText(350)}"`)),
  "SDK: a span of 990,000 objects": () => sdkSpans([listOf(99e4, "[1,2,3]")]),
  "SDK: a piece of 30 MB": () => sdkSpans([reference("value", 0)], [`"${wideText(30e6)}"`]),
  "SDK: a span that expands to 46 MB": () => doubled(`"${wideText(1400)}"`, 15),
  "SDK: a span of 3,900,000 numbers": () => sdkSpans([listOf(39e5, "1234567")], []),
} satisfies Record<string, () => LargeRequest>
