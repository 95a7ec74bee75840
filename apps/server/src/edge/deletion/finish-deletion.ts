import { sql } from "kysely"
import { type BackgroundTask, repeat } from "../../base/background"
import type { Database } from "../../base/db/database"
import { isPostgres } from "../../base/db/dialect"
import { deleteOwn } from "../../base/db/own-rows"
import type { Scope, Services } from "../../base/scope"
import { CONTENT_ERASED } from "../../traces/delete-traces"

const EMPTYING_INTERVAL_MS = 1000
const TABLES_WITH_FUNCTION_KEYS = [
  "traces",
  "datasets",
  "graders",
  "experiments",
  "scenarios",
] as const

/** The databases whose log may still hold erased text. */
const unemptied = new WeakSet<Database>()

/** An imported trace's function is named after its root span, whose name may hold anything. */
async function deleteUnusedFunctions(scope: Scope): Promise<void> {
  const isUnused = TABLES_WITH_FUNCTION_KEYS.map(
    (table) => sql<boolean>`not exists (select 1 from ${sql.table(table)}
      where "organizationId" = ${scope.organizationId} and "traceFunctionKey" = "traceFunctions".key)`,
  )
  await deleteOwn(scope, "traceFunctions")
    .where(({ and }) => and(isUnused))
    .execute()
}

/** SQLite zeroes what is deleted, but its write-ahead log keeps the pages as they were before. */
async function emptyWriteAheadLog(db: Database): Promise<void> {
  unemptied.add(db)
  await db.connection().execute(async (connection) => {
    const { rows } = await sql<{ timeout: number }>`pragma busy_timeout`.execute(connection)
    // Waiting for a read, such as a search or a backup, would hold up every request.
    await sql`pragma busy_timeout = 0`.execute(connection)
    try {
      const result = await sql<{ busy: number }>`pragma wal_checkpoint(truncate)`.execute(
        connection,
      )
      if (result.rows[0]?.busy === 0) unemptied.delete(db)
    } finally {
      await sql`pragma busy_timeout = ${sql.lit(rows[0]?.timeout)}`.execute(connection)
    }
  })
}

/** Removes what deleted traces leave behind. Call it once, after their transactions. */
export async function finishDeletion(scope: Scope): Promise<void> {
  await deleteUnusedFunctions(scope)
  if (!isPostgres(scope.db)) await emptyWriteAheadLog(scope.db)
}

/**
 * Empties the log after the erasures that no request waits for, such as a dropped trace's, and once
 * a read that kept `finishDeletion` from doing so has ended.
 */
export function startEmptyingLog({ db, events }: Services): BackgroundTask[] {
  if (isPostgres(db)) return []
  // The last server may have been killed before it had emptied the log.
  unemptied.add(db)
  events.addEventListener(CONTENT_ERASED, () => unemptied.add(db))
  const task = repeat("emptying the write-ahead log", EMPTYING_INTERVAL_MS, async () => {
    if (unemptied.has(db)) await emptyWriteAheadLog(db)
  })
  return [task]
}
