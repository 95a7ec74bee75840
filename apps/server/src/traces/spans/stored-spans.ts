// The only module that reads, writes or deletes the `payload` column of spans. Everywhere else a
// payload is the JSON text that arrived, so the way that it is stored can change here alone.

import { type Expression, type SelectQueryBuilder, type SqlBool, sql } from "kysely"
import type { Tables } from "../../base/db/database"
import { isPostgres } from "../../base/db/dialect"
import { insertRows } from "../../base/db/insert-rows"
import { deleteOwn, selectOwn } from "../../base/db/own-rows"
import type { SpanRow } from "../../base/db/tables/traces"
import type { Scope } from "../../base/scope"

export type SpanQuery = SelectQueryBuilder<Tables, "spans", object>

/** `(first, second) in (pairs)` as one parameter. */
export function isOneOfPairs(
  db: Scope["db"],
  columns: [keyof SpanRow, keyof SpanRow],
  pairs: (string | null)[][],
): Expression<SqlBool> {
  const json = JSON.stringify(pairs)
  const rows = isPostgres(db) ? sql`json_array_elements(${json}::json)` : sql`json_each(${json})`
  return sql`(${sql.join(columns.map(sql.ref))}) in (select value ->> 0, value ->> 1 from ${rows})`
}

/** The whole rows that a query selects, payloads included. */
export function readSpans(query: SpanQuery): Promise<SpanRow[]> {
  return query.selectAll().execute()
}

/** Adds their payloads to spans, which may be of several traces. One deleted meanwhile is left out. */
export async function withPayloads<Span extends Pick<SpanRow, "traceId" | "rawId">>(
  scope: Scope,
  spans: readonly Span[],
): Promise<(Span & Pick<SpanRow, "payload">)[]> {
  const keys = spans.map(({ rawId, traceId }) => [rawId, traceId])
  const rows = await selectOwn(scope, "spans")
    .select(["traceId", "rawId", "payload"])
    .where(isOneOfPairs(scope.db, ["rawId", "traceId"], keys))
    .execute()
  const payloads = new Map(rows.map((row) => [row.traceId + row.rawId, row.payload]))
  return spans.flatMap((span) => {
    const payload = payloads.get(span.traceId + span.rawId)
    return payload === undefined ? [] : [{ ...span, payload }]
  })
}

/** Skips the rows that are stored already. With `listNew`, it returns the others. */
export function writeSpans(
  { db }: Scope,
  rows: readonly SpanRow[],
  { listNew = false } = {},
): Promise<Pick<SpanRow, "id">[]> {
  return insertRows(db, "spans", rows, `on conflict do nothing ${listNew ? "returning id" : ""}`)
}

export async function deleteSpans(scope: Scope, condition: Expression<SqlBool>): Promise<void> {
  await deleteOwn(scope, "spans").where(condition).execute()
}
