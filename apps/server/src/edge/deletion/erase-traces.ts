import { sql } from "kysely"
import type { Database } from "../../base/db/database"
import { isOneOf, isPostgres } from "../../base/db/dialect"
import { selectOwn, updateOwn } from "../../base/db/own-rows"
import type { Scope } from "../../base/scope"
import { deleteTraceRecords } from "../../traces/delete-traces"

/** Besides spans and search entries, the rows that exist only for the trace in their `traceId`. */
const DEPENDENT_TABLES = [
  "jobs",
  "assertions",
  "assertionGenerations",
  "verdicts",
  "graderVerdicts",
  "scenarios",
  "datasetTraces",
  "experimentBaselines",
] as const

const ERASED_ERROR = "The cause was removed when a trace was deleted."

/** Each replay made from these traces, directly or from another replay, with the trace it repeats. */
export async function replaysOf(
  scope: Scope,
  traceIds: readonly string[],
): Promise<Map<string, string>> {
  const originals = new Map<string, string>()
  for (let generation = traceIds; generation.length > 0; ) {
    const rows = await selectOwn(scope, "traces", { originalTraceId: generation })
      .select(["id", "originalTraceId"])
      .where("originalTraceId", "is not", null)
      .execute()
    const found = rows.filter(({ id }) => !originals.has(id))
    for (const { id, originalTraceId } of found) originals.set(id, originalTraceId as string)
    generation = found.map(({ id }) => id)
  }
  return originals
}

/** A judge's error may quote the trace that it failed on, and a rerun does not say which that was. */
async function eraseRerunErrors(scope: Scope, ids: string[]): Promise<void> {
  const holders = selectOwn(scope, "datasetTraces", { traceId: ids })
    .select("datasetId as subjectId")
    .union(
      selectOwn(scope, "experimentItems", { traceId: ids }).select("experimentId as subjectId"),
    )
  await updateOwn(scope, "graderReruns")
    .set({ error: ERASED_ERROR })
    .where("error", "is not", null)
    .where("subjectId", "in", holders)
    .execute()
}

/** The rows stay, so that an experiment still shows how many attempts it made. */
async function eraseItemText(scope: Scope, ids: string[]): Promise<void> {
  for (const column of ["originalTraceId", "traceId"]) {
    await updateOwn(scope, "experimentItems")
      .set({ error: null, fidelity: null })
      .where(isOneOf(scope.db, column, ids))
      .execute()
  }
}

/** Deletes the traces and everything that may hold their text. Call it in a transaction. */
export async function eraseTraces(scope: Scope, ids: string[]): Promise<void> {
  if (ids.length === 0) return
  const { db, organizationId } = scope
  await deleteTraceRecords(scope, ids)
  await eraseRerunErrors(scope, ids)
  await eraseItemText(scope, ids)
  for (const table of DEPENDENT_TABLES) {
    await db
      .deleteFrom(table)
      .where("organizationId", "=", organizationId)
      .where(isOneOf(db, "traceId", ids))
      .execute()
  }
}

/** SQLite zeroes what is deleted, but its write-ahead log keeps the pages as they were before. */
export async function emptyWriteAheadLog(db: Database): Promise<void> {
  if (isPostgres(db)) return
  await db.connection().execute(async (connection) => {
    const { rows } = await sql<{ timeout: number }>`pragma busy_timeout`.execute(connection)
    // Waiting for another process's read, such as a backup, would hold up every request.
    await sql`pragma busy_timeout = 0`.execute(connection)
    try {
      await sql`pragma wal_checkpoint(truncate)`.execute(connection)
    } finally {
      await sql`pragma busy_timeout = ${sql.lit(rows[0]?.timeout)}`.execute(connection)
    }
  })
}
