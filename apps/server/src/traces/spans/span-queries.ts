import { isOneOf } from "../../base/db/dialect"
import { selectOwn } from "../../base/db/own-rows"
import type { SpanRow, TraceRow } from "../../base/db/tables/traces"
import { notFound } from "../../base/http/errors"
import type { Scope } from "../../base/scope"
import { asUuid } from "../ingestion/record-fields"
import { getTrace } from "../queries"
import { LINK_COLUMNS, USAGE_COLUMNS } from "../recount"
import { type LinkedSpan, linkSpans, linkToParent, type ParentLink } from "./parent-links"
import { readSpans, type SpanQuery } from "./stored-spans"

/** Every column but the payload and the tags. */
export const HEAD_COLUMNS = [
  ...LINK_COLUMNS,
  ...USAGE_COLUMNS,
  "traceId",
  "traceFunctionKey",
  "name",
  "type",
  "startedAtUs",
  "endedAtUs",
  "hasError",
  "mocked",
  "payloadChars",
] as const

export type SpanHead = Pick<SpanRow, (typeof HEAD_COLUMNS)[number]>
export function spansOf(scope: Scope, traceId: string): SpanQuery {
  return selectOwn(scope, "spans", { traceId })
}

/** All of a trace's spans in start order, without their payloads. */
export async function loadOutline(
  scope: Scope,
  trace: TraceRow,
): Promise<(SpanHead & ParentLink)[]> {
  const heads = await spansOf(scope, trace.id).select(HEAD_COLUMNS).orderBy("startOrder").execute()
  return linkSpans(heads, trace.rootSpanId)
}

/** Resolves the parents of some of a trace's spans, without reading the others. */
export async function withParents<Span extends LinkedSpan>(
  scope: Scope,
  trace: TraceRow,
  spans: readonly Span[],
): Promise<(Span & ParentLink)[]> {
  const named = spans.flatMap((span) => [span.parentRawId ?? [], span.ancestorRawId ?? []].flat())
  const parents = await spansOf(scope, trace.id)
    .select(["rawId", "id"])
    .where(isOneOf(scope.db, "rawId", named))
    .execute()
  const idByRawId = new Map(parents.map(({ rawId, id }) => [rawId, id]))
  return spans.map((span) => ({ ...span, ...linkToParent(span, idByRawId, trace.rootSpanId) }))
}

/** Finds a span by its public id, or else by the id that its SDK gave it. */
export async function findSpanRow(
  scope: Scope,
  spanId: string,
  traceId?: string,
): Promise<SpanRow | undefined> {
  const id = asUuid(spanId) ?? spanId
  const own = selectOwn(scope, "spans")
  const spans = (traceId ? own.where("traceId", "=", traceId) : own).limit(1)
  // The second condition is that of the index, which leaves out spans whose two ids are the same.
  const byPublicId = spans.where("id", "=", id).whereRef("id", "<>", "rawId")
  const [found] = await readSpans(scope, byPublicId)
  return found ?? (await readSpans(scope, spans.where("rawId", "=", id)))[0]
}

export type FullSpan = SpanRow & ParentLink

export async function findSpan(
  scope: Scope,
  spanId: string,
  traceId?: string,
): Promise<FullSpan | undefined> {
  const row = await findSpanRow(scope, spanId, traceId)
  return row && (await withParents(scope, await getTrace(scope, row.traceId), [row]))[0]
}

export async function getSpan(scope: Scope, spanId: string, traceId?: string): Promise<FullSpan> {
  const span = await findSpan(scope, spanId, traceId)
  if (!span) throw notFound("Span", spanId)
  return span
}
