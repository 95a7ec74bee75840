import type { DbBranchLease } from "@bitfab/api"
import { DbBranchReplayError } from "../errors"
import { currentSurroundings } from "../seal/surroundings"
import type { ReplayItem } from "../types/results"

/** A copy of the app's database as it was when the original ran. Its writes are thrown away. */
export interface ReplayBranch extends Readonly<DbBranchLease> {
  /** The original trace. */
  readonly traceId: string
}

/** The database branch of the replay item that is running; null anywhere else. */
export function getCurrentReplayBranch(): ReplayBranch | null {
  return currentSurroundings()?.replayBranch ?? null
}

export function toBranch({ databaseUrl, ...lease }: DbBranchLease, item: ReplayItem): ReplayBranch {
  const branch = { ...lease, traceId: item.originalTraceId }
  // It holds a password, so it is not enumerable: logs, JSON and recorded spans leave it out.
  Object.defineProperty(branch, "databaseUrl", {
    get(): string {
      item.dbBranchAccessed = true
      return databaseUrl
    },
  })
  return Object.freeze(branch as ReplayBranch)
}

export function expiredLeaseError({ originalTraceId }: ReplayItem): Error {
  return new DbBranchReplayError(
    "The item outlasted the lease of its database branch. Raise BITFAB_BRANCH_LEASE_SECONDS on the server.",
    { code: "lease_expired", originalTraceId },
  )
}
