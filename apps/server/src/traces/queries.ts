import type { TraceSearchRow, TraceSummary } from "@bitfab/api/contract"
import type { TokenUsage } from "@bitfab/core"
import { type SelectQueryBuilder, sql } from "kysely"
import type { Tables } from "../base/db/database"
import { lockRows } from "../base/db/dialect"
import { upsertRows } from "../base/db/insert-rows"
import { selectOwn } from "../base/db/own-rows"
import type { TraceRow, Usage } from "../base/db/tables/traces"
import { notFound } from "../base/http/errors"
import { parseExactly, scalarPairs } from "../base/lib/exact-json"
import type { JsonObject } from "../base/lib/json-values"
import type { Scope } from "../base/scope"
import { formatOptionalTime } from "./microseconds"

function selectTraces(
  scope: Scope,
  ids: readonly string[],
  lock: boolean,
): SelectQueryBuilder<Tables, "traces", object> {
  const query = selectOwn(scope, "traces", { id: ids })
  // Always in id order, so that two transactions never wait for each other.
  return lock ? lockRows(scope.db, query.orderBy("id")) : query
}

/** Unknown ids are left out. `lock` holds the rows until the scope's transaction ends. */
export async function getTraces(
  scope: Scope,
  ids: readonly string[],
  { lock = false } = {},
): Promise<Map<string, TraceRow>> {
  const rows = await selectTraces(scope, ids, lock).selectAll().execute()
  return new Map(rows.map((row) => [row.id, row]))
}

/** Like `getTraces`, with only some columns. A whole row takes several times as long to read. */
export async function getTraceColumns<Column extends keyof TraceRow>(
  scope: Scope,
  ids: readonly string[],
  columns: readonly Column[],
  { lock = false } = {},
): Promise<Map<string, Pick<TraceRow, Column | "id">>> {
  const selected: (keyof TraceRow)[] = ["id", ...columns]
  const rows = await selectTraces(scope, ids, lock).select(selected).execute()
  return new Map(rows.map((row) => [row.id, row]))
}

export async function getTrace(scope: Scope, id: string, { lock = false } = {}): Promise<TraceRow> {
  const trace = (await getTraces(scope, [id], { lock })).get(id)
  if (!trace) throw notFound("Trace", id)
  return trace
}

/** Inserts the rows, or replaces them. They must be locked. */
export function saveTraces(scope: Scope, traces: readonly TraceRow[]): Promise<void> {
  return upsertRows(scope, "traces", traces, ["id"])
}

export function tokensOf(
  row: Pick<Usage, "inputTokens" | "outputTokens" | "cachedTokens">,
): TokenUsage | null {
  const { inputTokens: input, outputTokens: output, cachedTokens: cached } = row
  if (input === null && output === null) return null
  return { input, output, cached, total: (input ?? 0) + (output ?? 0) }
}

/** For responses only: its longest integers are in the form that `stringifyExactly` restores. */
export function metadataOf(row: Pick<TraceRow, "metadata">): JsonObject {
  return parseExactly(row.metadata) as JsonObject
}

/** It ended short of its spans, any of which may have been a model call. */
function hasLostSpans(row: Pick<TraceRow, "status" | "closed">): boolean {
  return row.status === "pending" ? row.closed === 1 : row.status === "failed"
}

/** The `costUsd` column adds up the spans that arrived, which may not be all of them. */
export function knownCost(row: Pick<TraceRow, "status" | "closed" | "costUsd">): number | null {
  return hasLostSpans(row) ? null : row.costUsd
}

/** `hasLostSpans`, as a condition on a row of `traces`. */
export const HAS_LOST_SPANS = sql`(traces.status = 'failed'
  or (traces.status = 'pending' and traces.closed = 1))`

/** Whether spans are known to be missing, as opposed to still on their way. */
export function isIncomplete(row: TraceRow): boolean {
  return hasLostSpans(row) || (row.status !== "pending" && row.hasGaps === 1)
}

/** `isIncomplete`, as a condition on a row of `traces`. */
export const IS_INCOMPLETE = sql`(${HAS_LOST_SPANS}
  or (traces.status <> 'pending' and traces."hasGaps" = 1))`

export function toTraceSearchRow(row: TraceRow): TraceSearchRow {
  return {
    id: row.id,
    traceFunctionKey: row.traceFunctionKey,
    name: row.name ?? row.traceFunctionKey,
    status: row.status,
    createdAt: row.createdAt,
    callerMetadata: Object.fromEntries(scalarPairs(metadataOf(row))),
    experimentId: row.experimentId,
    durationMs: row.durationMs,
    tokens: tokensOf(row),
  }
}

export function toTraceSummary(row: TraceRow): TraceSummary {
  return {
    ...toTraceSearchRow(row),
    startedAt: formatOptionalTime(row.startedAtUs),
    ingestionType: row.ingestionType,
    sessionId: row.sessionId,
    rootSpanId: row.rootSpanId,
    spanCount: row.spanCount,
    hasError: row.hasError === 1,
    hasSpanErrors: row.hasSpanErrors === 1,
    incomplete: isIncomplete(row),
    model: row.model,
    costUsd: knownCost(row),
    inputPreview: row.inputPreview,
    outputPreview: row.outputPreview,
    replayable: row.unreplayableReason === null,
    unreplayableReason: row.unreplayableReason,
    hasDbSnapshot: row.dbSnapshotRef !== null,
    originalTraceId: row.originalTraceId,
    attempt: row.attempt,
  }
}
