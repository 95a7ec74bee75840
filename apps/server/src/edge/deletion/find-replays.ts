import { selectOwn } from "../../base/db/own-rows"
import { asObject } from "../../base/lib/json-values"
import type { Scope } from "../../base/scope"
import { getTraceColumns } from "../../traces/queries"
import { spansOf } from "../../traces/spans/span-queries"
import { readSpans } from "../../traces/spans/stored-spans"

type Replay = [id: string, originalId: string]

async function closedReplays(scope: Scope, originalIds: readonly string[]): Promise<Replay[]> {
  const rows = await selectOwn(scope, "traces", { originalTraceId: originalIds })
    .select(["id", "originalTraceId"])
    .where("originalTraceId", "is not", null)
    .execute()
  return rows.map(({ id, originalTraceId }) => [id, originalTraceId as string])
}

async function sourceSpanIdOf(scope: Scope, traceId: string): Promise<unknown> {
  const [span] = await readSpans(scope, spansOf(scope, traceId).orderBy("startOrder").limit(1))
  return span && asObject(JSON.parse(span.payload).rawSpan).input_source_span_id
}

/**
 * Only its closing record names a replay's original. One that is still running, or was killed, is
 * known by its spans, which name the original's root span.
 */
async function unclosedReplays(scope: Scope, originalIds: readonly string[]): Promise<Replay[]> {
  const experimentIds = selectOwn(scope, "experimentSelections", { traceId: originalIds }).select(
    "experimentId",
  )
  const candidates = await selectOwn(scope, "traces")
    .select("id")
    .where("experimentId", "is not", null)
    .where("experimentId", "in", experimentIds)
    .where("originalTraceId", "is", null)
    .execute()
  if (candidates.length === 0) return []
  const originals = [...(await getTraceColumns(scope, originalIds, ["rootSpanId"])).values()]
  const replays: Replay[] = []
  for (const { id } of candidates) {
    const sourceSpanId = await sourceSpanIdOf(scope, id)
    const original = originals.find(({ rootSpanId }) => rootSpanId && rootSpanId === sourceSpanId)
    if (original) replays.push([id, original.id])
  }
  return replays
}

/** Each replay made from these traces, directly or from another replay, with the trace it repeats. */
export async function replaysOf(
  scope: Scope,
  traceIds: readonly string[],
): Promise<Map<string, string>> {
  const originals = new Map<string, string>()
  for (let generation = traceIds; generation.length > 0; ) {
    const found = [
      ...(await closedReplays(scope, generation)),
      ...(await unclosedReplays(scope, generation)),
    ].filter(([id]) => !originals.has(id))
    for (const [id, originalId] of found) originals.set(id, originalId)
    generation = found.map(([id]) => id)
  }
  return originals
}
