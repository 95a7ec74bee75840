import type {
  DbBranchTimings,
  IngestionType,
  ItemErrorKind,
  ItemOutcome,
  MissReason,
} from "@bitfab/api"
import type { DbSnapshotRef, TokenUsage } from "@bitfab/core"

export type TraceIngestionType = IngestionType

export interface FidelityCall {
  name: string
  /** The argument array, as it is recorded. */
  input: unknown
}

export interface FidelityMiss extends FidelityCall {
  reason: MissReason
  /** The reason in words. */
  cause: string
  /** The cause, followed by advice. */
  message: string
  /** The option that would let the call through, ready to paste. */
  option: string
  /** The replay's span for the call. */
  spanId?: string
}

/** Where a replay followed its recording, and where it left it. */
export interface ReplayFidelity {
  /** Calls answered by a recording, an override or a stand-in. */
  mocked: number
  /** Child calls whose real body ran. */
  live: number
  /** Calls that were blocked for want of an answer. Any one fails the item. */
  misses: FidelityMiss[]
  /** Recorded calls that the replay did not make. */
  unused: FidelityCall[]
  /** The paths of masked fields that were replayed as their mask. */
  masked: string[]
}

export type ReplayGraderResult = NonNullable<ItemOutcome["graderResults"]>[number]

export interface ReplayItemKey {
  originalTraceId: string
  /** The original's root span. Null when it has none. */
  originalSpanId: string | null
  /** From 0. */
  attempt: number
}

export interface ReplayItem<TReturn = unknown> extends ReplayItemKey {
  /** The replay's own trace. Null if it never ran, or if its delivery is unconfirmed. */
  traceId: string | null
  /** The argument array, after `adaptInputs`. */
  input: unknown[]
  /** A generator is run to its end and given as `{ yielded, return }`; a stream, as its chunks. */
  result: TReturn | undefined
  originalOutput: unknown
  /** The message of whatever failed the item. */
  error: string | null
  errorKind: ItemErrorKind | null
  /** What the function threw. */
  traceError: unknown
  /** What kept the replay from answering: a miss, a time-out, or a failure to prepare it. */
  replayError: unknown
  fidelity: ReplayFidelity
  graderResults: ReplayGraderResult[]
  durationMs: number | null
  tokens: TokenUsage | null
  originalDurationMs: number | null
  originalTokens: TokenUsage | null
  originalModel: string | null
  ingestionType: TraceIngestionType
  dbSnapshotRef: DbSnapshotRef | null
  dbBranchTimings: DbBranchTimings | null
  /** Whether the code read its branch's `databaseUrl`. Null when it had no branch. */
  dbBranchAccessed: boolean | null
  /** Finished before a resume, so only its ids and its error are known. */
  carriedOver: boolean
}

export interface ReplayExperiment {
  experimentId: string
  experimentUrl: string
}

export interface ReplayResult<TReturn = unknown> {
  /** Every trace's first attempt, then every second one, and so on; carried-over items first. */
  items: ReplayItem<TReturn>[]
  attempts: number
  /** Null in a dry run. */
  experimentId: string | null
  experimentUrl: string | null
  /** In a sharded run, the shards that had not completed when this one did. */
  remainingShards?: number[]
}

export interface ReplayTotals {
  experimentId: string | null
  completed: number
  total: number
  /** Items with no error, which is not to say that they passed. */
  succeeded: number
  errored: number
}

export interface ReplayItemStartProgress extends ReplayTotals {
  type: "started"
  started: number
  item: ReplayItemKey
}

/** An item as it finishes. Its `tokens` are not known until the run completes. */
export type ReplayProgressItem = ReplayItem

export interface ReplayItemFinishProgress extends ReplayTotals {
  item: ReplayProgressItem
}

/** An item that finished, or the end of the run. */
export interface ReplayProgress extends ReplayTotals {
  type?: "complete"
  item?: ReplayProgressItem
  result?: ReplayResult
}

export type ReplayInterruptSignal = "SIGINT" | "SIGTERM"

export interface ReplayInterrupt extends ReplayExperiment {
  signal: ReplayInterruptSignal
  /** False when the server could not be told. */
  markedInterrupted: boolean
}
