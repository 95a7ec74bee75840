// A trace as Jaeger's web app saves it and its query API gives it. Most were OpenTelemetry traces
// before Jaeger stored them, so each is turned back into one, and read by the same conventions.

import { isRecord } from "@bitfab/core/integration"
import { badRequest } from "../../base/http/errors"
import { groupBy } from "../../base/lib/group-by"
import { asObject, asObjects, asText, type JsonObject } from "../../base/lib/json-values"
import { toCount } from "../import/foreign"
import type { Reading } from "../import/reading"
import { type SpanIdentity, unlessRefused } from "../import/refused-spans"
import { readKeyValues } from "../otlp/attributes"
import { readTraceRequest, spanLabel } from "../otlp/read-request"

/** The tags in which Jaeger keeps what OpenTelemetry has fields for. */
const FIELD_TAGS = ["span.kind", "error", "otel.status_code", "otel.status_description"]
const ID_DIGITS = { traceID: 32, spanID: 16 }

export function isJaegerTrace(document: JsonObject): boolean {
  return "spans" in document && ("traceID" in document || "processes" in document)
}

/** Jaeger leaves out leading zeros. */
function readId(fields: JsonObject, name: keyof typeof ID_DIGITS): string {
  const id = asText(fields[name]) ?? ""
  const digits = ID_DIGITS[name]
  if (/^[\da-f]+$/i.test(id) && id.length <= digits) return id.toLowerCase().padStart(digits, "0")
  throw badRequest(`${name} must be up to ${digits} hex digits.`)
}

function readMicroseconds(fields: JsonObject, name: string): number {
  const us = toCount(fields[name])
  if (us === undefined) throw badRequest(`${name} must be a whole number of microseconds.`)
  return us
}

function toEvent(log: JsonObject): JsonObject {
  return {
    name: readKeyValues(log.fields).event,
    timeUnixNano: `${readMicroseconds(log, "timestamp")}000`,
    attributes: asObjects(log.fields).filter(({ key }) => key !== "event"),
  }
}

function statusOf(tags: JsonObject, logs: JsonObject[]): JsonObject {
  if (String(tags.error) !== "true" && tags["otel.status_code"] !== "ERROR") return {}
  // OpenTracing's clients put the message in a log.
  const logged = logs.map((log) => readKeyValues(log.fields)).find(({ event }) => event === "error")
  return { code: "error", message: tags["otel.status_description"] ?? logged?.message }
}

/** As in Jaeger, a span that is nobody's child hangs from the span that it follows. */
function toRelatives(span: JsonObject, traceId: string): JsonObject {
  const references = asObjects(span.references).map((reference) => ({
    traceId: readId(reference, "traceID"),
    spanId: readId(reference, "spanID"),
    isParent: reference.refType === "CHILD_OF",
  }))
  const ofTrace = references.filter((reference) => reference.traceId === traceId)
  const parent = ofTrace.find(({ isParent }) => isParent) ?? ofTrace[0]
  return {
    parentSpanId: parent?.spanId ?? span.parentSpanID,
    links: references.filter((reference) => reference !== parent),
  }
}

function toOtlpSpan(span: JsonObject): JsonObject {
  const traceId = readId(span, "traceID")
  const startUs = readMicroseconds(span, "startTime")
  const tags = readKeyValues(span.tags)
  const logs = asObjects(span.logs)
  return {
    traceId,
    spanId: readId(span, "spanID"),
    ...toRelatives(span, traceId),
    name: span.operationName,
    kind: tags["span.kind"],
    startTimeUnixNano: `${startUs}000`,
    endTimeUnixNano: `${startUs + readMicroseconds(span, "duration")}000`,
    attributes: asObjects(span.tags).filter(({ key }) => !FIELD_TAGS.includes(String(key))),
    events: logs.map(toEvent),
    status: statusOf(tags, logs),
  }
}

function identityOf(span: JsonObject, trace: JsonObject): SpanIdentity {
  return {
    traceId: () => unlessRefused(() => readId(span, "traceID")) ?? readId(trace, "traceID"),
    id: () => readId(span, "spanID"),
    times() {
      const startUs = readMicroseconds(span, "startTime")
      return [startUs, startUs + readMicroseconds(span, "duration")]
    },
  }
}

export function readJaegerTrace(trace: JsonObject, reading: Reading): Promise<void> {
  const { spans, processes } = trace
  if (!Array.isArray(spans) || !spans.every(isRecord)) {
    throw badRequest("spans must be an array of objects.")
  }
  const byProcess = groupBy(
    spans,
    (span) => span.process ?? asObject(processes)[String(span.processID)],
  )
  const resourceSpans = [...byProcess].map(([process, ofProcess]) => {
    const { serviceName, tags } = asObject(process)
    const attributes = [{ key: "service.name", value: serviceName }, ...asObjects(tags)]
    return { resource: { attributes }, scopeSpans: [{ spans: ofProcess }] }
  })
  return readTraceRequest({ resourceSpans }, reading, {
    decode: toOtlpSpan,
    labelOf: ({ operationName, spanID }) => spanLabel(operationName, spanID),
    identityOf: (span) => identityOf(span, trace),
  })
}
