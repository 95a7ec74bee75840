import type { CoverageGroup } from "@bitfab/api/contract"
import { chunks } from "../../base/db/chunks"
import { selectOwn } from "../../base/db/own-rows"
import type { SpanRow, TraceRow } from "../../base/db/tables/traces"
import { groupBy } from "../../base/lib/group-by"
import { distinct } from "../../base/lib/id-lists"
import { shareThread } from "../../base/lib/share-thread"
import type { Scope } from "../../base/scope"

export const GROUPED_COLUMNS = [
  "id",
  "rootSpanId",
  "ingestionType",
  "hasError",
  "hasSpanErrors",
  "spanCount",
  "unreplayableReason",
] as const

export type GroupedTrace = Pick<TraceRow, (typeof GROUPED_COLUMNS)[number]>

export interface Behaviour extends Pick<CoverageGroup, "tools" | "ending"> {
  traces: GroupedTrace[]
}

function isTool(span: Pick<SpanRow, "id" | "type">, trace: GroupedTrace): boolean {
  if (span.id === trace.rootSpanId) return false
  // `withSpan` gives this type by default. In another tool's trace, it marks that tool's plumbing.
  if (span.type === "custom") return trace.ingestionType !== "imported"
  return span.type === "function" || span.type === "handoff"
}

function endingOf({ hasError, hasSpanErrors }: GroupedTrace): Behaviour["ending"] {
  if (hasError) return "threw"
  return hasSpanErrors ? "recovered" : "returned"
}

/** Groups traces, keeping their order. Equal behaviours get equal keys in every call. */
export async function groupByBehaviour(
  scope: Scope,
  traces: readonly GroupedTrace[],
): Promise<Map<string, Behaviour>> {
  const behaviours = new Map<string, Behaviour>()
  for (const batch of chunks(traces)) {
    const rows = await selectOwn(scope, "spans", { traceId: batch.map(({ id }) => id) })
      .select(["traceId", "id", "name", "type"])
      .where("type", "<>", "llm")
      .execute()
    const spans = groupBy(rows, ({ traceId }) => traceId)
    for (const trace of batch) {
      const calls = spans.get(trace.id)?.filter((span) => isTool(span, trace)) ?? []
      const tools = distinct(calls.flatMap(({ name }) => name || [])).sort()
      const ending = endingOf(trace)
      const key = JSON.stringify([ending, tools])
      const behaviour = behaviours.get(key) ?? { tools, ending, traces: [] }
      behaviours.set(key, behaviour)
      behaviour.traces.push(trace)
    }
    await shareThread()
  }
  return behaviours
}
