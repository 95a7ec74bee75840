import type {
  ArchiveAssertionsParams,
  ReviewAssertionsParams,
  StoredTraceAssertion,
  UndoReviewParams,
} from "@bitfab/api/contract"
import { now } from "../../base/db/columns"
import type { AssertionRow } from "../../base/db/tables/assertions"
import { groupBy } from "../../base/lib/group-by"
import { distinct } from "../../base/lib/id-lists"
import { type Caller, inTransaction, type Scope } from "../../base/scope"
import { categoryRows } from "../categories/queries"
import { queueBaselines } from "../verdicts/queue-judging"
import { requireUnchanged } from "./assertion-version"
import { replaceDecision, UNREVIEWED, undoLastChange } from "./decisions"
import { requireOriginals } from "./lineage"
import { assertionPresenter } from "./present"
import { assertionOn, assertionsById, isApproved, putAssertions, unknownAssertion } from "./queries"

type Selection = Omit<ReviewAssertionsParams, "approvalState">

/** Changes all of these assertions or none. With a `traceId`, each must be that original's own. */
async function changeAssertions(
  scope: Scope,
  { traceId, assertionIds, expectedVersions }: Selection,
  change: (row: AssertionRow) => AssertionRow,
): Promise<AssertionRow[]> {
  if (traceId) await requireOriginals(scope, [traceId])
  const stored = await assertionsById(scope, assertionIds)
  const selected = distinct(assertionIds).map((id) => {
    const row = traceId ? assertionOn(traceId, id, stored) : stored.get(id)
    if (!row) throw unknownAssertion(id)
    return { row, expectedVersion: expectedVersions?.[id] }
  })
  await requireUnchanged(scope, selected)
  const rows = selected.map(({ row }) => change(row))
  await putAssertions(scope, rows)
  return rows
}

/** Has those that end up approved judged on their own traces. */
async function decide(
  scope: Scope,
  selection: Selection,
  change: (row: AssertionRow) => AssertionRow,
): Promise<StoredTraceAssertion[]> {
  const rows = await changeAssertions(scope, selection, change)
  for (const [traceId, approved] of groupBy(rows.filter(isApproved), (row) => row.traceId)) {
    await queueBaselines(scope, traceId, approved)
  }
  return rows.map(await assertionPresenter(scope))
}

export function reviewAssertions(
  caller: Caller,
  { approvalState, ...selection }: ReviewAssertionsParams,
): Promise<StoredTraceAssertion[]> {
  const change = { memberId: caller.memberId, at: now() }
  const decision =
    approvalState === "pending"
      ? UNREVIEWED
      : { approvalState, approvedById: change.memberId, approvedAt: change.at }
  return inTransaction(caller, (scope) =>
    decide(scope, selection, (row) =>
      row.approvalState === approvalState
        ? row
        : { ...row, ...replaceDecision(row, decision, change) },
    ),
  )
}

export function undoReview(
  caller: Caller,
  selection: UndoReviewParams,
): Promise<StoredTraceAssertion[]> {
  const change = { memberId: caller.memberId, at: now() }
  return inTransaction(caller, async (scope) => {
    const categories = new Map((await categoryRows(scope)).map((row) => [row.id, row]))
    return decide(scope, selection, (row) => undoLastChange(row, change, categories))
  })
}

export function archiveAssertions(
  scope: Scope,
  params: ArchiveAssertionsParams,
): Promise<string[]> {
  const archivedAt = now()
  return inTransaction(scope, async (scope) => {
    const rows = await changeAssertions(scope, params, (row) => ({ ...row, archivedAt }))
    return rows.map((row) => row.id)
  })
}
