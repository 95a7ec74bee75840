import type { Grader, GraderPage, ParsedInput } from "@bitfab/api/contract"
import { isOneOf } from "../../base/db/dialect"
import type { GraderRow } from "../../base/db/tables/graders"
import { notFound } from "../../base/http/errors"
import { readCursor, toPage } from "../../base/http/paging"
import type { Scope } from "../../base/scope"

export function toGrader({ organizationId: _organizationId, ...row }: GraderRow): Grader {
  return { ...row, external: row.external === 1 }
}

export function isAttachable(grader: GraderRow | undefined, traceFunctionKey: string): boolean {
  return grader?.status === "active" && grader.traceFunctionKey === traceFunctionKey
}

/** Whether the server's judge runs it. */
export function isRunnable(grader: Pick<GraderRow, "status" | "external">): boolean {
  return grader.status === "active" && !grader.external
}

export async function gradersById(
  { db, organizationId }: Scope,
  ids: readonly string[],
): Promise<Map<string, GraderRow>> {
  const rows = await db
    .selectFrom("graders")
    .selectAll()
    .where("organizationId", "=", organizationId)
    .where(isOneOf(db, "id", ids))
    .execute()
  return new Map(rows.map((row) => [row.id, row]))
}

export async function getGraderRow(scope: Scope, id: string): Promise<GraderRow> {
  const grader = (await gradersById(scope, [id])).get(id)
  if (!grader) throw notFound("Grader", id)
  return grader
}

export function gradersNamed(
  { db, organizationId }: Scope,
  traceFunctionKey: string,
  names: readonly string[],
): Promise<GraderRow[]> {
  return db
    .selectFrom("graders")
    .selectAll()
    .where("organizationId", "=", organizationId)
    .where("traceFunctionKey", "=", traceFunctionKey)
    .where(isOneOf(db, "name", names))
    .execute()
}

export async function listGraders(
  { db, organizationId }: Scope,
  { traceFunctionKey, includeArchived, searchQuery, limit, cursor }: ParsedInput<"GET /graders">,
): Promise<GraderPage> {
  let query = db.selectFrom("graders").where("organizationId", "=", organizationId)
  if (traceFunctionKey) query = query.where("traceFunctionKey", "=", traceFunctionKey)
  if (!includeArchived) query = query.where("status", "=", "active")
  const after = readCursor(cursor, "string")
  if (after) query = query.where("id", "<", after[0])
  if (searchQuery) {
    // Matched here, because SQLite folds the case of ASCII letters only.
    const wanted = searchQuery.toLowerCase()
    const names = await query.select(["id", "name"]).execute()
    const matches = names.filter(({ name }) => name.toLowerCase().includes(wanted))
    query = query.where(
      isOneOf(
        db,
        "id",
        matches.map(({ id }) => id),
      ),
    )
  }
  const found = await query
    .selectAll()
    .orderBy("id", "desc")
    .limit(limit + 1)
    .execute()
  const { rows, ...page } = toPage(found, limit, (row) => [row.id])
  return { graders: rows.map(toGrader), ...page }
}
