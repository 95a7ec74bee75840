import type { TraceRow } from "../../base/db/tables/traces"
import type { Scope } from "../../base/scope"
import { linkSpans, type ParentLink } from "./parent-links"
import { HEAD_COLUMNS, type SpanHead, spansOf } from "./span-queries"

/** All of a trace's spans in start order, without their payloads. */
export async function loadOutline(
  scope: Scope,
  trace: TraceRow,
): Promise<(SpanHead & ParentLink)[]> {
  const heads = await spansOf(scope, trace.id).select(HEAD_COLUMNS).orderBy("startOrder").execute()
  return linkSpans(heads, trace.rootSpanId)
}
