import { toFlag } from "../base/db/columns"
import { selectOwn } from "../base/db/own-rows"
import type { SpanRow, TraceRow, Usage } from "../base/db/tables/traces"
import type { Scope } from "../base/scope"
import { type LinkedSpan, type ParentLink, parentLinks } from "./spans/parent-links"
import { groupByTrace } from "./spans/span-view"
import { countUsage } from "./usage/count-usage"

export const USAGE_COLUMNS = [
  "model",
  "inputTokens",
  "outputTokens",
  "cachedTokens",
  "costUsd",
] as const

export const LINK_COLUMNS = ["id", "rawId", "parentRawId", "ancestorRawId"] as const

type CountedSpan = Usage & Pick<SpanRow, "type" | "hasError">

/** Like `linkSpans`, but it copies only what counting needs. */
export function linkUsage(
  spans: readonly (LinkedSpan & CountedSpan)[],
  rootSpanId: string | null,
): (CountedSpan & ParentLink & { id: string })[] {
  return parentLinks(spans, rootSpanId).map(({ id, parentId, parentMissing }, at) => {
    const span = spans[at] as CountedSpan
    const { type, hasError, model, inputTokens, outputTokens, cachedTokens, costUsd } = span
    return {
      id,
      parentId,
      parentMissing,
      type,
      hasError,
      model,
      inputTokens,
      outputTokens,
      cachedTokens,
      costUsd,
    }
  })
}

/** Sets a trace's usage and `hasGaps` from all of its spans, given in start order. */
export function recountFrom(trace: TraceRow, spans: readonly (LinkedSpan & CountedSpan)[]): void {
  const linked = linkUsage(spans, trace.rootSpanId)
  Object.assign(trace, countUsage(linked))
  trace.hasGaps = toFlag(linked.some((span) => span.parentMissing))
  trace.needsRecount = 0
}

/** Like `recountFrom`, but it loads each trace's spans. The caller saves the rows. */
export async function recount(scope: Scope, traces: readonly TraceRow[]): Promise<void> {
  if (traces.length === 0) return
  const ids = traces.map((trace) => trace.id)
  const rows = await selectOwn(scope, "spans", { traceId: ids })
    .select(["traceId", "type", "hasError", ...LINK_COLUMNS, ...USAGE_COLUMNS])
    .orderBy("traceId")
    .orderBy("startOrder")
    .execute()
  const spans = groupByTrace(ids, rows)
  for (const trace of traces) recountFrom(trace, spans.get(trace.id) ?? [])
}
