import type { CodeChangeFile, DbBranchSettings, ReplayShard } from "@bitfab/api"
import type { UserValue } from "@bitfab/core"
import type { ReplayGrader } from "./graders"
import type { MockOverrideInput } from "./overrides"
import type {
  ReplayExperiment,
  ReplayInterrupt,
  ReplayItem,
  ReplayItemFinishProgress,
  ReplayItemStartProgress,
} from "./results"

/** Which calls the recording answers: those marked `mockOnReplay`, every child call, or none. */
export type MockStrategy = "marked" | "all" | "none"
export type MockMatch = "arguments" | "order"
export type DbBranchOptions = DbBranchSettings

export interface AdaptContext {
  originalTraceId: string
  originalSpanId: string
  attempt: number
  /** When the original started. Null if its trace does not say. */
  startedAt: Date | null
  /** The original trace's metadata. */
  metadata: Record<string, unknown>
  /** With `conversations`, the items of the earlier turns, in order. Otherwise empty. */
  previous: ReplayItem<UserValue>[]
}

export type AdaptInputsFn = (
  inputs: UserValue[],
  context: AdaptContext,
) => unknown[] | Promise<unknown[]>

export interface ReplayOptions {
  /** The newest N traces, 1 to 5,000. Defaults to 5. Ignored with `traceIds` or a dataset. */
  limit?: number
  /** 1 to 100 traces. With a dataset, they must be its members. */
  traceIds?: readonly string[]
  datasetId?: string
  datasetIds?: readonly string[]
  /** Keeps only traces with an approved assertion, before `limit` counts. */
  onlyWithAssertions?: boolean
  /**
   * Replays the whole session of each selected trace, in order. Each turn starts from the state that
   * the replayed turns left.
   */
  conversations?: boolean

  /** Defaults to "marked". */
  mock?: MockStrategy
  /** "order" pairs calls by name and position alone, whatever their arguments. */
  mockMatch?: MockMatch
  /** Key names left out, at any depth, when any call's arguments are compared. */
  mockIgnore?: readonly string[]
  /** Tried in order, before the client's registered overrides and the recording. */
  mockOverride?: MockOverrideInput | readonly MockOverrideInput[]
  /** Answers a model call whose whole request equals a recorded one. Any other goes to the model. */
  reuseModels?: boolean
  /** Hosts, as "host" or "host:port", that an item may reach. "open" turns the guard off. */
  network?: "open" | { allow: readonly string[] }
  /** By default `Date` starts where the original did. */
  clock?: "recorded" | "live"
  /** Turns the recorded arguments into the ones to call with. A throw fails only that item. */
  adaptInputs?: AdaptInputsFn
  /** Gives each item a copy of the database as it was; see `getCurrentReplayBranch`. */
  dbBranch?: boolean | DbBranchOptions

  /** Runs of each trace, 1 to 100. */
  attempts?: number
  /** Items running at once. Defaults to 10. */
  maxConcurrency?: number
  /**
   * The previous two options as one object. The primitive "process" gives each item its own, and is
   * the command's default. "async" shares one, which is all that `replay()` can do.
   */
  concurrency?: { primitive?: "async" | "process"; attempts?: number; maxConcurrency?: number }
  /** Interrupts the run, so that it can be resumed, once its live model calls have cost this much. */
  maxCostUsd?: number
  /** Fails an item that runs longer, and blocks every traced call that it makes afterwards. */
  itemTimeoutMs?: number
  /** Loads and adapts the inputs, and stops: nothing is called and no experiment is created. */
  dryRun?: boolean
  /** Runs one part of the experiment that all shards with this `runId` share. From 1. */
  shard?: ReplayShard
  runId?: string
  /** The id of a stopped experiment. Only its unfinished items run. */
  resume?: string
  /** Resumes even though the code has changed, or the earlier run may still be going. */
  force?: boolean

  /** Checks in code, by name. Each runs on the original and on the replay. */
  graders?: Readonly<Record<string, ReplayGrader>>
  /** Stored graders to run besides those of the datasets. */
  graderIds?: readonly string[]
  skipAssertionJudging?: boolean
  /** The experiment to compare with, in place of the original traces. */
  baselineExperimentId?: string

  name?: string
  notes?: string
  metadata?: Record<string, string>
  experimentGroupId?: string
  codeChangeDescription?: string | null
  /** Defaults to the change that git shows. `null` captures none. */
  codeChangeFiles?: readonly CodeChangeFile[] | null

  onExperimentStart?: (experiment: ReplayExperiment) => unknown
  onItemStart?: (progress: ReplayItemStartProgress) => unknown
  /** Called once the item's trace has reached the server. */
  onItemFinish?: (progress: ReplayItemFinishProgress) => unknown
  /** Takes over after SIGINT or SIGTERM. The run goes on unless it ends the process. */
  onInterrupt?: (interrupt: ReplayInterrupt) => unknown
}
