import type { TraceFilters } from "@bitfab/api/contract"
import { type Expression, type SqlBool, sql } from "kysely"
import { isOneOf } from "../base/db/dialect"
import { badRequest } from "../base/http/errors"
import { distinct } from "../base/lib/id-lists"
import type { Scope } from "../base/scope"
import { formatMicroseconds, parseMicroseconds } from "../traces/microseconds"
import {
  functionTerm,
  metadataTerm,
  namePartTerms,
  nameWordTerms,
  wordTerms,
} from "../traces/search-index/terms"
import type { Shortlist } from "./candidates"

/** The terms that a matching trace must have in the search index. */
export function termsOf(filters: TraceFilters): string[] {
  const { searchQuery = "", name = "", nameContains = "", environment, traceFunctionKey } = filters
  const keywords = wordTerms(searchQuery)
  if (searchQuery && keywords.length === 0) {
    throw badRequest("searchQuery has no letters or digits. Use traceFilterRegex to find symbols.")
  }
  const pairs = Object.entries(filters.callerMetadata ?? {})
  if (environment) pairs.push(["environment", environment])
  const terms = [
    ...keywords,
    ...nameWordTerms(name),
    ...namePartTerms(nameContains),
    ...pairs.map(metadataTerm),
  ]
  if (terms.length > 0 && traceFunctionKey) terms.push(functionTerm(traceFunctionKey))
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

/** The filters that are plain conditions on a row of `traces`. */
export function conditionsOf(filters: TraceFilters): Expression<SqlBool>[] {
  const { createdAfter, createdBefore, hasDbSnapshot } = filters
  const equalities = (
    ["traceFunctionKey", "status", "experimentId", "originalTraceId"] as const
  ).map((name) => filters[name] && sql`${sql.ref(`traces.${name}`)} = ${filters[name]}`)
  const conditions = [
    ...equalities,
    !filters.status && sql`traces.status <> 'dropped'`,
    !wantsReplays(filters) && sql`traces."experimentId" is null`,
    filters.errorsOnly && sql`traces."hasSpanErrors" = 1`,
    createdAfter && sql`traces."createdAt" >= ${instant(createdAfter)}`,
    createdBefore && sql`traces."createdAt" < ${instant(createdBefore)}`,
    hasDbSnapshot === true && sql`traces."dbSnapshotRef" is not null`,
    hasDbSnapshot === false && sql`traces."dbSnapshotRef" is null`,
  ]
  return conditions.filter(Boolean) as Expression<SqlBool>[]
}

/** The filters that pick few traces out of many, each as a query for their ids, narrowest first. */
export function shortlistsOf({ db, organizationId }: Scope, filters: TraceFilters): Shortlist[] {
  const { traceIds, sessionId, datasetId } = filters
  const own = sql`"organizationId" = ${organizationId}`
  const shortlists = [
    traceIds && sql`select id from traces where ${own} and ${isOneOf(db, "id", traceIds)}`,
    sessionId && sql`select id from traces where ${own} and "sessionId" = ${sessionId}`,
    datasetId &&
      sql`select "traceId" as id from "datasetTraces" where ${own} and "datasetId" = ${datasetId}`,
    asksForVerdict(filters) && sql`select distinct "traceId" as id from verdicts where ${own}`,
  ]
  return shortlists.filter(Boolean) as Shortlist[]
}
