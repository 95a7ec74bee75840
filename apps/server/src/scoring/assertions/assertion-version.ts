import { membersById, nameOf } from "../../access/organizations/members"
import type { AssertionRow } from "../../base/db/tables/assertions"
import { changedSinceRead, isOutdated, versionOf } from "../../base/http/versions"
import { excerpt } from "../../base/lib/text-window"
import type { Scope } from "../../base/scope"

/** The time of the last change stands for the members it names, whose ids differ between servers. */
export function assertionVersion(row: AssertionRow): string {
  return versionOf(row.revision, row.approvalState, row.categoryId, row.humanNote, row.updatedAt)
}

/** Refuses the first of these assertions that no longer has the version that its writer saw. */
export async function requireUnchanged(
  scope: Scope,
  expectations: { row: AssertionRow; expectedVersion: string | undefined }[],
): Promise<void> {
  const { row } =
    expectations.find((each) => isOutdated(each.expectedVersion, assertionVersion(each.row))) ?? {}
  if (!row) return
  const decider = (await membersById(scope)).get(row.approvedById ?? "")
  const state = decider ? `${row.approvalState} by ${nameOf(decider)}` : row.approvalState
  throw changedSinceRead(
    expectations.length > 1 ? "One of these assertions" : "This assertion",
    `It now reads "${excerpt(row.assertion, 1000)}", and is ${state}.`,
  )
}
