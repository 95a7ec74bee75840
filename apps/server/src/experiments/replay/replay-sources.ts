import type { ReplaySource } from "@bitfab/api/contract"
import { chunks } from "../../base/db/chunks"
import { fromJson } from "../../base/db/columns"
import type { TraceRow } from "../../base/db/tables/traces"
import type { Scope } from "../../base/scope"
import { getTraceColumns, metadataOf, tokensOf } from "../../traces/queries"

const COLUMNS = [
  "rootSpanId",
  "durationMs",
  "inputTokens",
  "outputTokens",
  "cachedTokens",
  "model",
  "ingestionType",
  "metadata",
  "dbSnapshotRef",
  "unreplayableReason",
  "status",
] as const

function toSource(
  trace: Pick<TraceRow, "id" | (typeof COLUMNS)[number]>,
  withMetadata: boolean,
): ReplaySource {
  return {
    originalTraceId: trace.id,
    originalSpanId: trace.rootSpanId,
    originalDurationMs: trace.durationMs,
    originalTokens: tokensOf(trace),
    originalModel: trace.model,
    ingestionType: trace.ingestionType,
    originalMetadata: withMetadata ? metadataOf(trace) : undefined,
    dbSnapshotRef: fromJson<ReplaySource["dbSnapshotRef"]>(trace.dbSnapshotRef) ?? undefined,
    unreplayableReason: trace.unreplayableReason,
    adaptable: trace.status === "completed" && trace.rootSpanId !== null,
  }
}

/** In the order given, without the traces that no longer exist. */
export async function loadSources(
  scope: Scope,
  traceIds: string[],
  withMetadata: boolean,
): Promise<ReplaySource[]> {
  const sources: ReplaySource[] = []
  for (const chunk of chunks(traceIds, 1000)) {
    const traces = await getTraceColumns(scope, chunk, COLUMNS)
    const found = chunk.flatMap((id) => traces.get(id) ?? [])
    sources.push(...found.map((trace) => toSource(trace, withMetadata)))
  }
  return sources
}
