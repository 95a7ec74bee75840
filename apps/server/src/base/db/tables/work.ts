import type { JsonText, Timestamp } from "../columns"

/** Work that is waiting or running. A finished job is deleted. */
export interface JobRow {
  organizationId: string
  id: string
  kind: string
  payload: JsonText
  /** The trace being worked on, if any. */
  traceId: string | null
  experimentId: string | null
  /** How many times it has been claimed. */
  attempts: number
  /** When it may next be claimed. Claiming moves this to the end of the lease. */
  runAt: Timestamp
  /** Names the latest claim. Only its holder can finish the job. */
  leaseId: string | null
}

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

/** How many production traces a model grader has sampled on one UTC day, its latest. */
export interface LiveUsageRow {
  organizationId: string
  graderId: string
  day: string
  sampled: number
}

/** A live failure that the webhook has yet to accept. */
export interface OutboxRow {
  organizationId: string
  id: string
  traceId: string
  graderId: string
  failedAt: Timestamp
  /** Set before the first try, so that every retry is the same message. */
  messageId: string | null
}
