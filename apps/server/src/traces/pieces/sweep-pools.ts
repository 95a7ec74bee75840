import { deleteOwn, selectOwn } from "../../base/db/own-rows"
import { groupBy } from "../../base/lib/group-by"
import { shareThread } from "../../base/lib/share-thread"
import type { Scope } from "../../base/scope"
import { markUsed } from "./mark-used"
import { unpackSkeleton } from "./packed-skeleton"
import { lockPools } from "./pools"

async function sweepPool(scope: Scope, poolId: string): Promise<void> {
  const used = new Set<string>()
  // One statement, because a reseed may move the spans to another trace's id at any moment.
  const members = selectOwn(scope, "tracePools", { poolId }).select("traceId")
  const spans = await selectOwn(scope, "spans")
    .select(["traceId", "skeleton"])
    .where("traceId", "in", members)
    .execute()
  for (const own of groupBy(spans, ({ traceId }) => traceId).values()) {
    const skeletons = own.flatMap(({ skeleton }) => (skeleton ? unpackSkeleton(skeleton) : []))
    await markUsed(scope, poolId, skeletons, used)
    await shareThread()
  }
  const stored = await selectOwn(scope, "pieces", { poolId }).select("id").execute()
  const unused = stored.map(({ id }) => id).filter((id) => !used.has(id))
  await deleteOwn(scope, "pieces", { poolId, id: unused }).execute()
}

/** Deletes the pieces that no span leads to. Call it in the transaction that deleted some spans. */
export async function sweepPools(scope: Scope, poolIds: string[]): Promise<void> {
  if (poolIds.length === 0) return
  await lockPools(scope, poolIds)
  const members = await selectOwn(scope, "tracePools", { poolId: poolIds })
    .select("poolId")
    .distinct()
    .execute()
  const inUse = new Set(members.map(({ poolId }) => poolId))
  await deleteOwn(scope, "pieces", { poolId: poolIds.filter((id) => !inUse.has(id)) }).execute()
  for (const poolId of inUse) await sweepPool(scope, poolId)
}
