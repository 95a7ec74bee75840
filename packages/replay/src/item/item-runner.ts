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
}

export interface EndedItem {
  item: ReplayItem
  /** Still to be closed. Absent when the function never ran, or its process died. */
  trace?: Pick<TraceRun, "traceId" | "close">
}

/** Runs items, here or elsewhere. It knows nothing of the server. */
export interface ItemRunner {
  /** Whatever goes wrong with an item ends up on it, and is not thrown. */
  run(job: ItemJob): Promise<EndedItem>
}
