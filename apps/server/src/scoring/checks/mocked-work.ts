import type { Scope } from "../../base/scope"
import { linkedCalls, mockedSubtrees, pairCalls } from "../../traces/spans/pair-calls"
import { loadSpans, type SpanView } from "../../traces/spans/span-view"
import { originalIdsOf } from "../assertions/lineage"
import type { MockedWork } from "./finding"
import type { LoadedTrace } from "./loaded-trace"

/** Given some of a replay's spans, what the mocked ones did when they were recorded. */
export type MockedWorkOf = (spans: SpanView[]) => MockedWork

/** How long at least one of these spans was running. */
function coveredMs(spans: SpanView[]): number {
  const byStart = spans.toSorted((a, b) => (a.startedAtUs ?? 0) - (b.startedAtUs ?? 0))
  let coveredUs = 0
  let reachedUs = 0
  for (const { startedAtUs, endedAtUs } of byStart) {
    if (startedAtUs === null || endedAtUs === null || endedAtUs <= reachedUs) continue
    coveredUs += endedAtUs - Math.max(startedAtUs, reachedUs)
    reachedUs = endedAtUs
  }
  return coveredUs / 1000
}

async function loadRecording(scope: Scope, originalId: string): Promise<SpanView[]> {
  const spans = (await loadSpans(scope, [originalId])).get(originalId) ?? []
  if (!spans.some((span) => span.mocked)) return spans
  // An original that is itself a replay with mocks does not show their work either.
  const firstId = (await originalIdsOf(scope, [originalId])).get(originalId) ?? originalId
  return (await loadSpans(scope, [firstId])).get(firstId) ?? []
}

/**
 * A mocked call never runs its body, so the calls within it, its tokens and its time are absent
 * from the replay whatever the code does.
 */
export async function loadMockedWork(
  scope: Scope,
  { trace, spans }: LoadedTrace,
): Promise<MockedWorkOf | undefined> {
  if (!trace.originalTraceId || !spans.some((span) => span.mocked)) return undefined
  const recorded = await loadRecording(scope, trace.originalTraceId)
  const linked = linkedCalls(recorded, spans)
  // Pairing the other calls reads all their arguments, and only the mocked ones matter here.
  const isAllLinked = spans.every((span) => !span.mocked || linked.has(span))
  const allPairs = [...(isAllLinked ? linked : pairCalls(recorded, spans))].filter(
    ([call]) => call.mocked,
  )
  return (within) => {
    const included = new Set(within.map((span) => span.id))
    const pairs = allPairs.filter(([call]) => included.has(call.id))
    const answered = new Set(pairs.map(([, original]) => original))
    const skipped = mockedSubtrees(recorded, pairs)
    return {
      hidden: skipped.filter((span) => !answered.has(span)),
      savedTokens: skipped.reduce((sum, span) => sum + (span.usage?.total ?? 0), 0),
      savedMs: coveredMs([...answered]),
    }
  }
}
