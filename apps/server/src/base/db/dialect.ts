import { type Expression, type Kysely, PostgresAdapter, type SqlBool, sql } from "kysely"

/** Starts a SQLite statement that changes one of FTS5's own tables, which is otherwise refused. */
export const WRITES_SHADOW_TABLE = "/* shadow table */"

export function isPostgres<Tables>(db: Kysely<Tables>): boolean {
  return db.getExecutor().adapter instanceof PostgresAdapter
}

/** `column in (values)` as one parameter, so the list may be empty or of any length. */
export function isOneOf<Tables>(
  db: Kysely<Tables>,
  column: string,
  values: readonly string[],
): Expression<SqlBool> {
  return isPostgres(db)
    ? sql`${sql.ref(column)} = any(${values})`
    : sql`${sql.ref(column)} in (select value from json_each(${JSON.stringify(values)}))`
}

/** `(first, second) in (pairs)` as one parameter. */
export function isOneOfPairs<Tables>(
  db: Kysely<Tables>,
  columns: [string, string],
  pairs: (string | null)[][],
): Expression<SqlBool> {
  const json = JSON.stringify(pairs)
  const rows = isPostgres(db) ? sql`json_array_elements(${json}::json)` : sql`json_each(${json})`
  return sql`(${sql.join(columns.map(sql.ref))}) in (select value ->> 0, value ->> 1 from ${rows})`
}

/** In a transaction, locks the selected rows until it ends. SQLite runs one at a time anyway. */
export function lockRows<Tables, Query extends { forUpdate(): Query }>(
  db: Kysely<Tables>,
  query: Query,
): Query {
  return isPostgres(db) && db.isTransaction ? query.forUpdate() : query
}
