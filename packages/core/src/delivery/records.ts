import type { Snapshot } from "../codec/snapshot"
import type { ResultKind, SpanType } from "../types/span"
import type { SpanData } from "../types/span-data"

/** What every record of one trace shares. */
export interface TraceHeader {
  readonly id: string
  /** The root's trace function key. */
  traceFunctionKey: string
  experimentId: string | undefined
  /** In a replay, the root span of the recording. */
  readonly sourceSpanId: string | undefined
  /** Its owner waits for its delivery and so limits the backlog itself: the queue's cap spares it. */
  readonly isAwaited: boolean
  /** Set by `drop()`. Spans that are still queued are then never sent. */
  dropped: boolean
  /** Set by delivery when one of the trace's records will never arrive. */
  lost: boolean
}

/** Something that capture lost. It does not mean that the run failed. */
export interface CaptureProblem {
  source: "sdk"
  step: "payload_budget" | "serialization_degraded"
  error: string
}

interface BaseRecord {
  trace: TraceHeader
  startedAtUs: number
  endedAtUs: number
  problems: CaptureProblem[] | undefined
  /** Roughly the bytes that the record holds. */
  weight: number
}

export interface SpanRecord extends BaseRecord {
  operation: "external_span"
  id: string
  parentId: string | undefined
  traceFunctionKey: string
  experimentId: string | undefined
  name: string
  type: SpanType
  functionName: string | undefined
  instrumentation: string
  input: Snapshot
  output: Snapshot | undefined
  resultKind: ResultKind
  mockSource: "recorded" | "override" | undefined
  /** The keys of `span_data` that have no field above. */
  data: SpanData | undefined
}

/** What is known of a trace as a whole. */
export interface SummaryRecord extends BaseRecord {
  operation: "external_trace"
  /** With it, this is the trace's closing record. Without it, the trace is still running. */
  spanCount: number | undefined
  sessionId: string | undefined
  /** Absent on a seeded trace, which has no database state to go back to. */
  dbSnapshot: { provider?: string } | undefined
  /** Further keys of the raw trace, as plain JSON. */
  data: Record<string, unknown> | undefined
}

export type TraceRecord = SpanRecord | SummaryRecord

export function isClosing(record: TraceRecord): boolean {
  return record.operation === "external_trace" && record.spanCount !== undefined
}

/** Takes a trace's records as they are finished. By default, the tracer's delivery does. */
export interface Exporter {
  /** Returns false if it has no room for the record. */
  add(record: TraceRecord): unknown
}

/** The weight that a record would have if it shared nothing with the others of its trace. */
export function wholeWeight(record: TraceRecord): number {
  if (record.operation === "external_trace") return record.weight
  return record.weight + (record.input.reusedWeight ?? 0) + (record.output?.reusedWeight ?? 0)
}

/** The weight of a record that holds no values. */
export const RECORD_WEIGHT = 600
