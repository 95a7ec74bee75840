// The one place that knows how each database does full-text search: FTS5 on SQLite, an array with
// a GIN index on PostgreSQL. Both are handed finished terms, so they find the same traces.

import { randomInt } from "node:crypto"
import { type RawBuilder, sql } from "kysely"
import { chunks } from "../../base/db/chunks"
import { isOneOf, isPostgres } from "../../base/db/dialect"
import { updateOwn } from "../../base/db/own-rows"
import type { TraceRow } from "../../base/db/tables/traces"
import { distinct } from "../../base/lib/id-lists"
import type { Scope } from "../../base/scope"
import { parseMicroseconds } from "../microseconds"
import { scrubIndex } from "./scrub-index"
import { UNINDEXED_TERM } from "./terms"

export type IndexedTrace = Pick<TraceRow, "id" | "searchId">

interface SearchEntry {
  trace: IndexedTrace & Pick<TraceRow, "createdAt">
  terms: string[]
}

/** Alternatives: a trace matches if it holds every term of one list. */
export type TermQuery = string[][]

function organizationTerm({ organizationId }: Scope): string {
  return `§o${organizationId.replaceAll("-", "")}`
}

/** Deletes these traces' search entries, and clears `searchId` on the objects given. */
export async function removeFromSearch(
  scope: Scope,
  traces: readonly IndexedTrace[],
): Promise<void> {
  const { db, organizationId } = scope
  if (isPostgres(db)) {
    const ids = traces.map(({ id }) => id)
    await sql`delete from "traceSearch"
      where "organizationId" = ${organizationId} and ${isOneOf(db, "traceId", ids)}`.execute(db)
    return
  }
  const searchIds = traces.flatMap(({ searchId }) => searchId ?? [])
  if (searchIds.length === 0) return
  const entries = sql`"traceSearch"
    where rowid in (select value from json_each(${JSON.stringify(searchIds)}))`
  const { rows } = await sql<{ terms: string }>`select terms from ${entries}`.execute(db)
  await sql`delete from ${entries}`.execute(db)
  await scrubIndex(db, distinct(rows.flatMap(({ terms }) => terms.split(" "))))
  for (const trace of traces) trace.searchId = null
}

/**
 * FTS5 returns matches in row order and can stop at a page's end, so rows are numbered by the
 * trace's creation time. Imported traces may share a time, and then take a free number near it.
 */
async function numberEntries({ db }: Scope, entries: readonly SearchEntry[]): Promise<void> {
  const taken = new Set<number>()
  let waiting = entries.map(({ trace }) => trace)
  for (let spread = 1; waiting.length > 0; spread *= 16) {
    const wanted = waiting.map(
      ({ createdAt }) => (parseMicroseconds(createdAt) ?? 0) + randomInt(spread),
    )
    const { rows } = await sql<{ rowid: number }>`select rowid from "traceSearch"
      where rowid in (select value from json_each(${JSON.stringify(wanted)}))`.execute(db)
    for (const { rowid } of rows) taken.add(rowid)
    waiting = waiting.filter((trace, index) => {
      const searchId = wanted[index] as number
      if (taken.has(searchId)) return true
      taken.add(searchId)
      trace.searchId = searchId
      return false
    })
  }
}

async function markIndexed(scope: Scope, traces: IndexedTrace[]): Promise<void> {
  const searchIds = Object.fromEntries(traces.map(({ id, searchId }) => [id, searchId]))
  const searchId = isPostgres(scope.db)
    ? null
    : sql<number>`json_extract(${JSON.stringify(searchIds)}, '$."' || id || '"')`
  await updateOwn(scope, "traces", { id: Object.keys(searchIds) })
    .set({ needsIndexing: 0, searchId })
    .execute()
}

/** Replaces the entries of these traces, which must be locked, and marks them as indexed. */
export async function writeToSearch(scope: Scope, entries: readonly SearchEntry[]): Promise<void> {
  const { db, organizationId } = scope
  const traces = entries.map(({ trace }) => trace)
  await removeFromSearch(scope, traces)
  if (!isPostgres(db)) await numberEntries(scope, entries)
  // FTS5 starts a new segment whenever a row number is lower than the one before.
  const ordered = entries.toSorted((a, b) => (a.trace.searchId ?? 0) - (b.trace.searchId ?? 0))
  for (const chunk of chunks(ordered)) {
    const rows = chunk.map(({ trace, terms }) =>
      isPostgres(db)
        ? sql`(${organizationId}, ${trace.id}, ${[organizationTerm(scope), ...terms]}::text[])`
        : sql`(${trace.searchId}, ${trace.id}, ${`${organizationTerm(scope)} ${terms.join(" ")}`})`,
    )
    const owner = sql.ref(isPostgres(db) ? "organizationId" : "rowid")
    await sql`insert into "traceSearch" (${owner}, "traceId", terms)
      values ${sql.join(rows)}`.execute(db)
  }
  await markIndexed(scope, traces)
}

/** A query for the `id` of the traces that match, and on SQLite for their `searchId`. */
export function termMatches(scope: Scope, query: TermQuery): RawBuilder<unknown> {
  const lists = query.map((terms) => [...terms, organizationTerm(scope)])
  if (isPostgres(scope.db)) {
    const holdsAll = lists.map((terms) => sql`terms @> ${terms}::text[]`)
    return sql`select "traceId" as id from "traceSearch" where ${sql.join(holdsAll, sql` or `)}`
  }
  // No term holds a quotation mark, so quoting it is all the escaping it needs.
  const match = lists.map((terms) => `("${terms.join('" "')}")`).join(" OR ")
  return sql`select "traceId" as id, rowid as "searchId" from "traceSearch"
    where "traceSearch" match ${match}`
}

export async function hasUnindexedTraces(scope: Scope): Promise<boolean> {
  const { rows } = await termMatches(scope, [[UNINDEXED_TERM]]).execute(scope.db)
  return rows.length > 0
}
