import type { SearchMatch } from "@bitfab/api/contract"
import type { Scope } from "../base/scope"
import { fold } from "../traces/search-index/terms"
import {
  readTraceTexts,
  type SearchedTrace,
  type TracePart,
} from "../traces/search-index/trace-texts"
import type { Keyword } from "./keywords"

const CHARS_BEFORE = 24
const CHARS_AFTER = 60

type Excerpt = Pick<SearchMatch, "before" | "text" | "after">

function excerptOf(original: string, folded: string, start: number, end: number): Excerpt {
  // The places are those in the folded text. They hold for the original unless folding resized it.
  const source = original.length === folded.length ? original : folded
  const cut = (from: number, to: number): string =>
    source
      .slice(Math.max(0, from), to)
      .replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "")
      .replace(/\s+/g, " ")
  return {
    before: (start > CHARS_BEFORE ? "…" : "") + cut(start - CHARS_BEFORE, start),
    text: cut(start, end),
    after: cut(end, end + CHARS_AFTER) + (end + CHARS_AFTER < source.length ? "…" : ""),
  }
}

function addMatches(found: Map<Keyword, SearchMatch>, part: TracePart, keywords: Keyword[]): void {
  const place = { spanId: part.span?.id ?? null, spanName: part.span?.name ?? null }
  for (const [field, texts] of part.fields) {
    for (const text of texts) {
      const folded = fold(text)
      for (const keyword of keywords) {
        const at = !found.has(keyword) && keyword.find(folded)
        if (at)
          found.set(keyword, { ...place, field, ...excerptOf(text, folded, at.start, at.end) })
      }
    }
  }
}

/** For each trace that holds every keyword, the first place of each. */
export async function findMatches(
  scope: Scope,
  traces: readonly SearchedTrace[],
  keywords: Keyword[],
): Promise<Map<string, SearchMatch[]>> {
  const matches = new Map<string, SearchMatch[]>()
  if (keywords.length === 0) return matches
  const foundSoFar = new Map<string, Map<Keyword, SearchMatch>>()
  for await (const part of readTraceTexts(scope, traces, (id) => !matches.has(id))) {
    const found = foundSoFar.get(part.traceId) ?? new Map<Keyword, SearchMatch>()
    foundSoFar.set(part.traceId, found)
    addMatches(found, part, keywords)
    const inOrder = keywords.flatMap((keyword) => found.get(keyword) ?? [])
    if (inOrder.length === keywords.length) matches.set(part.traceId, inOrder)
  }
  return matches
}
