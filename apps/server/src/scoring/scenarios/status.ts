import type { ScenarioQueue, ScenarioStatus } from "@bitfab/api/contract"
import { type ExpressionBuilder, type ExpressionWrapper, sql } from "kysely"
import type { Tables } from "../../base/db/database"

const NEEDS_LABEL: ScenarioStatus[] = ["needs_label", "updated"]
const NEEDS_REVIEW: ScenarioStatus[] = [
  "drafting",
  "drafting_failed",
  "no_assertions",
  "needs_review",
]

export const QUEUE_STATUSES: Record<ScenarioQueue, ScenarioStatus[]> = {
  inbox: [...NEEDS_LABEL, ...NEEDS_REVIEW],
  needs_label: NEEDS_LABEL,
  needs_review: NEEDS_REVIEW,
  needs_updating: ["needs_updating"],
  done: ["done"],
}

/** Derived on reading, so approving an assertion moves its scenario along with no write here. */
export function statusOf(
  eb: ExpressionBuilder<Tables, "scenarios">,
): ExpressionWrapper<Tables, "scenarios", ScenarioStatus> {
  const is = (status: ScenarioStatus) => sql.lit(status)
  const hasAssertion = (state: "pending" | "approved") =>
    eb.exists(
      eb
        .selectFrom("assertions")
        .select("assertions.id")
        .whereRef("assertions.organizationId", "=", "scenarios.organizationId")
        .whereRef("assertions.traceId", "=", "scenarios.traceId")
        .where("assertions.approvalState", "=", state)
        .where("assertions.archivedAt", "is", null),
    )
  return (
    eb
      .case()
      .when("needsUpdatingResolution", "is not", null)
      .then(is("updated"))
      .when("needsUpdatingNote", "is not", null)
      .then(is("needs_updating"))
      .when("draftId", "is not", null)
      .then(is("drafting"))
      .when(hasAssertion("pending"))
      .then(is("needs_review"))
      // One made from a trace is there to be read, whatever was approved on that trace before.
      .when(eb.and([eb("extractor", "=", "root input"), eb("reviewedAt", "is", null)]))
      .then(is("needs_label"))
      .when(hasAssertion("approved"))
      .then(is("done"))
      .when("draftError", "is not", null)
      .then(is("drafting_failed"))
      .when("reviewedAt", "is", null)
      .then(is("needs_label"))
      .when("verdict", "=", 1)
      .then(is("done"))
      .else(is("no_assertions"))
      .end()
  )
}
