import { sql } from "kysely"
import { selectOwn } from "../../base/db/own-rows"
import type { Scope } from "../../base/scope"
import { markUsed } from "./mark-used"
import { unpackSkeleton } from "./packed-skeleton"
import { poolsOf } from "./pools"

/** The size of a trace's whole payloads and of its pieces, found without reading them. */
export async function storedBytes(scope: Scope, traceId: string): Promise<number> {
  const spans = await selectOwn(scope, "spans", { traceId })
    .select(["skeleton", sql<number>`octet_length(payload)`.as("bytes")])
    .execute()
  const poolId = (await poolsOf(scope, [traceId])).get(traceId) ?? ""
  const used = new Set<string>()
  const skeletons = spans.flatMap(({ skeleton }) => (skeleton ? unpackSkeleton(skeleton) : []))
  await markUsed(scope, poolId, skeletons, used)
  const pieces = await selectOwn(scope, "pieces", { poolId, id: [...used] })
    .select(sql<number>`octet_length(text)`.as("bytes"))
    .execute()
  return [...spans, ...pieces].reduce((sum, { bytes }) => sum + bytes, 0)
}
