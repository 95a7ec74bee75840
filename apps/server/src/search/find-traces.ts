import { setImmediate } from "node:timers/promises"
import type { ParsedInput, RouteOutput, TraceFilters } from "@bitfab/api/contract"
import type { TraceRow } from "../base/db/tables/traces"
import { badRequest } from "../base/http/errors"
import { encodeCursor, type Page, readCursor, toPage } from "../base/http/paging"
import type { Scope } from "../base/scope"
import { toTraceSearchRow, toTraceSummary } from "../traces/queries"
import { catchUpIndex } from "../traces/search-index/index-traces"
import { positionOf, selectCandidates } from "./candidates"
import { conditionsOf, shortlistsOf, termsOf } from "./filter-query"
import { createMemoryFilters, verdictsOf } from "./memory-filters"

type Query = TraceFilters & { cursor?: string | null; limit: number }

/** A regular expression has no index. After this long, a page is returned with what was found. */
const MAX_SCAN_MS = 5000
const CANDIDATES_PER_SCAN = 250

/** Call before a search, so that it sees every trace that has been acknowledged. */
export async function indexForSearch(scope: Scope, filters: TraceFilters): Promise<void> {
  if (termsOf(filters).length > 0) await catchUpIndex(scope)
}

async function findTraces(scope: Scope, query: Query): Promise<Page<TraceRow>> {
  const { limit } = query
  const terms = termsOf(query)
  const selection = {
    terms,
    shortlists: shortlistsOf(scope, query),
    conditions: conditionsOf(query),
  }
  const memoryFilters = await createMemoryFilters(scope, query)
  let after = readCursor(query.cursor, "string", "string", "number")
  const deadline = query.traceFilterRegex ? Date.now() + MAX_SCAN_MS : Number.POSITIVE_INFINITY
  const found: TraceRow[] = []
  for (let batchSize = limit + 1; ; batchSize = CANDIDATES_PER_SCAN) {
    const candidates = await selectCandidates(scope, selection, after).limit(batchSize).execute()
    let kept = candidates
    for (const filter of memoryFilters) kept = await filter(kept)
    found.push(...kept)
    const last = candidates[batchSize - 1]
    if (!last || found.length > limit) return toPage(found, limit, positionOf)
    after = positionOf(last)
    if (Date.now() > deadline)
      return { rows: found, nextCursor: encodeCursor([...after]), hasMore: true }
    await setImmediate()
  }
}

export async function listTraces(
  scope: Scope,
  query: ParsedInput<"POST /traces/list">,
): Promise<RouteOutput<"POST /traces/list">> {
  const { rows, ...paging } = await findTraces(scope, query)
  const verdicts = await verdictsOf(scope, rows)
  const traces = rows.map((row) => ({
    ...toTraceSummary(row),
    verdict: verdicts.get(row.id)?.verdict ?? null,
  }))
  return { traces, ...paging }
}

export async function searchTraces(
  scope: Scope,
  query: ParsedInput<"POST /traces/search">,
): Promise<RouteOutput<"POST /traces/search">> {
  const { callerMetadata = {}, name, nameContains, experimentId } = query
  if (Object.keys(callerMetadata).length === 0 && !name && !nameContains && !experimentId) {
    throw badRequest("Give at least one of callerMetadata, name, nameContains and experimentId.")
  }
  const { rows, ...paging } = await findTraces(scope, query)
  return { traces: rows.map(toTraceSearchRow), ...paging }
}
