import { chunks } from "../../base/db/chunks"
import { isOneOf, lockRows } from "../../base/db/dialect"
import type { AssertionRow } from "../../base/db/tables/assertions"
import { HttpError } from "../../base/http/errors"
import type { Scope } from "../../base/scope"
import { originalIdsOf } from "./lineage"

/** The assertions that apply to each known trace, oldest first. Archived ones are left out. */
export async function assertionsOf(
  scope: Scope,
  traceIds: readonly string[],
): Promise<Map<string, AssertionRow[]>> {
  const { db, organizationId } = scope
  const originalIds = await originalIdsOf(scope, traceIds)
  const byOriginal = new Map([...originalIds.values()].map((id) => [id, [] as AssertionRow[]]))
  const rows = await db
    .selectFrom("assertions")
    .selectAll()
    .where("organizationId", "=", organizationId)
    .where(isOneOf(db, "traceId", [...byOriginal.keys()]))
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
  { db, organizationId }: Scope,
  ids: readonly string[],
): Promise<Map<string, AssertionRow>> {
  const query = db
    .selectFrom("assertions")
    .selectAll()
    .where("organizationId", "=", organizationId)
    .where(isOneOf(db, "id", ids))
    .where("archivedAt", "is", null)
    .orderBy("id")
  const rows = await (db.isTransaction ? lockRows(db, query) : query).execute()
  return new Map(rows.map((row) => [row.id, row]))
}

/** Stores whole rows, new or changed. Those that exist must have been read in this transaction. */
export async function putAssertions({ db }: Scope, rows: AssertionRow[]): Promise<void> {
  const columns = Object.keys(rows[0] ?? {}) as (keyof AssertionRow)[]
  for (const chunk of chunks(rows)) {
    await db
      .insertInto("assertions")
      .values(chunk)
      .onConflict((conflict) =>
        conflict
          .columns(["organizationId", "id"])
          .doUpdateSet(({ ref }) =>
            Object.fromEntries(columns.map((column) => [column, ref(`excluded.${column}`)])),
          ),
      )
      .execute()
  }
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
