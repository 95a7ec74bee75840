import type { TraceFilters, TraceVerdicts } from "@bitfab/api/contract"
import { errorMessage } from "@bitfab/core"
import { splitBySize } from "../base/db/chunks"
import type { TraceRow } from "../base/db/tables/traces"
import { badRequest } from "../base/http/errors"
import { toText } from "../base/lib/exact-json"
import type { Scope } from "../base/scope"
import { readVerdicts } from "../scoring/verdicts/read-verdicts"
import { loadRoots } from "../traces/roots"
import { asPhrase } from "../traces/search-index/terms"
import { exactContent } from "../traces/spans/span-shapes"
import { asksForVerdict } from "./filter-query"

export type TraceFilter = (candidates: TraceRow[]) => Promise<TraceRow[]>

export async function verdictsOf(
  scope: Scope,
  traces: TraceRow[],
): Promise<Map<string, TraceVerdicts>> {
  const ids = traces.map(({ id }) => id)
  return new Map((await readVerdicts(scope, ids)).map((each) => [each.traceId, each]))
}

/** The index knows that a name has these words or letters, but not that they are in order. */
function byName({ name, nameContains }: TraceFilters): TraceFilter {
  const phrase = name && asPhrase(name)
  if (phrase?.trim() === "") throw badRequest("name has no letters or digits. Use nameContains.")
  const part = nameContains?.toLowerCase() ?? ""
  return async (candidates) =>
    candidates.filter((trace) => {
      const title = trace.name ?? trace.traceFunctionKey ?? ""
      return (!phrase || asPhrase(title).includes(phrase)) && title.toLowerCase().includes(part)
    })
}

function matchesVerdict(found: TraceVerdicts | undefined, filters: TraceFilters): boolean {
  const { verdictSource, verdictResult, validated } = filters
  if (!found?.verdict) return !asksForVerdict(filters)
  return (
    (verdictResult === undefined || verdictResult === (found.verdict === "pass")) &&
    (validated === undefined || validated === found.approved) &&
    (!verdictSource || found.assertions.some((row) => row.verdict && row.source === verdictSource))
  )
}

function byVerdict(scope: Scope, filters: TraceFilters): TraceFilter {
  return async (candidates) => {
    const verdicts = await verdictsOf(scope, candidates)
    return candidates.filter(({ id }) => matchesVerdict(verdicts.get(id), filters))
  }
}

/** RE2 takes time in proportion to the text, whatever the pattern. */
async function compile(pattern: string): Promise<{ test(text: string): boolean }> {
  const { RE2JS } = await import("re2js")
  try {
    return RE2JS.compile(pattern)
  } catch (error) {
    throw badRequest(
      `traceFilterRegex must be in RE2 syntax, which has no lookaround or backreferences: ${errorMessage(error)}`,
    )
  }
}

async function byOutput(scope: Scope, pattern: string): Promise<TraceFilter> {
  const regex = await compile(pattern)
  return async (candidates) => {
    const matching = new Set<string>()
    for (const batch of splitBySize(candidates, (trace) => trace.payloadChars)) {
      for (const root of await loadRoots(scope, batch)) {
        const { output } = exactContent(root)
        if (output !== undefined && regex.test(toText(output))) matching.add(root.traceId)
      }
    }
    return candidates.filter(({ id }) => matching.has(id))
  }
}

/** The filters that the database cannot decide, cheapest first. */
export async function createMemoryFilters(
  scope: Scope,
  filters: TraceFilters,
): Promise<TraceFilter[]> {
  const memoryFilters = filters.name || filters.nameContains ? [byName(filters)] : []
  if (asksForVerdict(filters) || filters.validated === false)
    memoryFilters.push(byVerdict(scope, filters))
  if (filters.traceFilterRegex) memoryFilters.push(await byOutput(scope, filters.traceFilterRegex))
  return memoryFilters
}
