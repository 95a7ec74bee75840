import { insertRows } from "../../base/db/insert-rows"
import type { StoredSpanRow } from "../../base/db/tables/pieces"
import type { SpanRow } from "../../base/db/tables/traces"
import { groupBy } from "../../base/lib/group-by"
import { shareThread } from "../../base/lib/share-thread"
import type { Scope } from "../../base/scope"
import { toStoredTags } from "../spans/span-tags"
import { packSkeleton } from "./packed-skeleton"
import { PieceSet, type SharedPayload } from "./piece-set"
import { choosePools, type FindOriginals, newPool } from "./pools"
import { splitPayload } from "./splitter"
import { storePieces } from "./store-pieces"

/** A trace shares from its first span of this size. Splitting a smaller one would only slow it. */
export const MIN_SHARED_SPAN_CHARS = 12_000

export type SharedSpanRow = SpanRow & { shared?: SharedPayload }

function startsSharing(row: SharedSpanRow): boolean {
  return row.shared !== undefined || row.payloadChars >= MIN_SHARED_SPAN_CHARS
}

/** Stores the pieces of the spans whose traces share, and gives every span as it is to be stored. */
export async function shareSpans(
  scope: Scope,
  rows: readonly SharedSpanRow[],
  findOriginals?: FindOriginals,
): Promise<{ whole: SpanRow[]; split: StoredSpanRow[] }> {
  const { db, organizationId } = scope
  const traces = groupBy(rows, ({ traceId }) => traceId)
  const choices = await choosePools(scope, [...traces.keys()], findOriginals)
  const pieces = new PieceSet()
  const whole: SpanRow[][] = []
  const split: StoredSpanRow[] = []
  const payloadsByPool = new Map<string, SharedPayload[]>()
  const joining = []
  for (const [traceId, spans] of traces) {
    const choice = choices.get(traceId)
    if (!choice?.member && !spans.some(startsSharing)) {
      whole.push(spans)
      continue
    }
    const { poolId, member } = choice ?? newPool(traceId)
    if (member !== "itself") joining.push({ organizationId, traceId, poolId })
    const payloads = payloadsByPool.get(poolId) ?? []
    payloadsByPool.set(poolId, payloads)
    for (const { shared, ...row } of spans) {
      const payload = shared ?? { skeleton: splitPayload(row.payload, pieces.texts), pieces }
      payloads.push(payload)
      const tags = toStoredTags(row.tags, payload)
      split.push({ ...row, tags, payload: "", skeleton: packSkeleton(payload.skeleton) })
      await shareThread()
    }
  }
  await storePieces(scope, payloadsByPool)
  await insertRows(db, "tracePools", joining, "on conflict do nothing")
  return { whole: whole.flat(), split }
}
