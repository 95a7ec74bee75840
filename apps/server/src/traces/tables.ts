import type { IngestionType, TraceStatus } from "@bitfab/api/contract"
import type { Flag, JsonText, Timestamp } from "../base/db/columns"

/** What a span's model calls used, or a whole trace's. */
export interface Usage {
  model: string | null
  /** Includes cache reads and writes. */
  inputTokens: number | null
  outputTokens: number | null
  cachedTokens: number | null
  costUsd: number | null
}

export interface TraceRow extends Usage {
  organizationId: string
  id: string
  /** The id that its records were sent under. It differs from `id` after a reseed. */
  runId: string
  traceFunctionKey: string | null
  /** How reliable the source of the key was. A better source replaces it. */
  keyRank: number
  /** Null when untitled. */
  name: string | null
  status: TraceStatus
  ingestionType: IngestionType
  sessionId: string | null
  /** To the microsecond, so that traces which arrive together keep their order. */
  createdAt: Timestamp
  updatedAt: Timestamp
  startedAtUs: number | null
  endedAtUs: number | null
  durationMs: number | null
  rootSpanId: string | null
  rootStartOrder: string | null
  spanCount: number
  expectedSpanCount: number | null
  /** The length of all its spans' payloads. */
  payloadChars: number
  /** Its closing record has arrived. */
  closed: Flag
  /** Some span's parent has not arrived. */
  hasGaps: Flag
  /** The root span threw. */
  hasError: Flag
  /** Some span threw. */
  hasSpanErrors: Flag
  /** Usage and gaps are running figures, not yet worked out over the whole tree. */
  needsRecount: Flag
  /** It changed since its search entry was written. */
  needsIndexing: Flag
  /** The row of its search entry, on SQLite. */
  searchId: number | null
  inputPreview: string | null
  outputPreview: string | null
  /** Why the root's input cannot be handed to a replay. */
  inputProblem: string | null
  /** Null when the trace can be replayed. */
  unreplayableReason: string | null
  dbSnapshotRef: JsonText | null
  experimentId: string | null
  /** Set on a replay: the trace that it repeats. */
  originalTraceId: string | null
  attempt: number | null
  /** With patches applied. */
  metadata: JsonText
  /** As recorded, without those that patches added. */
  contexts: JsonText | null
  /** All patches so far as one `TracePatch`, kept so that they outlast later records. */
  patch: JsonText | null
  /** The closing record as it was received, or the opening one until then. */
  payload: JsonText | null
}

export interface SpanRow extends Usage {
  organizationId: string
  traceId: string
  id: string
  /** The sender's own id, by which children name their parent. Often the same as `id`. */
  rawId: string
  parentRawId: string | null
  /** Stands in for a parent that is never sent. */
  ancestorRawId: string | null
  traceFunctionKey: string | null
  name: string | null
  type: string | null
  startedAtUs: number | null
  endedAtUs: number | null
  /** Sorts a trace's spans by start, the same way whatever order they arrived in. */
  startOrder: string
  hasError: Flag
  mocked: Flag
  /** The span's scalar metadata, in lower case. */
  tags: JsonText | null
  payloadChars: number
  /** The span record as it was received. */
  payload: JsonText
}

export interface TraceTables {
  traceFunctions: { organizationId: string; id: string; key: string; createdAt: Timestamp }
  traces: TraceRow
  spans: SpanRow
}
