import { type Expression, type SelectQueryBuilder, type SqlBool, sql } from "kysely"
import type { Tables } from "../base/db/database"
import { isPostgres } from "../base/db/dialect"
import type { TraceRow } from "../base/db/tables/traces"
import type { Scope } from "../base/scope"
import { type TermQuery, termMatches } from "../traces/search-index/term-index"

type TraceQuery = SelectQueryBuilder<Tables, "traces", TraceRow>

/** A query with one column, `id`. */
export type Shortlist = Expression<unknown>

/** Where a page of traces ended. */
export type Position = [createdAt: string, id: string, searchId: number]

export interface Selection {
  /** Undefined when the index has nothing to say. */
  terms: TermQuery | undefined
  shortlists: Shortlist[]
  conditions: Expression<SqlBool>[]
}

export function positionOf({ createdAt, id, searchId }: TraceRow): Position {
  return [createdAt, id, searchId ?? 0]
}

/** SQLite keeps no statistics here, so a cross join tells it which rows to start from. */
function startingFrom({ db }: Scope, ids: Shortlist): TraceQuery {
  const joined = db.selectFrom(sql`(${ids})`.as("leader")).crossJoin("traces").selectAll("traces")
  return (joined as unknown as TraceQuery).where(sql<SqlBool>`traces.id = leader.id`)
}

/**
 * PostgreSQL cannot tell how rare a term is, and may try every trace in order of time. The limit
 * keeps it from rewriting this join, so it looks up each of the ids.
 */
function lookingUp({ db, organizationId }: Scope, ids: Shortlist): TraceQuery {
  const trace = sql`(select * from traces
    where "organizationId" = ${organizationId} and id = leader.id limit 1)`
  const joined = db.selectFrom(sql`(${ids})`.as("leader")).crossJoinLateral(trace.as("traces"))
  return joined.selectAll("traces") as unknown as TraceQuery
}

function newestFirst(query: TraceQuery, after: Readonly<Position> | undefined): TraceQuery {
  const sorted = query.orderBy("traces.createdAt", "desc").orderBy("traces.id", "desc")
  if (!after) return sorted
  return sorted.where(sql<SqlBool>`(traces."createdAt", traces.id) < (${after[0]}, ${after[1]})`)
}

function ordered(
  scope: Scope,
  { terms, shortlists }: Selection,
  after?: Readonly<Position>,
): TraceQuery {
  const all = scope.db.selectFrom("traces").selectAll("traces")
  if (isPostgres(scope.db)) {
    return newestFirst(terms ? lookingUp(scope, termMatches(scope, terms)) : all, after)
  }
  if (!terms) return newestFirst(shortlists[0] ? startingFrom(scope, shortlists[0]) : all, after)
  // The index is in order of creation, so reading it can stop once the page is full.
  return startingFrom(scope, termMatches(scope, terms))
    .where(sql<SqlBool>`leader."searchId" < cast(${after?.[2] ?? 2 ** 62} as integer)`)
    .orderBy(sql`leader."searchId"`, "desc")
}

/** The organization's traces that the database can select, newest first, from a position on. */
export function selectCandidates(
  scope: Scope,
  selection: Selection,
  after?: Readonly<Position>,
): TraceQuery {
  const listed = selection.shortlists.map((ids) => sql<SqlBool>`traces.id in (${ids})`)
  return ordered(scope, selection, after)
    .where("traces.organizationId", "=", scope.organizationId)
    .where(({ and }) => and([...listed, ...selection.conditions]))
}

export async function countCandidates(scope: Scope, selection: Selection): Promise<number> {
  const { total } = await selectCandidates(scope, selection)
    .clearSelect()
    .clearOrderBy()
    .select(sql<number>`count(*)`.as("total"))
    .executeTakeFirstOrThrow()
  return total
}
