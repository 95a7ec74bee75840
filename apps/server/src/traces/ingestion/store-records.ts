import { chunks } from "../../base/db/chunks"
import { now } from "../../base/db/columns"
import { isPostgres } from "../../base/db/dialect"
import { insertRows } from "../../base/db/insert-rows"
import type { SpanRow, TraceRow } from "../../base/db/tables/traces"
import { distinct } from "../../base/lib/id-lists"
import type { TraceChange } from "../../base/scope"
import { inTransaction, type Scope } from "../../base/scope"
import { deleteTraceContents } from "../delete-traces"
import { getTraces, saveTraces } from "../queries"
import { storedRawTrace } from "../raw-trace"
import { linkUsage, recount, recountFrom } from "../recount"
import { groupByTrace } from "../spans/span-view"
import { registerTraceFunctions } from "../trace-functions"
import { becameWhole, updateDerivedColumns } from "../trace-state"
import { countUsage, sumUsage } from "../usage/count-usage"
import { loadPricing, type PriceCall } from "../usage/prices"
import { withoutReplaysOfDeleted } from "./deleted-originals"
import { withoutDeletedRuns } from "./deleted-runs"
import { insertSpans, type NewSpan, toNewSpan } from "./insert-spans"
import { blankTrace, eraseContent, mergeSpan, mergeTraceRecord } from "./merge-records"
import type { IngestRecord, TraceRecord } from "./records"

/** Up to this size a trace is recounted on every change. A longer one is when it ends. */
const MAX_SPANS_TO_RECOUNT = 500

/** Dispatched with the number of new spans as its detail. */
export const SPANS_STORED = "spans-stored"

interface Change {
  before: TraceRow
  trace: TraceRow
  hasRow: boolean
  isTouched: boolean
  isDropped: boolean
  /** The closing record, which a dropped trace's row does not keep. */
  closing: TraceRecord | undefined
}

function byStart(a: IngestRecord, b: IngestRecord): number {
  return (a.startedAtUs ?? 0) - (b.startedAtUs ?? 0)
}

/** Locks the records' traces, and leaves out those that take no more records. */
async function openTraces(scope: Scope, records: IngestRecord[]): Promise<Map<string, Change>> {
  const ids = distinct(records.toSorted(byStart).map((record) => record.traceId))
  const blanks = ids.map((id) => blankTrace(scope.organizationId, id))
  if (isPostgres(scope.db)) {
    // A row must exist to be locked against another server that has part of the same trace.
    for (const rows of chunks(blanks.toSorted((a, b) => (a.id < b.id ? -1 : 1)))) {
      const insert = scope.db.insertInto("traces").values(rows)
      await insert.onConflict((conflict) => conflict.doNothing()).execute()
    }
  }
  const stored = await getTraces(scope, ids, { lock: true })
  const changes = new Map<string, Change>()
  for (const blank of blanks) {
    const before = stored.get(blank.id) ?? blank
    // After a reseed, a repeated batch would belong to the run that has left this id.
    if (before.status === "dropped" || before.runId !== before.id) continue
    changes.set(before.id, {
      before,
      trace: { ...before },
      hasRow: before !== blank,
      isTouched: false,
      isDropped: false,
      closing: undefined,
    })
  }
  return changes
}

function isNew({ before }: Change): boolean {
  return before.spanCount === 0 && before.payload === null
}

function idsOfNew(changes: Map<string, Change>): string[] {
  return tracesOf([...changes.values()], isNew).map(({ id }) => id)
}

function applyTraceRecords(changes: Map<string, Change>, records: IngestRecord[]): void {
  for (const record of records) {
    const change = changes.get(record.traceId)
    if (record.kind !== "trace" || !change || change.trace.payload === record.payload) continue
    mergeTraceRecord(change.trace, record)
    change.isTouched = true
    change.isDropped ||= record.dropped
    if (record.closes) change.closing = record
  }
}

async function applySpans(
  scope: Scope,
  changes: Map<string, Change>,
  records: IngestRecord[],
  price: PriceCall | undefined,
): Promise<Map<string, NewSpan[]>> {
  const spans = records
    .filter((record) => record.kind === "span")
    .filter((record) => changes.get(record.traceId)?.isDropped === false)
    .map((record) => toNewSpan(scope.organizationId, record, price))
  const added = await insertSpans(scope, spans, (id) => changes.get(id)?.before.spanCount !== 0)
  for (const { traceId, record } of added) {
    const change = changes.get(traceId) as Change
    mergeSpan(change.trace, record)
    change.isTouched = true
  }
  return groupByTrace(changes.keys(), added)
}

/** Adds the new spans' usage to the trace. Returns whether all its spans must be recounted now. */
function countAdded({ before, trace }: Change, added: SpanRow[]): boolean {
  added.sort((a, b) => (a.startOrder < b.startOrder ? -1 : 1))
  if (added.length > 0 && before.spanCount === 0) recountFrom(trace, added)
  else if (added.length > 0) {
    Object.assign(trace, sumUsage([trace, countUsage(linkUsage(added, null))]))
    trace.needsRecount = 1
  }
  const hasEnded = trace.closed !== before.closed || becameWhole(before, trace)
  return trace.needsRecount === 1 && (hasEnded || before.spanCount <= MAX_SPANS_TO_RECOUNT)
}

function toTraceChange({ before, trace, closing }: Change): TraceChange {
  const hasNewSpans = trace.spanCount !== before.spanCount
  if (!becameWhole(before, trace)) return { trace, becameWhole: false, hasNewSpans }
  const replayOutcome = closing
    ? closing.replayOutcome
    : storedRawTrace(trace, JSON.parse).replay_outcome
  return { trace, becameWhole: true, hasNewSpans, replayOutcome }
}

function tracesOf(changes: Change[], isWanted: (change: Change) => boolean): TraceRow[] {
  return changes.filter(isWanted).map(({ trace }) => trace)
}

async function saveChanges(
  scope: Scope,
  changes: Change[],
  added: Map<string, NewSpan[]>,
): Promise<void> {
  const dropped = changes.filter(({ isDropped }) => isDropped)
  // Most are dropped before anything was sent, and then there is nothing to erase.
  await deleteTraceContents(
    scope,
    tracesOf(dropped, (change) => !isNew(change)),
  )
  for (const { trace } of dropped) eraseContent(trace)
  const updatedAt = now()
  const toRecount: TraceRow[] = []
  for (const change of changes) {
    const { trace } = change
    updateDerivedColumns(trace)
    trace.updatedAt = updatedAt
    trace.needsIndexing = 1
    const rows = (added.get(trace.id) ?? []).map(({ row }) => row)
    if (countAdded(change, rows)) toRecount.push(trace)
  }
  await recount(scope, toRecount)
  await insertRows(
    scope.db,
    "traces",
    tracesOf(changes, ({ hasRow }) => !hasRow),
  )
  await saveTraces(
    scope,
    tracesOf(changes, ({ hasRow }) => hasRow),
  )
  await registerTraceFunctions(
    scope,
    changes.map(({ trace }) => trace.traceFunctionKey).filter((key) => key !== null),
  )
  await scope.onTracesChanged(scope, changes.map(toTraceChange))
}

/**
 * Stores parsed records, all or none. They may come in any order and any number of times, from
 * several servers at once. The work does not grow with what a long trace already holds.
 */
export async function storeRecords(caller: Scope, sent: IngestRecord[]): Promise<void> {
  if (sent.length === 0) return
  const hasCalls = sent.some((record) => record.kind === "span" && record.calls.length > 0)
  const price = hasCalls ? await loadPricing(caller.env) : undefined
  const detail = await inTransaction(caller, async (scope) => {
    const wanted = await withoutReplaysOfDeleted(scope, sent)
    const changes = await openTraces(scope, wanted)
    const records = await withoutDeletedRuns(scope, wanted, idsOfNew(changes))
    applyTraceRecords(changes, records)
    const added = await applySpans(scope, changes, records, price)
    const touched = [...changes.values()].filter((change) => change.isTouched)
    await saveChanges(scope, touched, added)
    return [...added.values()].reduce((count, spans) => count + spans.length, 0)
  })
  caller.events.dispatchEvent(new CustomEvent(SPANS_STORED, { detail }))
}
