import type { DbBranchLease, HttpClient } from "@bitfab/api"
import { errorMessage } from "@bitfab/core"
import { realDateMs } from "@bitfab/core/integration"
import { DbBranchReplayError } from "../errors"
import type { ItemJob } from "../item/item-runner"
import { warn } from "../output/warn"
import type { ReplayItem } from "../types/results"
import type { ReplayPlan } from "./plan"

const LEASE_TIMEOUT_MS = 300_000

interface HeldBranch {
  lease: DbBranchLease
  /** By `performance.now()`. */
  expiresAtMs: number
}

async function releaseBranch(http: HttpClient, { neonBranchId }: DbBranchLease): Promise<void> {
  try {
    await http.request("POST /replay/releaseDbBranchLease", { neonBranchId }, { retries: 2 })
  } catch (error) {
    warn(`Database branch ${neonBranchId} is held until its lease expires: ${errorMessage(error)}`)
  }
}

async function leaseBranch(
  http: HttpClient,
  item: ReplayItem,
  { experiment, dbBranch }: ReplayPlan,
): Promise<HeldBranch | undefined> {
  if (!experiment || !dbBranch) return undefined
  const request = { experimentId: experiment.experimentId, dbBranchSettings: dbBranch }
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
  // By the server's clock where it tells the time, since this machine's may differ.
  const grantedMs = timings ? Date.parse(timings.startedAt) + timings.totalMs : realDateMs()
  return { lease, expiresAtMs: performance.now() + Date.parse(lease.expiresAt) - grantedMs }
}

function branchUsage(lease: DbBranchLease, item: ReplayItem): object {
  return {
    neon_branch_id: lease.neonBranchId,
    accessed: item.dbBranchAccessed,
    snapshot_timestamp: lease.snapshotTimestamp,
    region: lease.region,
    timings: item.dbBranchTimings ?? undefined,
    original_trace_id: item.originalTraceId,
    source_trace_id: item.originalTraceId,
  }
}

/** Holds one branch, for an item or for all the turns of a conversation. */
export class BranchHolder {
  #held: HeldBranch | undefined

  constructor(
    readonly http: HttpClient,
    readonly plan: ReplayPlan,
  ) {}

  /** Undefined if the plan has no branches. The first item decides the moment. Throws if it gets none. */
  async leaseFor(item: ReplayItem): Promise<ItemJob["branch"]> {
    this.#held ??= await leaseBranch(this.http, item, this.plan)
    if (!this.#held) return undefined
    item.dbBranchAccessed = false
    return { lease: this.#held.lease, expiresInMs: this.#held.expiresAtMs - performance.now() }
  }

  /** The `db_snapshot_usage` of the item's trace. */
  usageBy(item: ReplayItem): object | undefined {
    return this.#held && branchUsage(this.#held.lease, item)
  }

  async release(): Promise<void> {
    if (this.#held) await releaseBranch(this.http, this.#held.lease)
  }
}
