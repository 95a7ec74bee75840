import type { StoredTraceAssertion } from "@bitfab/api/contract"
import { membersById } from "../../access/organizations/members"
import { fromJson } from "../../base/db/columns"
import type { AssertionRow } from "../../base/db/tables/assertions"
import type { Scope } from "../../base/scope"
import { categoriesById } from "../categories/queries"
import { assertionVersion } from "./assertion-version"
import { earlierDecisionsOf } from "./decisions"
import { rewriteOf } from "./rewrite-status"

/** Reads the organization's categories and members once, to present any number of rows. */
export async function assertionPresenter(
  scope: Scope,
): Promise<(row: AssertionRow) => StoredTraceAssertion> {
  const categories = await categoriesById(scope)
  const members = await membersById(scope)
  return (row) => ({
    id: row.id,
    traceId: row.traceId,
    assertion: row.assertion,
    passCriteria: row.passCriteria,
    failCriteria: row.failCriteria,
    humanNote: row.humanNote,
    category_id: row.categoryId,
    category: categories.get(row.categoryId ?? "") ?? null,
    targetOnEvaluatedTrace: fromJson(row.target),
    check: fromJson(row.check),
    justification: fromJson(row.justification),
    categoryJustification: fromJson(row.categoryJustification),
    source: row.source,
    assignee: members.get(row.assigneeId ?? "") ?? null,
    approvalState: row.approvalState,
    approvedBy: members.get(row.approvedById ?? "") ?? null,
    approvedAt: row.approvedAt,
    earlierDecisions: earlierDecisionsOf(row)
      .filter(({ approvalState }) => approvalState !== "pending")
      .map(({ approvalState, approvedById, approvedAt }) => {
        return { approvalState, by: members.get(approvedById ?? "") ?? null, at: approvedAt }
      }),
    version: assertionVersion(row),
    rewrite: rewriteOf(row),
    createdAt: row.createdAt,
    updatedAt: row.updatedAt,
  })
}
