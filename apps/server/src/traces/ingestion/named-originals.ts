import { selectOwn } from "../../base/db/own-rows"
import { distinct } from "../../base/lib/id-lists"
import type { Scope } from "../../base/scope"
import type { FindOriginals } from "../pieces/pools"
import type { IngestRecord } from "./records"

/** The traces of those of the spans that are stored, by either of a span's two ids. */
export async function tracesOfSpans(scope: Scope, ids: string[]): Promise<Map<string, string>> {
  if (ids.length === 0) return new Map()
  const byPublicId = selectOwn(scope, "spans", { id: ids }).whereRef("id", "<>", "rawId")
  const rows = await selectOwn(scope, "spans", { rawId: ids })
    .select(["rawId as id", "traceId"])
    .unionAll(byPublicId.select(["id", "traceId"]))
    .execute()
  return new Map(rows.map(({ id, traceId }) => [id, traceId]))
}

/** Knows a replay's original before the replay ends, since its spans name the original's root. */
export function originalsNamedBy(scope: Scope, records: readonly IngestRecord[]): FindOriginals {
  return async (traceIds) => {
    const sources = new Map<string, string>()
    for (const record of records) {
      if (record.kind !== "span" || !record.sourceSpanId) continue
      sources.set(record.traceId, record.sourceSpanId)
    }
    const spanIds = distinct(traceIds.flatMap((id) => sources.get(id) ?? []))
    const traces = await tracesOfSpans(scope, spanIds)
    const originals = new Map<string, string>()
    for (const id of traceIds) {
      const originalId = traces.get(sources.get(id) ?? "")
      if (originalId) originals.set(id, originalId)
    }
    return originals
  }
}
