import { isOneOfPairs } from "../../base/db/dialect"
import { selectOwn } from "../../base/db/own-rows"
import type { SpanRow } from "../../base/db/tables/traces"
import type { Scope } from "../../base/scope"
import { keysOf, writeSpans } from "../spans/stored-spans"
import { NO_USAGE, sumUsage, usageOfCall } from "../usage/count-usage"
import type { PriceCall } from "../usage/prices"
import { originalsNamedBy } from "./named-originals"
import type { SpanRecord } from "./records"

export interface NewSpan {
  traceId: string
  record: SpanRecord
  row: SpanRow
}

export function toNewSpan(organizationId: string, record: SpanRecord, price?: PriceCall): NewSpan {
  const { span, calls, traceId } = record
  const usage =
    price && calls.length > 0
      ? sumUsage(calls.map((call) => usageOfCall(call, span.startedAtUs, price)))
      : NO_USAGE
  // Completed in place: a copy of every row costs a twentieth of all ingestion time.
  return { traceId, record, row: Object.assign(span, usage, { organizationId }) }
}

async function storedRawIds(
  scope: Scope,
  spans: readonly NewSpan[],
): Promise<Pick<SpanRow, "traceId" | "rawId">[]> {
  if (spans.length === 0) return []
  const keys = keysOf(spans.map(({ row }) => row))
  return selectOwn(scope, "spans")
    .select(["traceId", "rawId"])
    .where(isOneOfPairs(scope.db, ["rawId", "traceId"], keys))
    .execute()
}

/**
 * Stores the spans that were not stored before, each once, and returns them. Their traces must be
 * locked. Most come with the rest of their trace, and then there is nothing to look up.
 */
export async function insertSpans(
  scope: Scope,
  spans: readonly NewSpan[],
  hasStoredSpans: (traceId: string) => boolean,
): Promise<NewSpan[]> {
  const seen = new Map<string, Set<string>>()
  const isFirst = ({ traceId, rawId }: Pick<SpanRow, "traceId" | "rawId">): boolean => {
    const rawIds = seen.get(traceId) ?? new Set()
    if (rawIds.has(rawId)) return false
    seen.set(traceId, rawIds.add(rawId))
    return true
  }
  const maybeStored = spans.filter(({ traceId }) => hasStoredSpans(traceId))
  for (const stored of await storedRawIds(scope, maybeStored)) isFirst(stored)
  const added = spans.filter(({ row }) => isFirst(row))
  const records = added.map(({ record }) => record)
  await writeSpans(
    scope,
    added.map(({ row }) => row),
    { findOriginals: originalsNamedBy(scope, records) },
  )
  return added
}
