// What the readers of other tools' formats produce. Values come from `parseExactly`.
import { withDashes } from "@bitfab/api/internal"
import type { ModelUsage, SpanType } from "@bitfab/core"
import { isRecord } from "@bitfab/core/integration"
import { normalizeUsage } from "@bitfab/core/model"
import { HttpError } from "../../base/http/errors"
import { parseJson } from "../../base/http/parse-json"
import { parseExactly } from "../../base/lib/exact-json"
import { asCount, asObject, type JsonObject } from "../../base/lib/json-values"
import { asUuid, deriveId } from "../../traces/ingestion/record-fields"

/** What a span, or a trace's own record, says about the whole trace. */
export interface TraceFacts {
  name: string | null
  sessionId: string | null
  metadata: JsonObject
}

export interface ForeignSpan {
  /** The other tool's ids. */
  traceId: string
  id: string
  parentId: string | null
  /** Its parent, if any, is in another process, and so may never be sent here. */
  isEntry?: boolean
  traceFunctionKey?: string | null
  name: string
  type: SpanType
  startedAtUs: number | null
  endedAtUs: number | null
  /** One argument. Undefined when none was recorded. */
  input: unknown
  output: unknown
  error: string | null
  errorStack?: string | null
  usage?: ModelUsage
  metadata: JsonObject
  trace: TraceFacts
}

/** A trace's own record, in a tool that keeps one. */
export interface ForeignTrace extends TraceFacts {
  id: string
  startedAtUs: number | null
  input: unknown
  output: unknown
}

/** Keeps an OpenTelemetry id's digits, so that a trace can be found by the id it had elsewhere. */
export function toTraceId(foreignId: string): string {
  return asUuid(withDashes(foreignId)) ?? deriveId(foreignId)
}

/** Parses a caller's JSON, keeping every digit of its integers. */
export function parseDocument(text: string, what: string): unknown {
  return parseExactly(text, parseJson(text, what))
}

/**
 * Reads JSON inside a string, once. Text such as "123456" or "true" stays text, unless the sender's
 * convention says that the field is always JSON.
 */
export function parseEmbedded(value: unknown, { alwaysJson = false } = {}): unknown {
  if (typeof value !== "string" || !(alwaysJson || /^\s*[[{"]/.test(value))) return value
  try {
    return parseDocument(value, "The value")
  } catch (error) {
    if (error instanceof HttpError) return value
    throw error
  }
}

/** Some exporters write a count as a string. */
export function toCount(value: unknown): number | undefined {
  const count = typeof value === "string" && /^\d+$/.test(value) ? Number(value) : value
  return asCount(count) ?? undefined
}

function withCounts(fields: JsonObject): JsonObject {
  const counts = Object.entries(fields).map(([key, each]) => [
    key,
    isRecord(each) ? withCounts(each) : (toCount(each) ?? each),
  ])
  return Object.fromEntries(counts)
}

/** `normalizeUsage`, for counts that may be strings. */
export function toUsage(fields: unknown, options?: { inputIncludesCache: boolean }): ModelUsage {
  return normalizeUsage(withCounts(asObject(fields)), options)
}

/** Removes the entries that are null, undefined or empty. */
export function compact(fields: JsonObject): JsonObject {
  const isEmpty = (value: unknown): boolean =>
    typeof value === "object" ? Object.keys(value ?? {}).length === 0 : (value ?? "") === ""
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => !isEmpty(value)))
}
