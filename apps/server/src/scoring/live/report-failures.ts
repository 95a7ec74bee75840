import { now } from "../../base/db/columns"
import { updateOwn } from "../../base/db/own-rows"
import { groupBy } from "../../base/lib/group-by"
import type { Scope } from "../../base/scope"
import { IS_FAILED } from "../graders/failures"
import { getGraderRow } from "../graders/queries"
import type { Evaluation } from "../graders/queue-grading"
import { addToOutbox } from "../webhook/outbox"
import { addFailures } from "./failure-dataset"

/**
 * Hands those of the stored verdicts that are failures to the dataset and the webhook, once each.
 * Call it in the transaction that stored them, with one wording of each grader.
 */
export async function reportFailures(scope: Scope, verdicts: Evaluation[]): Promise<void> {
  for (const [graderId, own] of groupBy(verdicts, (verdict) => verdict.graderId)) {
    const match = { graderId, revision: own[0]?.revision, traceId: own.map((each) => each.traceId) }
    const failures = await updateOwn(scope, "graderVerdicts", match)
      .set({ reportedAt: now() })
      .where(IS_FAILED)
      .where("reportedAt", "is", null)
      .returning("traceId")
      .execute()
    if (failures.length === 0) continue
    const traceIds = failures.map((failure) => failure.traceId)
    await addFailures(scope, await getGraderRow(scope, graderId), traceIds)
    await addToOutbox(scope, graderId, traceIds)
  }
}
