// PostgreSQL's index gives a term's traces in no order, so a page of them costs as much as all of
// them. A page of a common term is found sooner by trying the newest traces one by one.

import { type Expression, type SqlBool, sql } from "kysely"
import { isPostgres } from "../base/db/dialect"
import type { TraceRow } from "../base/db/tables/traces"
import type { Scope } from "../base/scope"
import { type TermQuery, termMatches } from "../traces/search-index/term-index"
import { type Position, type Selection, selectCandidates } from "./candidates"

const FIRST_TRIES = 1000
const GROWTH = 4

async function hasMoreThan(
  { db }: Scope,
  query: Expression<unknown>,
  count: number,
): Promise<boolean> {
  const { rows } = await sql`select 1 from (${query}) as found offset ${count} limit 1`.execute(db)
  return rows.length > 0
}

/** Of a row of `traces`. The table that `termMatches` reads is narrowed to that trace's entry. */
function holdsTerms(scope: Scope, terms: TermQuery): Expression<SqlBool> {
  return sql`exists (with "traceSearch" as materialized (select * from "traceSearch"
    where "organizationId" = traces."organizationId" and "traceId" = traces.id)
    ${termMatches(scope, terms)})`
}

/** The next `size` candidates, newest first. */
export async function readCandidates(
  scope: Scope,
  selection: Selection,
  size: number,
  after?: Readonly<Position>,
): Promise<TraceRow[]> {
  const { db } = scope
  const { terms } = selection
  if (terms && isPostgres(db)) {
    const matches = termMatches(scope, terms)
    const newest = selectCandidates(scope, { ...selection, terms: undefined }, after)
    // No more traces are tried than the index has, so a term that only old traces hold loses little.
    for (let tries = FIRST_TRIES; await hasMoreThan(scope, matches, tries); tries *= GROWTH) {
      const rows = await db
        .selectFrom(newest.limit(tries).as("traces"))
        .selectAll()
        .where(holdsTerms(scope, terms))
        .orderBy("createdAt", "desc")
        .orderBy("id", "desc")
        .limit(size)
        .execute()
      if (rows.length === size || !(await hasMoreThan(scope, newest.limit(tries + 1), tries)))
        return rows
    }
  }
  return selectCandidates(scope, selection, after).limit(size).execute()
}
