import type {
  ArchiveAssertionsParams,
  ReviewAssertionsParams,
  StoredTraceAssertion,
} from "@bitfab/api/contract"
import { now } from "../../base/db/columns"
import type { AssertionRow } from "../../base/db/tables/assertions"
import { distinct } from "../../base/lib/id-lists"
import { type Caller, inTransaction, type Scope } from "../../base/scope"
import { queueBaselines } from "../verdicts/queue-judging"
import { UNREVIEWED } from "./edit-assertion"
import { requireOriginals } from "./lineage"
import { assertionPresenter } from "./present"
import { assertionOn, assertionsById, isApproved, putAssertions } from "./queries"

/** Changes some of an original's assertions. One id that is not its own fails them all. */
async function changeAssertions(
  scope: Scope,
  { traceId, assertionIds }: ArchiveAssertionsParams,
  change: (row: AssertionRow) => AssertionRow,
): Promise<AssertionRow[]> {
  await requireOriginals(scope, [traceId])
  const stored = await assertionsById(scope, assertionIds)
  const rows = distinct(assertionIds).map((id) => change(assertionOn(traceId, id, stored)))
  await putAssertions(scope, rows)
  return rows
}

export function reviewAssertions(
  caller: Caller,
  params: ReviewAssertionsParams,
): Promise<StoredTraceAssertion[]> {
  const { traceId, approvalState } = params
  const updatedAt = now()
  const decision =
    approvalState === "pending"
      ? UNREVIEWED
      : { approvalState, approvedById: caller.memberId, approvedAt: updatedAt }
  return inTransaction(caller, async (caller) => {
    const rows = await changeAssertions(caller, params, (row) =>
      row.approvalState === approvalState ? row : { ...row, ...decision, updatedAt },
    )
    await queueBaselines(caller, traceId, rows.filter(isApproved))
    return rows.map(await assertionPresenter(caller))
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
