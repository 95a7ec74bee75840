import type { TraceFilters } from "@bitfab/api/contract"
import { distinct } from "../base/lib/id-lists"
import type { Scope } from "../base/scope"
import { hasUnindexedTraces } from "../traces/search-index/term-index"
import { UNINDEXED_TERM } from "../traces/search-index/terms"
import type { Selection } from "./candidates"
import { conditionsOf, shortlistsOf, termsOf } from "./filter-query"
import { findMatches } from "./find-matches"
import { type Keyword, parseKeywords } from "./keywords"
import { createMemoryFilters, type TraceFilter } from "./memory-filters"

export interface SearchPlan {
  keywords: Keyword[]
  /** What the database decides. */
  selection: Selection
  /** What is left to decide on the rows that it gives. */
  memoryFilters: TraceFilter[]
  /** Some of those filters read spans, which can take long. */
  readsSpans: boolean
}

function byKeywords(scope: Scope, keywords: Keyword[]): TraceFilter {
  return async (candidates) => {
    const matches = await findMatches(scope, candidates, keywords)
    return candidates.filter(({ id }) => matches.has(id))
  }
}

export async function planSearch(scope: Scope, filters: TraceFilters): Promise<SearchPlan> {
  const keywords = parseKeywords(filters.searchQuery)
  const filterTerms = termsOf(filters)
  const terms = distinct([...keywords.flatMap((keyword) => keyword.terms), ...filterTerms])
  const hasUnindexed = keywords.length > 0 && (await hasUnindexedTraces(scope))
  const alternatives = hasUnindexed ? [terms, [UNINDEXED_TERM, ...filterTerms]] : [terms]
  const readsText = hasUnindexed || keywords.some((keyword) => !keyword.isDecidedByIndex)

  const memoryFilters = await createMemoryFilters(scope, filters)
  if (readsText) memoryFilters.push(byKeywords(scope, keywords))
  return {
    keywords,
    selection: {
      terms: terms.length > 0 ? alternatives : undefined,
      shortlists: shortlistsOf(scope, filters),
      conditions: conditionsOf(filters),
    },
    memoryFilters,
    readsSpans: readsText || filters.traceFilterRegex !== undefined,
  }
}
