import type { SpanDetail, SpanOutline } from "@bitfab/api"

export interface SpanRow<Span = SpanOutline> {
  span: Span
  depth: number
  childCount: number
}

type Linked = Pick<SpanOutline, "id" | "parentSpanId">

/** A span whose parent is not in the list is under null, with the root. */
export function childrenByParent<Span extends Linked>(
  spans: readonly Span[],
): Map<string | null, Span[]> {
  const ids = new Set(spans.map((span) => span.id))
  const childrenOf = new Map<string | null, Span[]>()
  for (const span of spans) {
    const parentId = span.parentSpanId && ids.has(span.parentSpanId) ? span.parentSpanId : null
    const siblings = childrenOf.get(parentId)
    if (siblings) siblings.push(span)
    else childrenOf.set(parentId, [span])
  }
  return childrenOf
}

/** The spans in reading order: each followed by its descendants. Loops, so any depth is safe. */
export function toSpanRows<Span extends Linked>(spans: readonly Span[]): SpanRow<Span>[] {
  const childrenOf = childrenByParent(spans)
  const rows: SpanRow<Span>[] = []
  const waiting = (childrenOf.get(null) ?? []).map((span) => ({ span, depth: 0 })).reverse()
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const children = childrenOf.get(next.span.id) ?? []
    rows.push({ ...next, childCount: children.length })
    for (const span of children.toReversed()) waiting.push({ span, depth: next.depth + 1 })
  }
  return rows
}

export function withoutCollapsed(rows: SpanRow[], collapsed: ReadonlySet<string>): SpanRow[] {
  let hiddenBelow = Infinity
  return rows.filter(({ span, depth }) => {
    if (depth > hiddenBelow) return false
    hiddenBelow = collapsed.has(span.id) ? depth : Infinity
    return true
  })
}

export function spanName(span: Pick<SpanOutline, "name">): string {
  return span.name ?? "Unnamed span"
}

/** A span that threw has no output, which is not the same as having returned null. */
export function spanOutput(span: SpanDetail | null): unknown {
  return span?.hasError ? (span.output ?? undefined) : span?.output
}

export function spanDurationMs({ startedAtUs, endedAtUs }: SpanOutline): number | null {
  return startedAtUs === null || endedAtUs === null ? null : (endedAtUs - startedAtUs) / 1000
}
