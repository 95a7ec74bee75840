import type {
  DbBranchTimings,
  FidelityLevel,
  IngestionType,
  ItemErrorKind,
  ItemOutcome,
  MissReason,
  ReplayTurn,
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
  /** The setting to paste, where one would let the replay go on. It never makes a write run. */
  option?: string
  /** For a framework's tool, the entry of `mockToolsOnReplay` that `option` holds. */
  toolEntry?: string
  /** The replay's span for the call. */
  spanId?: string
}

export interface UnrecordedCall extends FidelityCall {
  /** The "file:line" that made a request which no span wraps. */
  at?: string
  /** It came after a mocked write, whose result it could not see. */
  afterWrite?: true
}

/** Where a replay followed its recording, and where it left it. */
export interface ReplayFidelity {
  /** What the result rests on. Absent on an item that did not run, or was carried over. */
  level?: FidelityLevel
  /** Calls answered by a recording, an override or a stand-in. */
  mocked: number
  /** Child calls whose real body ran. */
  live: number
  /** Calls that were blocked for want of an answer. Any one fails the item. */
  misses: FidelityMiss[]
  /** Recorded calls that the replay did not make. `isAction` marks a dropped action. */
  unused: (FidelityCall & { isAction?: true })[]
  /** Marked calls, reads and model calls aside, that the original did not make. */
  newActions: FidelityCall[]
  /** Reads and requests that had no recording, and went out for real. */
  unrecorded: UnrecordedCall[]
  /** Live model calls whose request equalled a recorded one. `reuseModels` would answer them. */
  repeatedModelCalls: number
  /** The app's own code called `Math.random()`, so even an exact run may not repeat. */
  usedRandom?: true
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
  /** Its place in its conversation. Null without `conversations`, or if the trace has no session. */
  turn: ReplayTurn | null
  /** The argument array, after `adaptInputs`. */
  input: unknown[]
  /** A generator is run to its end and given as `{ yielded, return }`; a stream, as its chunks. */
  result: TReturn | undefined
  /** The output as the replay's trace holds it, which is the form that `originalOutput` has. */
  output: unknown
  originalOutput: unknown
  /** Whether those two are equal, fresh values aside. Null if the item failed or did not run. */
  sameOutput: boolean | null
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
