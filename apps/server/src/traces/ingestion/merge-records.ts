import { toFlag } from "../../base/db/columns"
import { stringifyExactly } from "../../base/lib/exact-json"
import { formatMicroseconds, tick } from "../microseconds"
import { patchedColumns } from "../patch-trace"
import { metadataOf } from "../queries"
import type { TraceRow } from "../tables"
import { type IngestRecord, KEY_RANK, type SpanRecord, type TraceRecord } from "./records"

/** Everything that a trace's records put in its row, as it is before any arrive. */
const NO_CONTENT = {
  name: null,
  rootSpanId: null,
  rootStartOrder: null,
  spanCount: 0,
  expectedSpanCount: null,
  payloadChars: 0,
  hasGaps: 0,
  hasError: 0,
  hasSpanErrors: 0,
  needsRecount: 0,
  model: null,
  inputTokens: null,
  outputTokens: null,
  cachedTokens: null,
  costUsd: null,
  inputPreview: null,
  outputPreview: null,
  inputProblem: null,
  dbSnapshotRef: null,
  metadata: "{}",
  contexts: null,
  patch: null,
  payload: null,
} satisfies Partial<TraceRow>

const BLANK_TRACE: TraceRow = {
  organizationId: "",
  id: "",
  runId: "",
  traceFunctionKey: null,
  keyRank: KEY_RANK.none,
  status: "pending",
  ingestionType: "captured",
  sessionId: null,
  createdAt: "",
  updatedAt: "",
  startedAtUs: null,
  endedAtUs: null,
  durationMs: null,
  closed: 0,
  needsIndexing: 1,
  searchId: null,
  unreplayableReason: null,
  experimentId: null,
  originalTraceId: null,
  attempt: null,
  ...NO_CONTENT,
}

export function blankTrace(organizationId: string, id: string): TraceRow {
  const createdAt = tick()
  return { ...BLANK_TRACE, organizationId, id, runId: id, createdAt, updatedAt: createdAt }
}

/** Keeps what identifies a dropped trace, so that its late records are known and discarded. */
export function eraseContent(trace: TraceRow): void {
  Object.assign(trace, NO_CONTENT, { status: "dropped", closed: 1 })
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

/** Only for a span that was not stored before. */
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

type Fact = keyof TraceRecord["facts"]

function adopt<Column extends Fact>(
  trace: TraceRow,
  facts: Pick<TraceRow, Fact>,
  column: Column,
): void {
  trace[column] = facts[column] ?? trace[column]
}

export function mergeTraceRecord(trace: TraceRow, record: TraceRecord): void {
  mergeCommon(trace, record)
  // An opening record that comes after the closing one only fills in what is missing.
  const prevails = record.closes || !trace.closed
  for (const column of Object.keys(record.facts) as Fact[]) {
    if (prevails || trace[column] === null) adopt(trace, record.facts, column)
  }
  const [under, over] = [metadataOf(trace), record.metadata]
  trace.metadata = stringifyExactly(prevails ? { ...under, ...over } : { ...over, ...under })
  if (prevails) trace.payload = record.payload
  trace.closed ||= toFlag(record.closes)
  trace.ingestionType = record.ingestionType ?? trace.ingestionType
  // History keeps its place in lists, rather than all dating from the day of its import.
  if (record.ingestionType === "imported" && record.startedAtUs !== null) {
    trace.createdAt = formatMicroseconds(record.startedAtUs)
  }
  if (trace.patch !== null) Object.assign(trace, patchedColumns(trace))
}
