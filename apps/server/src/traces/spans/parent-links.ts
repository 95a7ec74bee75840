import type { SpanRow } from "../../base/db/tables/traces"
import { groupBy } from "../../base/lib/group-by"

export type LinkedSpan = Pick<SpanRow, "id" | "rawId" | "parentRawId" | "ancestorRawId">

export interface ParentLink {
  /** Null on a top-level span. */
  parentId: string | null
  /** Its parent did not arrive, so it hangs from the root. */
  parentMissing: boolean
}

/** Resolves one span's parent, given the public id of each span that it might name. */
export function linkToParent(
  span: LinkedSpan,
  idByRawId: ReadonlyMap<string | null, string>,
  rootSpanId: string | null,
): ParentLink {
  if (span.parentRawId === null) return { parentId: null, parentMissing: false }
  const parentId = idByRawId.get(span.parentRawId) ?? idByRawId.get(span.ancestorRawId)
  const parentMissing = parentId === undefined
  return { parentId: span.id === rootSpanId ? null : (parentId ?? rootSpanId), parentMissing }
}

type LinkedId = ParentLink & Pick<SpanRow, "id">

/** The link of each of a trace's spans, in their order. They hold no cycle, whatever was sent. */
export function parentLinks(spans: readonly LinkedSpan[], rootSpanId: string | null): LinkedId[] {
  const idByRawId = new Map(spans.map((span) => [span.rawId, span.id]))
  const links = spans.map((span) => {
    const { parentId, parentMissing } = linkToParent(span, idByRawId, rootSpanId)
    return { id: span.id, parentId, parentMissing }
  })
  const byId = new Map<string | null, LinkedId>(links.map((link) => [link.id, link]))
  const reachedFrom = new Map<string, object>()
  for (const start of links) {
    let link = byId.get(start.id)
    while (link && !reachedFrom.has(link.id)) {
      reachedFrom.set(link.id, start)
      link = byId.get(link.parentId)
    }
    // A walk that reaches a span twice has found a cycle.
    if (link && reachedFrom.get(link.id) === start) {
      Object.assign(link, { parentId: rootSpanId, parentMissing: true })
    }
  }
  return links
}

/** Copies of all the spans of a trace, with their links. */
export function linkSpans<Span extends LinkedSpan>(
  spans: readonly Span[],
  rootSpanId: string | null,
): (Span & ParentLink)[] {
  return parentLinks(spans, rootSpanId).map((link, at) => Object.assign({}, spans[at], link))
}

/** Some spans with everything beneath them, in the order of `spans`. */
export function subtreeOf<Span extends Pick<LinkedId, "id" | "parentId">>(
  spans: readonly Span[],
  tops: readonly Span[],
): Span[] {
  const children = groupBy(spans, (span) => span.parentId)
  const reached = new Set(tops)
  for (const span of reached) {
    for (const child of children.get(span.id) ?? []) reached.add(child)
  }
  return spans.filter((span) => reached.has(span))
}
