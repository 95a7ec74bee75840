// A trace that lost a span to a refusal would look whole, since other tools send no count of spans.
// So it lists such spans in its metadata, and expects them until they arrive.

import { selectOwn } from "../../base/db/own-rows"
import type { TraceRow } from "../../base/db/tables/traces"
import { HttpError } from "../../base/http/errors"
import { stringifyExactly } from "../../base/lib/exact-json"
import { distinct } from "../../base/lib/id-lists"
import type { Scope } from "../../base/scope"
import { optionalRawId } from "../../traces/ingestion/record-fields"
import { metadataOf } from "../../traces/queries"
import { groupByTrace } from "../../traces/spans/span-view"
import { toTraceId } from "./foreign"
import { STAND_IN_ID } from "./own-content"
import type { RefusedSpan } from "./protocol"

const METADATA_KEY = "bitfab.refused_spans"
/** Any more are listed when the file is imported again. */
const MAX_LISTED = 1000

/** How to read what identifies a span. Each may fail, as the span as a whole did. */
export interface SpanIdentity {
  traceId(): string | null
  id(): string | null
  times(): [startedAtUs: number | null, endedAtUs: number | null]
}

export function unlessRefused<Value>(read: () => Value): Value | null {
  try {
    return read()
  } catch (error) {
    if (error instanceof HttpError) return null
    throw error
  }
}

/** A span with no usable id is known by its times, which mending the id does not change. */
function keyOfTimes(times: (number | null)[] | null): string {
  return `no id, times ${times?.join("-") ?? "unknown"}`
}

/** Undefined if there is no telling which trace it belongs to. */
export function toRefusedSpan({ traceId, id, times }: SpanIdentity): RefusedSpan | undefined {
  const foreignId = unlessRefused(traceId)
  if (foreignId === null) return undefined
  const key = unlessRefused(() => optionalRawId(id(), "id")) ?? keyOfTimes(unlessRefused(times))
  return { kind: "refused", traceId: toTraceId(foreignId), key }
}

function listedKeys(trace: TraceRow): string[] {
  const keys = trace.metadata.includes(METADATA_KEY) && metadataOf(trace)[METADATA_KEY]
  return Array.isArray(keys) ? keys : []
}

function setListedKeys(trace: TraceRow, keys: string[]): void {
  const listed = keys.length > 0 ? keys : undefined
  trace.metadata = stringifyExactly({ ...metadataOf(trace), [METADATA_KEY]: listed })
}

export function listRefused(trace: TraceRow, refused: RefusedSpan[]): void {
  if (refused.length === 0 || trace.status === "dropped") return
  const keys = distinct([...listedKeys(trace), ...refused.map(({ key }) => key)])
  setListedKeys(trace, keys.slice(0, MAX_LISTED))
}

/** Makes each trace expect the refused spans that it still lacks. The caller saves the rows. */
export async function expectRefused(scope: Scope, all: TraceRow[]): Promise<void> {
  const traces = all.filter((trace) => listedKeys(trace).length > 0)
  if (traces.length === 0) return
  const ids = traces.map(({ id }) => id)
  const rows = await selectOwn(scope, "spans", { traceId: ids })
    .select(["traceId", "rawId", "startedAtUs", "endedAtUs"])
    .execute()
  const spans = groupByTrace(ids, rows)
  for (const trace of traces) {
    const missing = new Set(listedKeys(trace))
    for (const { rawId, startedAtUs, endedAtUs } of spans.get(trace.id) ?? []) {
      missing.delete(rawId)
      if (rawId !== STAND_IN_ID) missing.delete(keyOfTimes([startedAtUs, endedAtUs]))
    }
    setListedKeys(trace, [...missing])
    trace.expectedSpanCount = missing.size > 0 ? trace.spanCount + missing.size : null
    if (missing.size > 0 && trace.status === "completed") trace.status = "pending"
  }
}
