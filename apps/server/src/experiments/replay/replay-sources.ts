import type { ReplaySource } from "@bitfab/api/contract"
import { chunks } from "../../base/db/chunks"
import { fromJson } from "../../base/db/columns"
import type { TraceRow } from "../../base/db/tables/traces"
import type { Scope } from "../../base/scope"
import { getTraceColumns, metadataOf, tokensOf } from "../../traces/queries"
import { idsOf, type Selected } from "./selection"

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
  "sessionId",
] as const

function toSource(
  trace: Pick<TraceRow, "id" | (typeof COLUMNS)[number]>,
  { turn }: Selected,
  firstTraceId: string,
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
    turn: turn ? { sessionId: trace.sessionId ?? "", number: turn, firstTraceId } : undefined,
  }
}

/** In the order given, without the traces that no longer exist. */
export async function loadSources(
  scope: Scope,
  selection: Selected[],
  withMetadata: boolean,
): Promise<ReplaySource[]> {
  const sources: ReplaySource[] = []
  let firstTraceId = ""
  for (const chunk of chunks(selection, 1000)) {
    const traces = await getTraceColumns(scope, idsOf(chunk), COLUMNS)
    for (const selected of chunk) {
      if (selected.turn === 1) firstTraceId = selected.traceId
      const trace = traces.get(selected.traceId)
      if (trace) sources.push(toSource(trace, selected, firstTraceId, withMetadata))
    }
  }
  return sources
}
