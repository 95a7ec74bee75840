import { toFlag } from "../../base/db/columns"
import type { TraceRow } from "../../base/db/tables/traces"
import { traces } from "../../base/db/tables/traces"
import { stringifyExactly } from "../../base/lib/exact-json"
import { formatMicroseconds, tick } from "../microseconds"
import { patchedColumns } from "../patch-trace"
import { metadataOf } from "../queries"
import type { IngestRecord, SpanRecord, TraceRecord } from "./records"

/** A trace before any record has arrived. A column not named here starts as null, or else as 0. */
const BLANK_TRACE = {
  ...Object.fromEntries(
    Object.entries(traces).map(([name, type]) => [name, type.safeParse(null).success ? null : 0]),
  ),
  organizationId: "",
  status: "pending",
  ingestionType: "captured",
  metadata: "{}",
  needsIndexing: 1,
  searchId: null,
} as TraceRow

/** What a dropped trace keeps, so that its late records are known and discarded. */
const IDENTITY = new Set<string>([
  "organizationId",
  "id",
  "runId",
  "traceFunctionKey",
  "keyRank",
  "ingestionType",
  "sessionId",
  "createdAt",
  "updatedAt",
  "startedAtUs",
  "endedAtUs",
  "searchId",
  "experimentId",
  "originalTraceId",
  "attempt",
] satisfies (keyof TraceRow)[])

export function blankTrace(organizationId: string, id: string): TraceRow {
  const createdAt = tick()
  return { ...BLANK_TRACE, organizationId, id, runId: id, createdAt, updatedAt: createdAt }
}

export function eraseContent(trace: TraceRow): void {
  const content = Object.entries(BLANK_TRACE).filter(([name]) => !IDENTITY.has(name))
  Object.assign(trace, Object.fromEntries(content), { status: "dropped", closed: 1 })
}

function pick(choose: typeof Math.min, a: number | null, b: number | null): number | null {
  return a === null || b === null ? (a ?? b) : choose(a, b)
}

function mergeCommon(trace: TraceRow, record: IngestRecord): void {
  const { traceFunctionKey: key, keyRank } = record
  // A tie goes to the lesser key, so that the order of arrival never decides.
  const winsTie = keyRank === trace.keyRank && (key ?? "") < (trace.traceFunctionKey ?? "")
  if (keyRank > trace.keyRank || winsTie) Object.assign(trace, { traceFunctionKey: key, keyRank })
  trace.experimentId ??= record.experimentId
  trace.startedAtUs = pick(Math.min, trace.startedAtUs, record.startedAtUs)
  trace.endedAtUs = pick(Math.max, trace.endedAtUs, record.endedAtUs)
}

/** Call it only for a span that was not stored before. */
export function mergeSpan(trace: TraceRow, record: SpanRecord): void {
  const { span, root } = record
  mergeCommon(trace, record)
  trace.spanCount++
  trace.payloadChars += span.payloadChars
  trace.hasSpanErrors ||= span.hasError
  if (root && (trace.rootStartOrder === null || span.startOrder < trace.rootStartOrder)) {
    const { id: rootSpanId, startOrder: rootStartOrder, hasError } = span
    Object.assign(trace, root, { rootSpanId, rootStartOrder, hasError })
  }
}

export function mergeTraceRecord(trace: TraceRow, record: TraceRecord): void {
  mergeCommon(trace, record)
  // An opening record that comes after the closing one only fills in what is missing.
  const overrides = record.closes || !trace.closed
  for (const [column, value] of Object.entries(record.facts)) {
    const isOpen = overrides || trace[column as keyof TraceRow] === null
    if (isOpen && value !== null) Reflect.set(trace, column, value)
  }
  const [under, over] = [metadataOf(trace), record.metadata]
  trace.metadata = stringifyExactly(overrides ? { ...under, ...over } : { ...over, ...under })
  if (overrides) trace.payload = record.payload
  trace.closed ||= toFlag(record.closes)
  trace.ingestionType = record.ingestionType ?? trace.ingestionType
  // An imported trace is listed by when it ran, not by when it was imported.
  if (record.ingestionType === "imported" && record.startedAtUs !== null) {
    trace.createdAt = formatMicroseconds(record.startedAtUs)
  }
  if (trace.patch !== null) Object.assign(trace, patchedColumns(trace))
}
