import { CompiledQuery } from "kysely"
import { chunks } from "./chunks"
import type { Database, Tables } from "./database"
import { isPostgres } from "./dialect"
import type { OrganizationScope } from "./own-rows"

/** Few enough that SQLite's statement cache soon holds a statement for every count. */
const ROWS_PER_STATEMENT = 32

/** For each form of statement, its text by the number of rows. */
const statements = new Map<string, string[]>()

function placeholders(isNumbered: boolean, rows: number, columns: number): string {
  const row = (_: unknown, at: number): string => {
    const first = at * columns + 1
    return `(${Array.from({ length: columns }, (_, n) => (isNumbered ? `$${first + n}` : "?"))})`
  }
  return Array.from({ length: rows }, row).join()
}

/**
 * Inserts rows of one shape, with `ending` as the rest of the statement, and gives what that
 * returns. It skips the query builder, which takes about as long over a row as SQLite does.
 * Call it in a transaction, which alone undoes the rows before one that fails.
 */
export async function insertRows<Table extends keyof Tables, Returned = never>(
  db: Database,
  table: Table,
  rows: readonly Tables[Table][],
  ending = "",
): Promise<Returned[]> {
  const columns = Object.keys(rows[0] ?? {}) as (keyof Tables[Table] & string)[]
  // To undo just one statement, SQLite would first copy every page that it touches.
  const verb = isPostgres(db) ? "insert" : "insert or fail"
  const start = `${verb} into "${table}" (${columns.map((name) => `"${name}"`)})`
  const texts = statements.get(start + ending) ?? []
  statements.set(start + ending, texts)
  const returned: Returned[] = []
  for (const chunk of chunks(rows, ROWS_PER_STATEMENT)) {
    const text =
      texts[chunk.length] ??
      `${start} values ${placeholders(isPostgres(db), chunk.length, columns.length)} ${ending}`
    texts[chunk.length] = text
    const parameters: unknown[] = []
    for (const row of chunk) for (const name of columns) parameters.push(row[name] ?? null)
    returned.push(...(await db.executeQuery<Returned>(CompiledQuery.raw(text, parameters))).rows)
  }
  return returned
}

/** Inserts rows of one shape. One whose `key` is taken replaces the stored row, if `when` holds. */
export async function upsertRows<Table extends keyof Tables>(
  { db, organizationId }: OrganizationScope,
  table: Table,
  rows: readonly Partial<Tables[Table]>[],
  key: (keyof Tables[Table] & string)[],
  when = "true",
): Promise<void> {
  const owned = rows.map((row) => ({ ...row, organizationId }) as Tables[Table])
  const replaced = Object.keys(owned[0] ?? {})
    .filter((name) => name !== "organizationId" && !(key as string[]).includes(name))
    .map((name) => `"${name}" = excluded."${name}"`)
  const target = ["organizationId", ...key].map((name) => `"${name}"`)
  await insertRows(
    db,
    table,
    owned,
    `on conflict (${target}) do update set ${replaced} where ${when}`,
  )
}
