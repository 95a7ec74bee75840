import type { VerdictConfidence } from "@bitfab/api/contract"
import type { Flag, JsonText, Timestamp } from "../../base/db/columns"

export interface GraderRow {
  organizationId: string
  id: string
  traceFunctionKey: string
  name: string
  evaluationFocus: string | null
  passCriteria: string | null
  failCriteria: string | null
  model: string | null
  external: Flag
  status: "active" | "archived"
  createdAt: Timestamp
  updatedAt: Timestamp
}

export interface GraderVerdictRow {
  organizationId: string
  traceId: string
  graderId: string
  /** Null when the judge failed, with the cause in `reason`. */
  verdict: "pass" | "fail" | null
  reason: string | null
  failureDiagnostic: string | null
  confidence: VerdictConfidence | null
  evaluatedAt: Timestamp
}

/** Its status and progress are read from the jobs that it still has. */
export interface GraderRerunRow {
  organizationId: string
  id: string
  /** The dataset or experiment whose traces are graded. */
  subjectId: string
  /** Sorted, so that two requests for the same graders compare equal. */
  graderIds: JsonText
  /** How many of them the server runs. */
  graderCount: number
  totalTraces: number
  /** The first failure of the judge. */
  error: string | null
  createdAt: Timestamp
  updatedAt: Timestamp
}

export interface GraderTables {
  graders: GraderRow
  graderVerdicts: GraderVerdictRow
  graderReruns: GraderRerunRow
}
