import type { DbBranchLease, DbBranchSettings, HttpClient } from "@bitfab/api"
import { errorMessage } from "@bitfab/core"
import { getRunAttachment } from "@bitfab/core/integration"
import { DbBranchReplayError } from "./errors"
import { warn } from "./output/warn"
import type { ReplayItem } from "./types/results"

/** A copy of the app's database as it was when the original ran. Its writes are thrown away. */
export interface ReplayBranch extends Readonly<DbBranchLease> {
  /** The original trace. */
  readonly traceId: string
}

/** What a replay item attaches to its run. */
export interface ItemAttachment {
  replayBranch: ReplayBranch | undefined
}

export interface LeasedBranch {
  branch: ReplayBranch
  /** The `db_snapshot_usage` of the replay's trace, as things stand. */
  usage(): object
  /** Once the lease has run out, the error for an item that was still using it. */
  expiry(): Error | undefined
  release(): Promise<void>
}

const LEASE_TIMEOUT_MS = 300_000

/** The database branch of the replay item that is running; null anywhere else. */
export function getCurrentReplayBranch(): ReplayBranch | null {
  return (getRunAttachment() as Partial<ItemAttachment> | undefined)?.replayBranch ?? null
}

function toBranch({ databaseUrl, ...lease }: DbBranchLease, item: ReplayItem): ReplayBranch {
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

async function release(http: HttpClient, neonBranchId: string): Promise<void> {
  try {
    await http.request("POST /replay/releaseDbBranchLease", { neonBranchId }, { retries: 2 })
  } catch (error) {
    warn(`Database branch ${neonBranchId} is held until its lease expires: ${errorMessage(error)}`)
  }
}

function expiryError(originalTraceId: string): Error {
  return new DbBranchReplayError(
    "The item outlasted the lease of its database branch. Raise BITFAB_BRANCH_LEASE_SECONDS on the server.",
    { code: "lease_expired", originalTraceId },
  )
}

/** Leases a branch for the item and notes its timings there. Without a branch, it throws. */
export async function leaseBranch(
  http: HttpClient,
  item: ReplayItem,
  request: { experimentId: string; dbBranchSettings: DbBranchSettings | undefined },
): Promise<LeasedBranch> {
  const { originalTraceId, attempt } = item
  const failure = (code: string, reason: string, options?: ErrorOptions): Error =>
    new DbBranchReplayError(`The item did not run, as it has no database branch: ${reason}`, {
      ...options,
      code,
      originalTraceId,
    })
  const { lease, leaseError, timings } = await http
    .request(
      "POST /replay/resolveDbBranchLease",
      { ...request, traceId: originalTraceId, attempt },
      { timeoutMs: LEASE_TIMEOUT_MS },
    )
    .catch((cause: unknown) => {
      throw failure("lease_request_failed", errorMessage(cause), { cause })
    })
  item.dbBranchTimings = timings
  if (!lease) {
    const reason = "its trace names no moment to restore. Record it again, or drop dbBranch."
    throw failure(leaseError?.code ?? "no_snapshot_ref", leaseError?.message ?? reason)
  }
  item.dbBranchAccessed = false
  // By the server's clock where it tells the time, since this machine's may differ.
  const grantedMs = timings ? Date.parse(timings.startedAt) + timings.totalMs : Date.now()
  const endMs = performance.now() + Date.parse(lease.expiresAt) - grantedMs
  return {
    branch: toBranch(lease, item),
    usage: () => ({
      neon_branch_id: lease.neonBranchId,
      accessed: item.dbBranchAccessed,
      snapshot_timestamp: lease.snapshotTimestamp,
      region: lease.region,
      timings: timings ?? undefined,
      original_trace_id: originalTraceId,
      source_trace_id: originalTraceId,
    }),
    expiry: () => (performance.now() < endMs ? undefined : expiryError(originalTraceId)),
    release: () => release(http, lease.neonBranchId),
  }
}
