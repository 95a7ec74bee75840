// A replay holds its original's text, and may still be running when the original is deleted.

import { sql } from "kysely"
import { selectOwn } from "../../base/db/own-rows"
import { distinct } from "../../base/lib/id-lists"
import type { Scope } from "../../base/scope"
import { getTraceColumns } from "../queries"
import { tracesOfSpans } from "./named-originals"
import type { IngestRecord, TraceRecord } from "./records"

/** What a replay's record names: its original, or for a span the original's root span. */
function sourceOf(record: IngestRecord): string | null | undefined {
  if (record.experimentId === null) return null
  return record.kind === "span" ? record.sourceSpanId : record.facts.originalTraceId
}

/** The record with which a replay ends as dropped. A dropped trace would keep its session's id. */
export function asDropped(record: TraceRecord): TraceRecord {
  return { ...record, dropped: true, facts: { ...record.facts, sessionId: null } }
}

/** Those of the experiments that selected a trace which is no longer here. */
async function withDeletedOriginals(scope: Scope, ids: string[]): Promise<string[]> {
  const original = selectOwn(scope, "traces")
    .select("id")
    .where("id", "=", sql.ref<string>("experimentSelections.traceId"))
  const rows = await selectOwn(scope, "experimentSelections", { experimentId: ids })
    .select("experimentId")
    .distinct()
    .where(({ not, exists }) => not(exists(original)))
    .execute()
  return rows.map(({ experimentId }) => experimentId)
}

/**
 * Leaves out the spans of replays whose original has been deleted, and marks those replays as
 * dropped, so that their items still finish. Call it in the transaction that stores the records.
 */
export async function withoutReplaysOfDeleted(
  scope: Scope,
  records: IngestRecord[],
): Promise<IngestRecord[]> {
  const replayed = records.filter(sourceOf)
  if (replayed.length === 0) return records
  const sources = (kind: IngestRecord["kind"]): string[] =>
    distinct(replayed.flatMap((record) => (record.kind === kind && sourceOf(record)) || []))
  // Under this lock, a deletion either has happened or will find these replays.
  const originals = await getTraceColumns(scope, sources("trace"), [], { lock: true })
  const roots = await tracesOfSpans(scope, sources("span"))
  const stored = new Set([...originals.keys(), ...roots.keys()])
  const sourceless = replayed.filter((record) => !stored.has(sourceOf(record) as string))
  if (sourceless.length === 0) return records

  const experimentIds = distinct(sourceless.map((record) => record.experimentId as string))
  const affected = new Set(await withDeletedOriginals(scope, experimentIds))
  const orphans = new Set(
    sourceless.filter((record) => affected.has(record.experimentId as string)),
  )
  return records.flatMap((record): IngestRecord[] => {
    if (!orphans.has(record)) return [record]
    return record.kind === "span" ? [] : [asDropped(record)]
  })
}
