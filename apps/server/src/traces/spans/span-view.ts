import type { TokenUsage } from "@bitfab/core"
import { selectOwn } from "../../base/db/own-rows"
import type { SpanRow } from "../../base/db/tables/traces"
import { asText } from "../../base/lib/json-values"
import type { Scope } from "../../base/scope"
import type { SharedSpanRow } from "../pieces/share-spans"
import { getTraces, tokensOf } from "../queries"
import { linkSpans, type ParentLink } from "./parent-links"
import { readContent, type SpanContent } from "./span-content"
import { parsePayload, readPayloadRows } from "./stored-spans"

/** A span with its payload parsed and its parent resolved. */
export interface SpanView extends SpanContent, ParentLink {
  id: string
  /** The id that its SDK gave it. */
  rawId: string
  traceId: string
  traceFunctionKey: string | null
  name: string | null
  type: string | null
  startedAtUs: number | null
  endedAtUs: number | null
  model: string | null
  /** As this span reports it. A parent may repeat its child's, so sum the trace's row instead. */
  usage: TokenUsage | null
  mocked: boolean
}

function toSpanView(row: SpanRow & ParentLink): SpanView {
  const content = readContent(parsePayload(row, JSON.parse))
  return {
    id: row.id,
    rawId: row.rawId,
    traceId: row.traceId,
    parentId: row.parentId,
    parentMissing: row.parentMissing,
    traceFunctionKey: row.traceFunctionKey,
    // The column is cut short, and cannot hold every character.
    name: asText(content.data.name) ?? row.name,
    type: row.type,
    startedAtUs: row.startedAtUs,
    endedAtUs: row.endedAtUs,
    model: row.model,
    usage: tokensOf(row),
    mocked: row.mocked === 1,
    ...content,
  }
}

/** Gives every trace a list, in the order of `spans`, even when it has none. */
export function groupByTrace<Span extends { traceId: string }>(
  traceIds: Iterable<string>,
  spans: readonly Span[],
): Map<string, Span[]> {
  const groups = new Map<string, Span[]>(Array.from(traceIds, (id) => [id, []]))
  for (const span of spans) groups.get(span.traceId)?.push(span)
  return groups
}

/** All the spans of these traces, payloads included, in start order. */
export async function loadSpanRows(
  scope: Scope,
  traceIds: readonly string[],
): Promise<Map<string, SharedSpanRow[]>> {
  const query = selectOwn(scope, "spans", { traceId: traceIds })
    .orderBy("traceId")
    .orderBy("startOrder")
  return groupByTrace(traceIds, await readPayloadRows(scope, query))
}

/** Each trace's spans in start order. An unknown trace has none. */
export async function loadSpans(
  scope: Scope,
  traceIds: readonly string[],
): Promise<Map<string, SpanView[]>> {
  const traces = await getTraces(scope, traceIds)
  const views = new Map<string, SpanView[]>()
  for (const [traceId, rows] of await loadSpanRows(scope, traceIds)) {
    const linked = linkSpans(rows, traces.get(traceId)?.rootSpanId ?? null)
    views.set(
      traceId,
      linked.map((row) => toSpanView(row)),
    )
  }
  return views
}
