import type { Justification, VerdictConfidence } from "@bitfab/api/contract"
import { toJson } from "../../base/db/columns"
import type { AssertionRow, VerdictRow } from "../../base/db/tables/assertions"
import type { NewVerdict } from "./queries"
import type { VerdictValue } from "./rules"

/** The verdict of a check or the judge on one criterion and one trace. */
export interface Judgement {
  outcome: VerdictValue
  skipReason?: VerdictRow["skipReason"]
  annotation: string
  /** What a check saw, as a clause, without what it expected. */
  found?: string
  evidence?: Justification
  confidence?: VerdictConfidence
  judgeModel?: string
  /** It passed only because the check's `when` does not hold. */
  isNotApplicable?: true
}

export function serverVerdict(
  traceId: string,
  { id, revision }: Pick<AssertionRow, "id" | "revision">,
  { outcome, skipReason = null, annotation, evidence, confidence, judgeModel }: Judgement,
): NewVerdict {
  return {
    traceId,
    assertionId: id,
    revision,
    source: "agent",
    writtenBy: "server",
    outcome,
    skipReason,
    annotation,
    evidence: evidence?.length ? toJson(evidence) : null,
    confidence: confidence ?? null,
    judgeModel: judgeModel ?? null,
  }
}
