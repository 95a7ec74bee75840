import type { Flag, JsonText, Timestamp } from "../../base/db/columns"

export interface ScenarioRow {
  organizationId: string
  id: string
  /** The trace it was built from. A trace has at most one scenario. */
  traceId: string
  traceFunctionKey: string
  extractor: "caller" | "root input" | "none"
  name: string
  description: string
  trigger: JsonText
  data: JsonText
  actualOutcome: JsonText | null
  /** Resolved on reading, so a deleted category simply drops out. */
  categoryIds: JsonText
  records: JsonText
  sources: JsonText | null
  verdict: Flag | null
  note: string | null
  reviewedAt: Timestamp | null
  needsUpdatingNote: string | null
  needsUpdatingResolution: string | null
  /** Set while assertions are being drafted. A job whose id is no longer here was superseded. */
  draftId: string | null
  draftAssertionIds: JsonText
  draftError: string | null
  createdAt: Timestamp
  updatedAt: Timestamp
}

export interface ScenarioTables {
  scenarios: ScenarioRow
}
