import type { SpanOutline } from "@bitfab/api"
import { childrenByParent, spanDurationMs } from "./span-rows"

/**
 * Where the error of a run that threw came from: the deepest span that passed it up. A call whose
 * parent started another after it had ended was caught, and is not the source.
 */
export function errorSource(
  spans: readonly SpanOutline[],
  rootId: string | null | undefined,
): SpanOutline | undefined {
  const childrenOf = childrenByParent(spans)
  let source: SpanOutline | undefined
  let next = spans.find(({ id, hasError }) => id === rootId && hasError)
  while (next) {
    source = next
    const children = childrenOf.get(source.id) ?? []
    const lastStart = children.reduce((last, span) => Math.max(last, span.startedAtUs ?? 0), 0)
    next = children.find(
      ({ hasError, endedAtUs }) => hasError && (endedAtUs ?? Infinity) >= lastStart,
    )
  }
  return source
}

/** The first span after this one that threw, going round at the end. */
export function nextError(
  spans: readonly SpanOutline[],
  afterId: string | undefined,
): SpanOutline | undefined {
  const start = spans.findIndex(({ id }) => id === afterId) + 1
  return [...spans.slice(start), ...spans.slice(0, start)].find(({ hasError }) => hasError)
}

/** The span that took longest, leaving out its children's time. Otherwise it would be the root. */
export function slowestSpan(spans: readonly SpanOutline[]): SpanOutline | undefined {
  const childrenOf = childrenByParent(spans)
  const durationOf = (span: SpanOutline): number => spanDurationMs(span) ?? 0
  let slowest: { span?: SpanOutline; ownMs: number } = { ownMs: 0 }
  for (const span of spans) {
    const childrenMs = (childrenOf.get(span.id) ?? []).reduce(
      (sum, child) => sum + durationOf(child),
      0,
    )
    const ownMs = durationOf(span) - childrenMs
    if (ownMs > slowest.ownMs) slowest = { span, ownMs }
  }
  return spans.length > 1 ? slowest.span : undefined
}
