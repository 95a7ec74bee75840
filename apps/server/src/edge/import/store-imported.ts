import { isDeepStrictEqual } from "node:util"
import { chunks } from "../../base/db/chunks"
import { now } from "../../base/db/columns"
import type { TraceRow } from "../../base/db/tables/traces"
import { stringifyExactly } from "../../base/lib/exact-json"
import { distinct } from "../../base/lib/id-lists"
import { inTransaction, type Scope, type TraceChange } from "../../base/scope"
import { blankTrace } from "../../traces/ingestion/merge-records"
import { KEY_RANK } from "../../traces/ingestion/records"
import { storeRecords } from "../../traces/ingestion/store-records"
import { formatMicroseconds } from "../../traces/microseconds"
import { patchedColumns } from "../../traces/patch-trace"
import { getTraces, metadataOf, saveTraces } from "../../traces/queries"
import { recount } from "../../traces/recount"
import { groupByTrace } from "../../traces/spans/span-view"
import { registerTraceFunctions } from "../../traces/trace-functions"
import { becameWhole, updateDerivedColumns } from "../../traces/trace-state"
import { loadPricing } from "../../traces/usage/prices"
import { placeRoots } from "./place-roots"
import type { RefusedSpan } from "./protocol"
import { expectRefused, listRefused } from "./refused-spans"
import type { ImportedRecord, ImportedSpan } from "./to-records"

export interface ImportOptions {
  /** The sender is still running, so a trace ends only when its outermost span arrives. */
  live?: boolean
  /** Outranks every other source of a key. */
  traceFunctionKey?: string
}

/** A trace's own record outranks its root, and the root its other spans. */
function applyFacts(trace: TraceRow, spans: ImportedSpan[]): void {
  for (const { trace: facts, root, isEntry } of spans) {
    const overrides = root !== undefined && trace.payload === null
    for (const column of ["name", "sessionId"] as const) {
      trace[column] = overrides
        ? (facts[column] ?? trace[column])
        : (trace[column] ?? facts[column])
    }
    if (isEntry && trace.payload === null) {
      const [held, sent] = [metadataOf(trace), facts.metadata]
      trace.metadata = stringifyExactly({ ...held, ...sent, ...(!overrides && held) })
    }
  }
  Object.assign(trace, patchedColumns(trace))
}

/** New spans can leave a trace without its function's key until its root is placed again. */
function toChange(before: TraceRow | undefined, trace: TraceRow): TraceChange {
  const hasNewSpans =
    trace.spanCount !== before?.spanCount || trace.traceFunctionKey !== before.traceFunctionKey
  return { trace, becameWhole: becameWhole(before, trace), hasNewSpans }
}

/**
 * Works out what follows for the traces that are closed and not postponed, and saves those that
 * differ from `stored`.
 */
async function finishImported(
  scope: Scope,
  traces: TraceRow[],
  stored: Map<string, TraceRow>,
  postponed?: ReadonlySet<string>,
): Promise<void> {
  const closed = traces.filter((trace) => trace.closed && !postponed?.has(trace.id))
  await placeRoots(
    scope,
    closed.filter((trace) => trace.spanCount > 0 || trace.payload !== null),
  )
  await expectRefused(scope, closed)
  await recount(
    scope,
    closed.filter((trace) => trace.needsRecount),
  )
  for (const trace of traces) updateDerivedColumns(trace)
  const changed = traces.filter((trace) => !isDeepStrictEqual(trace, stored.get(trace.id)))
  for (const trace of changed) Object.assign(trace, { updatedAt: now(), needsIndexing: 1 })
  await saveTraces(scope, changed)
  await registerTraceFunctions(
    scope,
    changed.flatMap((trace) => trace.traceFunctionKey ?? []),
  )
  await scope.onTracesChanged(
    scope,
    changed.map((trace) => toChange(stored.get(trace.id), trace)),
  )
}

/** Finishes traces that are stored already, after making `change` to each. */
export function finishStored(
  organization: Scope,
  ids: string[],
  change?: Partial<TraceRow>,
): Promise<void> {
  return inTransaction(organization, async (scope) => {
    const stored = await getTraces(scope, ids, { lock: true })
    const traces = [...stored.values()]
      .filter((trace) => trace.ingestionType === "imported")
      .map((trace) => ({ ...trace, ...change }))
    await finishImported(scope, traces, stored)
  })
}

function markImported(stored: TraceRow, spans: ImportedSpan[], options: ImportOptions): TraceRow {
  const trace: TraceRow = { ...stored, ingestionType: "imported" }
  if (trace.startedAtUs !== null) trace.createdAt = formatMicroseconds(trace.startedAtUs)
  if (!options.live || spans.some((span) => span.isEntry)) trace.closed = 1
  if (options.traceFunctionKey) {
    trace.traceFunctionKey = options.traceFunctionKey
    trace.keyRank = KEY_RANK.traceRecord
  }
  applyFacts(trace, spans)
  return trace
}

/** A sender that is still running may send the rest of a trace after the span that was refused. */
async function openEmptyTraces(scope: Scope, refused: RefusedSpan[]): Promise<void> {
  const ids = distinct(refused.map(({ traceId }) => traceId)).toSorted()
  const blanks = ids.map(
    (id): TraceRow => ({ ...blankTrace(scope.organizationId, id), ingestionType: "imported" }),
  )
  for (const rows of chunks(blanks)) {
    const insert = scope.db.insertInto("traces").values(rows)
    await insert.onConflict((conflict) => conflict.doNothing()).execute()
  }
}

/**
 * Stores another tool's records, all or none, in any order and any number of times. Gives the ids
 * of the traces that were not here before. The caller finishes the `postponed` ones later.
 */
export async function storeImported(
  caller: Scope,
  all: (ImportedRecord | RefusedSpan)[],
  options: ImportOptions,
  postponed: ReadonlySet<string>,
): Promise<string[]> {
  if (all.length === 0) return []
  // Loading the price table inside the transaction would hold up every other request.
  await loadPricing(caller.env)
  return inTransaction(caller, async (scope) => {
    const before = await getTraces(scope, distinct(all.map(({ traceId }) => traceId)), {
      lock: true,
    })
    // A trace that was reseeded since it was imported holds a newer run, which stays as it is.
    const records = all.filter(
      ({ traceId }) => (before.get(traceId)?.ingestionType ?? "imported") === "imported",
    )
    await storeRecords(
      scope,
      records.filter((record) => record.kind !== "refused"),
    )
    const refusals = records.filter((record) => record.kind === "refused")
    if (options.live) await openEmptyTraces(scope, refusals)
    const ids = distinct(records.map(({ traceId }) => traceId))
    const stored = await getTraces(scope, ids, { lock: true })
    const spans = groupByTrace(
      ids,
      records.filter((record) => record.kind === "span"),
    )
    const traces = [...stored.values()].map((row) =>
      markImported(row, spans.get(row.id) ?? [], options),
    )
    const refused = groupByTrace(ids, refusals)
    for (const trace of traces) listRefused(trace, refused.get(trace.id) ?? [])
    // A span that just arrived may have displaced the root that was placed last.
    for (const trace of traces) trace.rootSpanId = before.get(trace.id)?.rootSpanId ?? null
    await finishImported(scope, traces, stored, postponed)
    return [...stored.keys()].filter((id) => !before.has(id))
  })
}
