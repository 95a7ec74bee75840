// A program goes on sending a trace that is deleted while it runs, and each model call repeats the
// history before it. So the id of such a trace is kept, and nothing else of it.

import { sql } from "kysely"
import { insertRows } from "../../base/db/insert-rows"
import { deleteOwn, selectOwn } from "../../base/db/own-rows"
import type { Scope } from "../../base/scope"
import { asDropped } from "./deleted-originals"
import type { IngestRecord } from "./records"

/** Notes those of the traces that may still be running. Call it just before they are deleted. */
export async function rememberUnfinished(scope: Scope, ids: string[]): Promise<void> {
  // An OpenTelemetry trace is completed during any long call, with a child in its root's place.
  const childAsRoot = selectOwn(scope, "spans")
    .select("spans.id")
    .where("spans.traceId", "=", sql.ref<string>("traces.id"))
    .where("spans.id", "=", sql.ref<string>("traces.rootSpanId"))
    .where("spans.parentRawId", "is not", null)
  const rows = await selectOwn(scope, "traces", { id: ids })
    .select(["organizationId", "runId"])
    .where((eb) => eb("status", "<>", "completed").or(eb.exists(childAsRoot)))
    .execute()
  await insertRows(scope.db, "deletedRuns", rows, "on conflict do nothing")
}

/** Only a replay's closing record is kept, emptied, since its experiment waits for it. */
function remainsOf(record: IngestRecord): IngestRecord[] {
  if (record.kind === "span" || !record.closes || !record.facts.originalTraceId) return []
  return [{ ...asDropped(record), replayOutcome: undefined }]
}

/**
 * Leaves out the records of traces that were deleted while they ran, unless they come from a file.
 * `newIds` names the traces that hold nothing yet. They must be locked.
 */
export async function withoutDeletedRuns(
  scope: Scope,
  records: IngestRecord[],
  newIds: string[],
): Promise<IngestRecord[]> {
  if (scope.isHistory || newIds.length === 0) return records
  const rows = await selectOwn(scope, "deletedRuns", { runId: newIds }).select("runId").execute()
  if (rows.length === 0) return records
  const deleted = new Set(rows.map(({ runId }) => runId))
  // On PostgreSQL, blank rows were inserted in order to lock them.
  await deleteOwn(scope, "traces", { id: [...deleted] }).execute()
  return records.flatMap((record) => (deleted.has(record.traceId) ? remainsOf(record) : record))
}
