import type { JsonText } from "../../base/db/columns"
import type { TraceRow, Usage } from "../../base/db/tables/traces"
import type { JsonObject } from "../../base/lib/json-values"
import type { SharedSpanRow } from "../pieces/share-spans"
import type { ModelCall } from "../usage/model-calls"

/** Where a trace's function key came from, least reliable first. */
export const KEY_RANK = { none: 0, childSpan: 1, title: 2, root: 3, traceRecord: 4 } as const

/** What any record says about the trace that it belongs to. */
interface RecordBase {
  traceId: string
  /** The sender's own id for the trace. */
  sourceTraceId: string
  traceFunctionKey: string | null
  keyRank: number
  experimentId: string | null
  startedAtUs: number | null
  endedAtUs: number | null
}

export type RootFacts = Pick<TraceRow, "inputPreview" | "outputPreview" | "inputProblem">

export interface SpanRecord extends RecordBase {
  kind: "span"
  span: Omit<SharedSpanRow, "organizationId" | keyof Usage>
  /** In a replay, the root span of its original. */
  sourceSpanId: string | null
  calls: ModelCall[]
  /** Set when the span has no parent. */
  root: RootFacts | undefined
}

export interface TraceRecord extends RecordBase {
  kind: "trace"
  closes: boolean
  dropped: boolean
  metadata: JsonObject
  /** The columns that it sets. Null where the record is silent. */
  facts: { [Column in keyof TraceRow]?: TraceRow[Column] | null }
  ingestionType: TraceRow["ingestionType"] | null
  /** How a replayed item ended, unchecked. */
  replayOutcome?: unknown
  payload: JsonText
}

export type IngestRecord = SpanRecord | TraceRecord
