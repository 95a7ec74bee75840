import type { DbBranchLease, Recording } from "@bitfab/api"
import type { TraceRun } from "@bitfab/core"
import type { ReplayItem } from "../types/results"

/** All that is needed to run one item. It is plain data, so it can go to another process. */
export interface ItemJob {
  /** What is known of the item before it runs. */
  item: ReplayItem
  recording: Recording
  /** Undefined in a dry run. */
  experimentId: string | undefined
  branch: { lease: DbBranchLease; expiresInMs: number } | undefined
  /** The next turn of its conversation is to run in the same place, unless this one stops it. */
  hasNextTurn: boolean
}

export interface EndedItem {
  item: ReplayItem
  /** Still to be closed. Absent when the function never ran, or its process died. */
  trace?: Pick<TraceRun, "traceId" | "close">
  /** A request went to a model, so its trace should have a cost. */
  hasAskedModel?: boolean
}

/** Where one item is about to run, or the turns of one conversation, one after another. */
export interface ItemPlace {
  run(job: ItemJob): Promise<EndedItem>
  /** Frees the place, whether or not it was used. */
  discard?(): void
}

/** Runs items, here or elsewhere. It knows nothing of the server. */
export interface ItemRunner {
  /** How many places to prepare beyond those in which items are running. */
  readonly spares: number
  prepare(recording: Recording): ItemPlace | Promise<ItemPlace>
  /** Called before each item starts. It throws if the run must stop. */
  check?(): void
}
