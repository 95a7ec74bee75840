import type { TraceFilters } from "@bitfab/api/contract"
import { type Expression, type SqlBool, sql } from "kysely"
import { toFlag } from "../base/db/columns"
import { isOneOf } from "../base/db/dialect"
import { distinct } from "../base/lib/id-lists"
import type { Scope } from "../base/scope"
import { failingGrades } from "../scoring/graders/failures"
import { formatMicroseconds, parseMicroseconds } from "../traces/microseconds"
import { HAS_LOST_SPANS, IS_INCOMPLETE } from "../traces/queries"
import {
  callTerm,
  functionTerm,
  metadataTerm,
  namePartTerms,
  nameWordTerms,
} from "../traces/search-index/terms"
import type { Shortlist } from "./candidates"

/** The terms that a matching trace must have in the search index, besides those of its text. */
export function termsOf(filters: TraceFilters): string[] {
  const { name = "", nameContains = "", calledTool, environment, traceFunctionKey } = filters
  const pairs = Object.entries(filters.callerMetadata ?? {})
  if (environment) pairs.push(["environment", environment])
  const terms = [
    ...(calledTool ? [callTerm(calledTool)] : []),
    ...nameWordTerms(name),
    ...namePartTerms(nameContains),
    ...pairs.map(metadataTerm),
  ]
  const usesIndex = terms.length > 0 || filters.searchQuery
  if (usesIndex && traceFunctionKey) terms.push(functionTerm(traceFunctionKey))
  return distinct(terms)
}

/** In the form that `createdAt` has, so that the two compare as text. */
function instant(dayOrTime: string): string {
  const time = dayOrTime.includes("T") ? dayOrTime : `${dayOrTime}T00:00:00Z`
  const outOfRange = Date.parse(time) < 0 ? 0 : Number.MAX_SAFE_INTEGER
  return formatMicroseconds(parseMicroseconds(time) ?? outOfRange)
}

export function asksForVerdict(filters: TraceFilters): boolean {
  return Boolean(filters.verdictSource || filters.validated) || filters.verdictResult !== undefined
}

function wantsReplays(filters: TraceFilters): boolean {
  return Boolean(filters.includeReplays || filters.experimentId || filters.originalTraceId)
}

/** Some model call has no price, or some spans never arrived. */
const COST_IS_UNKNOWN = sql<SqlBool>`(${HAS_LOST_SPANS} or (traces."costUsd" is null
  and coalesce(traces."inputTokens", traces."outputTokens", length(traces.model)) is not null))`

export const COST_IS = {
  known: sql<SqlBool>`(traces."costUsd" is not null and not ${COST_IS_UNKNOWN})`,
  unknown: COST_IS_UNKNOWN,
}

/** Null for a trace that is not whole, whose duration so far would be too short. */
export const WHOLE_DURATION_MS = sql<number | null>`(case when traces.status = 'completed'
  then traces."durationMs" end)`

/** The filters that are plain conditions on a row of `traces`. */
export function conditionsOf(filters: TraceFilters): Expression<SqlBool>[] {
  const { createdAfter, createdBefore, hasDbSnapshot, threw, incomplete } = filters
  const equalities = (
    ["traceFunctionKey", "status", "experimentId", "originalTraceId"] as const
  ).map((name) => filters[name] && sql`${sql.ref(`traces.${name}`)} = ${filters[name]}`)
  const conditions = [
    ...equalities,
    !filters.status && sql`traces.status <> 'dropped'`,
    !wantsReplays(filters) && sql`traces."experimentId" is null`,
    // A root that threw is a span that threw, and those have an index.
    (filters.errorsOnly || threw) && sql`traces."hasSpanErrors" = 1`,
    threw !== undefined && sql`traces."hasError" = ${toFlag(threw)}`,
    incomplete !== undefined && (incomplete ? IS_INCOMPLETE : sql`not ${IS_INCOMPLETE}`),
    createdAfter && sql`traces."createdAt" >= ${instant(createdAfter)}`,
    createdBefore && sql`traces."createdAt" < ${instant(createdBefore)}`,
    hasDbSnapshot === true && sql`traces."dbSnapshotRef" is not null`,
    hasDbSnapshot === false && sql`traces."dbSnapshotRef" is null`,
    filters.seeded === true && sql`traces."ingestionType" = 'seeded'`,
    filters.seeded === false && sql`traces."ingestionType" <> 'seeded'`,
    filters.minDurationMs !== undefined && sql`${WHOLE_DURATION_MS} >= ${filters.minDurationMs}`,
    filters.cost && COST_IS[filters.cost],
  ]
  return conditions.filter(Boolean) as Expression<SqlBool>[]
}

/** An expression, since for a distinct column SQLite reads every grade in order, not the failures. */
const FAILED_TRACE_ID = sql<string>`"traceId" || ''`.as("id")

/** The filters that pick few traces out of many, each as a query for their ids, narrowest first. */
export function shortlistsOf(scope: Scope, filters: TraceFilters): Shortlist[] {
  const { db, organizationId } = scope
  const { traceIds, sessionId, datasetId, failedGrader, failedGraderId } = filters
  const own = sql`"organizationId" = ${organizationId}`
  const shortlists = [
    traceIds && sql`select id from traces where ${own} and ${isOneOf(db, "id", traceIds)}`,
    sessionId && sql`select id from traces where ${own} and "sessionId" = ${sessionId}`,
    datasetId &&
      sql`select "traceId" as id from "datasetTraces" where ${own} and "datasetId" = ${datasetId}`,
    (failedGrader || failedGraderId) &&
      failingGrades(scope, failedGraderId).select(FAILED_TRACE_ID).distinct(),
    asksForVerdict(filters) && sql`select distinct "traceId" as id from verdicts where ${own}`,
  ]
  return shortlists.filter(Boolean) as Shortlist[]
}
