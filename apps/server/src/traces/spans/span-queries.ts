import { type Expression, type SelectQueryBuilder, type SqlBool, sql } from "kysely"
import type { Tables } from "../../base/db/database"
import { isOneOf, isPostgres } from "../../base/db/dialect"
import type { SpanRow, TraceRow } from "../../base/db/tables/traces"
import { notFound } from "../../base/http/errors"
import type { Scope } from "../../base/scope"
import { asUuid } from "../ingestion/record-fields"
import { getTrace } from "../queries"
import { LINK_COLUMNS, USAGE_COLUMNS } from "../recount"
import { type LinkedSpan, linkToParent, type ParentLink } from "./parent-links"

/** Every column but the payload and the tags. */
export const HEAD_COLUMNS = [
  ...LINK_COLUMNS,
  ...USAGE_COLUMNS,
  "traceId",
  "traceFunctionKey",
  "name",
  "type",
  "startedAtUs",
  "endedAtUs",
  "hasError",
  "mocked",
  "payloadChars",
] as const

export type SpanHead = Pick<SpanRow, (typeof HEAD_COLUMNS)[number]>
export type SpanQuery = SelectQueryBuilder<Tables, "spans", object>

export function spansOf({ db, organizationId }: Scope, traceId: string): SpanQuery {
  return db
    .selectFrom("spans")
    .where("organizationId", "=", organizationId)
    .where("traceId", "=", traceId)
}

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

/** Resolves the parents of some of a trace's spans, without reading the others. */
export async function withParents<Span extends LinkedSpan>(
  scope: Scope,
  trace: TraceRow,
  spans: readonly Span[],
): Promise<(Span & ParentLink)[]> {
  const named = spans.flatMap((span) => [span.parentRawId ?? [], span.ancestorRawId ?? []].flat())
  const parents = await spansOf(scope, trace.id)
    .select(["rawId", "id"])
    .where(isOneOf(scope.db, "rawId", named))
    .execute()
  const idByRawId = new Map(parents.map(({ rawId, id }) => [rawId, id]))
  return spans.map((span) => ({ ...span, ...linkToParent(span, idByRawId, trace.rootSpanId) }))
}

/** Adds their payloads to spans, which may be of several traces. One deleted meanwhile is left out. */
export async function withPayloads<Span extends Pick<SpanRow, "traceId" | "rawId">>(
  { db, organizationId }: Scope,
  spans: readonly Span[],
): Promise<(Span & Pick<SpanRow, "payload">)[]> {
  const keys = spans.map(({ rawId, traceId }) => [rawId, traceId])
  const rows = await db
    .selectFrom("spans")
    .select(["traceId", "rawId", "payload"])
    .where("organizationId", "=", organizationId)
    .where(isOneOfPairs(db, ["rawId", "traceId"], keys))
    .execute()
  const payloads = new Map(rows.map((row) => [row.traceId + row.rawId, row.payload]))
  return spans.flatMap((span) => {
    const payload = payloads.get(span.traceId + span.rawId)
    return payload === undefined ? [] : [{ ...span, payload }]
  })
}

/** Finds a span by its public id, or else by the id that its SDK gave it. */
export async function findSpanRow(
  { db, organizationId }: Scope,
  spanId: string,
  traceId?: string,
): Promise<SpanRow | undefined> {
  const id = asUuid(spanId) ?? spanId
  const own = db.selectFrom("spans").selectAll().where("organizationId", "=", organizationId)
  const spans = (traceId ? own.where("traceId", "=", traceId) : own).limit(1)
  // The second condition is that of the index, which leaves out spans whose two ids are the same.
  const byPublicId = spans.where("id", "=", id).whereRef("id", "<>", "rawId")
  return (await byPublicId.executeTakeFirst()) ?? spans.where("rawId", "=", id).executeTakeFirst()
}

export type FullSpan = SpanRow & ParentLink

export async function findSpan(
  scope: Scope,
  spanId: string,
  traceId?: string,
): Promise<FullSpan | undefined> {
  const row = await findSpanRow(scope, spanId, traceId)
  return row && (await withParents(scope, await getTrace(scope, row.traceId), [row]))[0]
}

export async function getSpan(scope: Scope, spanId: string, traceId?: string): Promise<FullSpan> {
  const span = await findSpan(scope, spanId, traceId)
  if (!span) throw notFound("Span", spanId)
  return span
}
