import { badRequest } from "../../base/http/errors"
import { toText } from "../../base/lib/exact-json"
import { asObject, asObjects, asText, type JsonObject } from "../../base/lib/json-values"
import { shortText } from "../../traces/ingestion/record-fields"
import { formatOptionalTime } from "../../traces/microseconds"
import { compact, type ForeignSpan, toCount } from "../import/foreign"
import type { SpanIdentity } from "../import/refused-spans"
import { Attributes, fieldOf, readKeyValues } from "./attributes"
import { readContent, type SpanEvent } from "./content"
import { readToolName, readTraceFacts, readType, readUsage } from "./conventions"

const KEY_ATTRIBUTE = "bitfab.trace_function_key"
const ID_BYTES = { traceId: 16, spanId: 8, parentSpanId: 8 }
const SPAN_KINDS = ["unspecified", "internal", "server", "client", "producer", "consumer"]
const STATUS_CODES = ["unset", "ok", "error"]
const PARENT_IS_REMOTE = 0x200

/** Where a span came from. */
export interface Origin {
  resource: JsonObject
  scope: JsonObject
}

/** Hex as the specification says, or base64 as protobuf's own JSON printers write it. */
function readId(span: JsonObject, name: keyof typeof ID_BYTES): string | null {
  const id = fieldOf(span, name) ?? ""
  if (id === "") return null
  const bytes = ID_BYTES[name]
  const text = typeof id === "string" ? id : ""
  // Tempo and Jaeger leave out leading zeros.
  const isHex = /^[\da-f]+$/i.test(text) && text.length >= bytes
  const hex = isHex
    ? text.toLowerCase().padStart(bytes * 2, "0")
    : Buffer.from(text, "base64").toString("hex")
  if (hex.length !== bytes * 2) throw badRequest(`${name} must be ${bytes * 2} hex digits.`)
  return /^0+$/.test(hex) ? null : hex
}

function requireId(span: JsonObject, name: "traceId" | "spanId"): string {
  const id = readId(span, name)
  if (!id) throw badRequest(`${name} is missing or all zeros.`)
  return id
}

function readMicroseconds(message: JsonObject, name: string): number | null {
  const nanoseconds = fieldOf(message, name) ?? 0
  const digits = toText(nanoseconds)
  const us = /^\d{1,20}$/.test(digits) ? Number(BigInt(digits) / 1000n) : Number.NaN
  if (!Number.isSafeInteger(us)) throw badRequest(`${name} must be a whole number of nanoseconds.`)
  return us || null
}

/** By number as the specification says, or by name, such as SPAN_KIND_SERVER. */
function readEnum(value: unknown, names: string[]): string | undefined {
  return names[toCount(value) ?? -1] ?? asText(value)?.split("_").at(-1)?.toLowerCase()
}

function readEvent(event: JsonObject): SpanEvent {
  return {
    name: asText(event.name) ?? "",
    time: formatOptionalTime(readMicroseconds(event, "timeUnixNano")),
    attributes: readKeyValues(event.attributes),
  }
}

function readError(
  status: JsonObject,
  events: SpanEvent[],
  attributes: Attributes,
): Pick<ForeignSpan, "error" | "errorStack"> {
  if (readEnum(status.code, STATUS_CODES) !== "error") return { error: null }
  const exception = events.findLast(({ name }) => name === "exception")?.attributes
  const error =
    asText(exception?.["exception.message"]) ??
    asText(status.message) ??
    asText(attributes.get("error.type")) ??
    "The span ended with an error status."
  return { error, errorStack: asText(exception?.["exception.stacktrace"]) }
}

function readLink(link: JsonObject): JsonObject {
  const ids = { traceId: readId(link, "traceId"), spanId: readId(link, "spanId") }
  return compact({ ...ids, attributes: readKeyValues(link.attributes) })
}

export function spanIdentity(span: JsonObject): SpanIdentity {
  return {
    traceId: () => readId(span, "traceId"),
    id: () => readId(span, "spanId"),
    times: () => [
      readMicroseconds(span, "startTimeUnixNano"),
      readMicroseconds(span, "endTimeUnixNano"),
    ],
  }
}

export function readSpan(span: JsonObject, origin: Origin): ForeignSpan {
  const attributes = new Attributes(readKeyValues(span.attributes))
  const resource = new Attributes(origin.resource)
  const name = asText(span.name) ?? ""
  const kind = readEnum(span.kind, SPAN_KINDS)
  const usage = readUsage(attributes)
  const type = readType(attributes, usage)
  const { input, output, events } = readContent(
    attributes,
    asObjects(span.events).map(readEvent),
    type,
  )
  const hasRemoteParent = ((toCount(span.flags) ?? 0) & PARENT_IS_REMOTE) !== 0
  return {
    traceId: requireId(span, "traceId"),
    id: requireId(span, "spanId"),
    parentId: readId(span, "parentSpanId"),
    isEntry: hasRemoteParent || kind === "server" || kind === "consumer",
    traceFunctionKey: shortText(attributes.get(KEY_ATTRIBUTE) ?? resource.get(KEY_ATTRIBUTE)),
    name: type === "function" ? readToolName(attributes, name) : name,
    type,
    startedAtUs: readMicroseconds(span, "startTimeUnixNano"),
    endedAtUs: readMicroseconds(span, "endTimeUnixNano"),
    input,
    output,
    ...readError(asObject(span.status), events, attributes),
    usage,
    trace: readTraceFacts(attributes, resource),
    metadata: {
      ...attributes.rest(),
      otel: compact({ kind, ...origin, events, links: asObjects(span.links).map(readLink) }),
    },
  }
}
