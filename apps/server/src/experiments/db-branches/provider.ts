import type { DbBranchLease, DbBranchSettings } from "@bitfab/api/contract"
import type { Timestamp } from "../../base/db/columns"
import type { Stopwatch } from "./stopwatch"

export interface BranchRequest {
  leaseId: string
  /** The moment to restore, in UTC with six decimals, so that two compare as text. */
  instant: Timestamp
  /** The latest that the lease can end. */
  expiresAt: Timestamp
  settings: DbBranchSettings
  stopwatch: Stopwatch
  signal: AbortSignal
}

export interface Branch
  extends Pick<DbBranchLease, "neonBranchId" | "databaseUrl" | "providerConsoleUrl" | "region"> {
  /** Where the caller's warm-up SQL runs, if it must have fewer rights than `databaseUrl` gives. */
  warmupUrl?: string
}

export interface BranchProvider {
  /** Its branches are child processes of this server, and end with it. */
  isLocal: boolean
  create(request: BranchRequest): Promise<Branch>
  /** Removes whatever `create` made for a lease, even in part. Succeeds when nothing is left. */
  destroy(leaseId: string): Promise<void>
}

type LeaseErrorCode =
  | "provider_not_configured"
  | "seeded_trace"
  | "imported_trace"
  | "no_snapshot_ref"
  | "snapshot_too_old"
  | "snapshot_too_new"
  | "branch_limit_reached"
  | "branch_create_failed"
  | "warmup_failed"

/** Why an item gets no branch. The message is meant for the caller. */
export class LeaseError extends Error {
  constructor(
    readonly code: LeaseErrorCode,
    message: string,
  ) {
    super(message)
  }
}
