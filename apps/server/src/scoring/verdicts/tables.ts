import type {
  ApprovalState,
  AssertionGenerationStatus,
  TraceAssertionSource,
  VerdictConfidence,
  VerdictSource,
} from "@bitfab/api/contract"
import type { JsonText, Timestamp } from "../../base/db/columns"

interface CategoryRow {
  organizationId: string
  id: string
  title: string
  description: string
  createdAt: Timestamp
  updatedAt: Timestamp
}

export interface AssertionRow {
  organizationId: string
  id: string
  /** Always an original, never a replay. */
  traceId: string
  /** From 1. It rises whenever the wording, criteria, target or check changes. */
  revision: number
  assertion: string
  passCriteria: string | null
  failCriteria: string | null
  target: JsonText | null
  check: JsonText | null
  humanNote: string | null
  categoryId: string | null
  justification: JsonText | null
  categoryJustification: JsonText | null
  source: TraceAssertionSource
  assigneeId: string | null
  approvalState: ApprovalState
  approvedById: string | null
  approvedAt: Timestamp | null
  /** The latest guided rewrite, and the time of the save that asked for it. */
  rewrite: JsonText | null
  rewriteStartedAt: Timestamp | null
  archivedAt: Timestamp | null
  createdAt: Timestamp
  updatedAt: Timestamp
}

/** A trace's latest generation of drafts. */
export interface AssertionGenerationRow {
  organizationId: string
  traceId: string
  status: AssertionGenerationStatus
  error: string | null
  /** The drafts of the latest generation that completed. */
  assertionIds: JsonText
  startedAt: Timestamp
  finishedAt: Timestamp | null
}

/** One row per trace, assertion, revision and source. A human's outranks the agent's. */
export interface VerdictRow {
  organizationId: string
  /** The trace that was judged: the assertion's own, or a replay of it. */
  traceId: string
  assertionId: string
  /** The assertion's revision when it was judged. Only verdicts of one revision compare. */
  revision: number
  source: VerdictSource
  /** "error" is the judge's own failure, which is no verdict. */
  outcome: "pass" | "fail" | "abstained" | "skipped" | "error"
  /** The server never replaces what a caller wrote. */
  writtenBy: "caller" | "server"
  annotation: string | null
  evidence: JsonText | null
  confidence: VerdictConfidence | null
  updatedAt: Timestamp
}

export interface ScoringTables {
  categories: CategoryRow
  assertions: AssertionRow
  assertionGenerations: AssertionGenerationRow
  verdicts: VerdictRow
}
