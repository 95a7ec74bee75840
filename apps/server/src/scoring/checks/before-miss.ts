import type { FidelityCounts } from "@bitfab/api/contract"
import { fromJson } from "../../base/db/columns"
import { selectOwn } from "../../base/db/own-rows"
import type { Scope } from "../../base/scope"
import type { SpanView } from "../../traces/spans/span-view"
import type { Judgement } from "../verdicts/judgement"

/** The first call of a replay that had no recording. */
export interface Miss {
  spanId: string | undefined
  /** The verdict of whatever the calls before it do not decide. */
  skip: Judgement
}

interface BeforeMiss {
  spans: SpanView[]
  /** Those that had not ended when it happened, the missed call's among them. */
  unfinishedIds: Set<string>
}

export function skipForMiss(error: string | null): Judgement {
  const annotation = error ?? "A call had no recording."
  return { outcome: "skipped", skipReason: "missed", annotation }
}

/** By the id of the replay. */
export async function loadMisses(scope: Scope, traceIds: string[]): Promise<Map<string, Miss>> {
  const items = await selectOwn(scope, "experimentItems", { traceId: traceIds, errorKind: "miss" })
    .select(["traceId", "error", "fidelityCounts"])
    .execute()
  return new Map(
    items.map(({ traceId, error, fidelityCounts }) => {
      const spanId = fromJson<FidelityCounts>(fidelityCounts)?.firstMiss?.spanId
      return [traceId as string, { spanId, skip: skipForMiss(error) }]
    }),
  )
}

/**
 * The trace as it stood when the call was blocked. All that follows is the work of the block, so it
 * says nothing about the code. Undefined when the call has no span.
 */
export function beforeMiss(spans: SpanView[], { spanId }: Miss): BeforeMiss | undefined {
  const position = spans.findIndex(({ id, rawId }) => id === spanId || rawId === spanId)
  const missed = spans[position]
  if (!missed) return undefined
  const unfinishedIds = new Set<string>()
  const byId = new Map<string | null, SpanView>(spans.map((span) => [span.id, span]))
  for (let span: SpanView | undefined = missed; span; span = byId.get(span.parentId)) {
    unfinishedIds.add(span.id)
  }
  const started = spans.filter((span, at) => at <= position || unfinishedIds.has(span.id))
  const { startedAtUs: missedAtUs } = missed
  for (const { id, endedAtUs } of started) {
    if (endedAtUs === null || missedAtUs === null || endedAtUs > missedAtUs) unfinishedIds.add(id)
  }
  const unended = { error: null, endedAtUs: missedAtUs }
  return {
    spans: started.map((span) => (unfinishedIds.has(span.id) ? { ...span, ...unended } : span)),
    unfinishedIds,
  }
}
