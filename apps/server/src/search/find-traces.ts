import { setImmediate } from "node:timers/promises"
import type { ParsedInput, RouteOutput, TraceFilters } from "@bitfab/api/contract"
import type { TraceRow } from "../base/db/tables/traces"
import { badRequest } from "../base/http/errors"
import { encodeCursor, type Page, readCursor, toPage } from "../base/http/paging"
import type { Scope } from "../base/scope"
import { failedGradersOf } from "../scoring/graders/failures"
import { toTraceSearchRow, toTraceSummary } from "../traces/queries"
import { catchUpIndex } from "../traces/search-index/index-traces"
import { countCandidates, positionOf } from "./candidates"
import { termsOf } from "./filter-query"
import { findMatches } from "./find-matches"
import { verdictsOf } from "./memory-filters"
import { planSearch, type SearchPlan } from "./plan-search"
import { readCandidates } from "./read-candidates"

interface Paging {
  cursor?: string | null
  limit: number
}

/** After this long reading traces that the index cannot decide, what was found is returned. */
const MAX_SCAN_MS = 5000
const CANDIDATES_PER_SCAN = 250

/** Call before a search, so that it sees every trace that has been acknowledged. */
export async function indexForSearch(scope: Scope, filters: TraceFilters): Promise<void> {
  if (filters.searchQuery || termsOf(filters).length > 0) await catchUpIndex(scope)
}

interface Scanned {
  found: TraceRow[]
  /** The last candidate that was looked at. Undefined when there is none after it. */
  last: TraceRow | undefined
}

/** The matching traces, newest first, in batches. It ends early if reading them takes too long. */
async function* scan(scope: Scope, plan: SearchPlan, paging: Paging): AsyncGenerator<Scanned> {
  let after = readCursor(paging.cursor, "string", "string", "number")
  const deadline = plan.readsSpans ? Date.now() + MAX_SCAN_MS : Number.POSITIVE_INFINITY
  for (let size = paging.limit + 1; Date.now() < deadline; size = CANDIDATES_PER_SCAN) {
    const candidates = await readCandidates(scope, plan.selection, size, after)
    let found = candidates
    for (const filter of plan.memoryFilters) found = await filter(found)
    const last = candidates[size - 1]
    yield { found, last }
    if (!last) return
    after = positionOf(last)
    await setImmediate()
  }
}

async function findPage(scope: Scope, plan: SearchPlan, paging: Paging): Promise<Page<TraceRow>> {
  const rows: TraceRow[] = []
  let nextCursor = null
  for await (const { found, last } of scan(scope, plan, paging)) {
    rows.push(...found)
    if (!last || rows.length > paging.limit) return toPage(rows, paging.limit, positionOf)
    nextCursor = encodeCursor(positionOf(last))
  }
  return { rows, nextCursor, hasMore: true }
}

export async function listTraces(
  scope: Scope,
  query: ParsedInput<"POST /traces/list">,
): Promise<RouteOutput<"POST /traces/list">> {
  const plan = await planSearch(scope, query)
  const { rows, ...paging } = await findPage(scope, plan, query)
  const verdicts = await verdictsOf(scope, rows)
  const matches = await findMatches(scope, rows, plan.keywords)
  const failedGraders = await failedGradersOf(
    scope,
    rows.map(({ id }) => id),
  )
  const traces = rows.map((row) => ({
    ...toTraceSummary(row),
    verdict: verdicts.get(row.id)?.verdict ?? null,
    failedGraders: failedGraders.get(row.id) ?? [],
    matches: matches.get(row.id) ?? [],
  }))
  return { traces, ...paging }
}

export async function countTraces(
  scope: Scope,
  filters: TraceFilters,
): Promise<RouteOutput<"POST /traces/count">> {
  const plan = await planSearch(scope, filters)
  if (plan.memoryFilters.length === 0) {
    return { total: await countCandidates(scope, plan.selection), isExact: true }
  }
  const count = { total: 0, isExact: false }
  for await (const { found, last } of scan(scope, plan, { limit: CANDIDATES_PER_SCAN })) {
    count.total += found.length
    count.isExact = !last
  }
  return count
}

export async function searchTraces(
  scope: Scope,
  query: ParsedInput<"POST /traces/search">,
): Promise<RouteOutput<"POST /traces/search">> {
  const { callerMetadata = {}, name, nameContains, experimentId } = query
  if (Object.keys(callerMetadata).length === 0 && !name && !nameContains && !experimentId) {
    throw badRequest("Give at least one of callerMetadata, name, nameContains and experimentId.")
  }
  const { rows, ...paging } = await findPage(scope, await planSearch(scope, query), query)
  return { traces: rows.map(toTraceSearchRow), ...paging }
}
