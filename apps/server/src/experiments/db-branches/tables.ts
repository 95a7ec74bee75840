import type { Timestamp } from "../../base/db/columns"

/** A branch that exists or is being made. The row goes once the branch has. It is never exported. */
export interface LeaseRow {
  organizationId: string
  id: string
  experimentId: string
  /** The original trace. */
  traceId: string
  /** The provider's id for the branch, once it is ready. */
  branchId: string | null
  /** Ending a lease early moves this forward. */
  expiresAt: Timestamp
}

export interface DbBranchTables {
  dbBranchLeases: LeaseRow
}
