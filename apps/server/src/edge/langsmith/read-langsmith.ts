import { badRequest } from "../../base/http/errors"
import { asObjects, type JsonObject } from "../../base/lib/json-values"
import type { Reading } from "../import/reading"
import { requireConvertible } from "../import/span-limits"
import { type ImportedRecord, toSpanRecord } from "../import/to-records"
import { spanLabel } from "../otlp/read-request"
import { idsOf, readRun, runIdentity } from "./read-run"

export function isLangSmithRun(row: JsonObject): boolean {
  return "run_type" in row || "dotted_order" in row || row.operation === "patch"
}

/** Reads a run, and the runs that it was exported with in `child_runs`. */
export async function readLangSmithRun(
  { child_runs: children, ...run }: JsonObject,
  reading: Reading,
): Promise<void> {
  const { id, traceId } = idsOf(run)
  const read = (): ImportedRecord[] => {
    if (run.operation === "patch") throw badRequest('This "patch" has no "post" in the same file.')
    requireConvertible(run)
    return [toSpanRecord(readRun(run))]
  }
  await reading.add(spanLabel(run.name, id, "run"), read, runIdentity(run))
  for (const child of asObjects(children)) {
    const place = { parent_run_id: id, trace_id: child.trace_id ?? traceId }
    await readLangSmithRun({ ...child, ...place }, reading)
  }
}
