import { lockRows } from "../../base/db/dialect"
import { upsertRows } from "../../base/db/insert-rows"
import { selectOwn } from "../../base/db/own-rows"
import type { AssertionRow } from "../../base/db/tables/assertions"
import { HttpError } from "../../base/http/errors"
import type { Scope } from "../../base/scope"
import { originalIdsOf } from "./lineage"
import { keepWordings } from "./wordings"

/** The assertions that apply to each known trace, oldest first. Archived ones are left out. */
export async function assertionsOf(
  scope: Scope,
  traceIds: readonly string[],
): Promise<Map<string, AssertionRow[]>> {
  const originalIds = await originalIdsOf(scope, traceIds)
  const byOriginal = new Map([...originalIds.values()].map((id) => [id, [] as AssertionRow[]]))
  const rows = await selectOwn(scope, "assertions", { traceId: [...byOriginal.keys()] })
    .selectAll()
    .where("archivedAt", "is", null)
    .orderBy("traceId")
    .orderBy("id")
    .execute()
  for (const row of rows) byOriginal.get(row.traceId)?.push(row)
  return new Map([...originalIds].map(([id, originalId]) => [id, byOriginal.get(originalId) ?? []]))
}

export function isApproved(assertion: AssertionRow): boolean {
  return assertion.approvalState === "approved"
}

/** Reads assertions by id, archived ones aside. In a transaction they stay locked until it ends. */
export async function assertionsById(
  scope: Scope,
  ids: readonly string[],
): Promise<Map<string, AssertionRow>> {
  const query = selectOwn(scope, "assertions", { id: ids })
    .selectAll()
    .where("archivedAt", "is", null)
    .orderBy("id")
  const rows = await lockRows(scope.db, query).execute()
  return new Map(rows.map((row) => [row.id, row]))
}

function approvalLostAt(before: AssertionRow | undefined, row: AssertionRow): string | null {
  if (!before || row.approvalState !== "pending" || row.archivedAt) return null
  const wasEdited = before.revision !== row.revision || before.categoryId !== row.categoryId
  return isApproved(before) && wasEdited ? row.updatedAt : row.approvalLostAt
}

/** Stores whole rows, new or changed. Those that exist must have been read in this transaction. */
export async function putAssertions(scope: Scope, edited: AssertionRow[]): Promise<void> {
  const stored = await assertionsById(
    scope,
    edited.map((row) => row.id),
  )
  const rows = edited.map((row) => ({
    ...row,
    approvalLostAt: approvalLostAt(stored.get(row.id), row),
  }))
  await upsertRows(scope, "assertions", rows, ["id"])
  const replaced = (
    isWanted: (before: AssertionRow, row: AssertionRow) => boolean,
  ): AssertionRow[] =>
    rows.flatMap((row) => {
      const before = stored.get(row.id)
      return before && isWanted(before, row) ? before : []
    })
  await keepWordings(
    scope,
    replaced((before, row) => before.revision !== row.revision),
  )
  const assertionIds = replaced(
    (before, row) => before.approvalLostAt !== null || before.categoryId !== row.categoryId,
  ).map((row) => row.id)
  await scope.onScoringChanged(scope, { assertionIds })
}

export function unknownAssertion(id: string): HttpError {
  return new HttpError(404, `There is no assertion ${id}, or it has been archived.`)
}

export function noSuchAssertion(traceId: string, id: string): HttpError {
  return new HttpError(404, `Trace ${traceId} has no assertion ${id}, or it has been archived.`)
}

/** Picks one of a trace's assertions from those read by id, or refuses the id. */
export function assertionOn(
  traceId: string,
  id: string,
  assertions: Map<string, AssertionRow>,
): AssertionRow {
  const assertion = assertions.get(id)
  if (assertion?.traceId === traceId) return assertion
  throw noSuchAssertion(traceId, id)
}
