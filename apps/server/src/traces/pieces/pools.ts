// A trace and its replays keep their pieces in one pool. A piece is stored only with all that it
// refers to, and goes only when no span of the pool's traces leads to it.

import { hash } from "node:crypto"
import { sql } from "kysely"
import { isPostgres } from "../../base/db/dialect"
import { selectOwn } from "../../base/db/own-rows"
import { distinct } from "../../base/lib/id-lists"
import type { Scope } from "../../base/scope"

const POOL_ID_CHARS = 12
/** PostgreSQL has room for only some thousands of locks, so an organization's pools share these. */
const LOCKS = 256

/** Gives the originals of those of the traces that are replays. */
export type FindOriginals = (traceIds: string[]) => Promise<Map<string, string>>

export interface PoolChoice {
  poolId: string
  /** Which trace is in that pool already. */
  member: "itself" | "original" | null
}

/** The pools of those of the traces that have one. */
export async function poolsOf(
  scope: Scope,
  traceIds: readonly string[],
): Promise<Map<string, string>> {
  if (traceIds.length === 0) return new Map()
  const rows = await selectOwn(scope, "tracePools", { traceId: traceIds })
    .select(["traceId", "poolId"])
    .execute()
  return new Map(rows.map(({ traceId, poolId }) => [traceId, poolId]))
}

/** Named after the original, so that a replay which is imported before it picks the same one. */
export function newPool(originalId: string): PoolChoice {
  return { poolId: hash("sha256", originalId, "base64url").slice(0, POOL_ID_CHARS), member: null }
}

/** The pools of those of the traces that are in one, or are replays. */
export async function choosePools(
  scope: Scope,
  traceIds: string[],
  findOriginals?: FindOriginals,
): Promise<Map<string, PoolChoice>> {
  const choices = new Map<string, PoolChoice>()
  for (const [traceId, poolId] of await poolsOf(scope, traceIds)) {
    choices.set(traceId, { poolId, member: "itself" })
  }
  const originals = [...((await findOriginals?.(traceIds.filter((id) => !choices.has(id)))) ?? [])]
  const pools = await poolsOf(scope, distinct(originals.map(([, originalId]) => originalId)))
  for (const [traceId, originalId] of originals) {
    const poolId = pools.get(originalId)
    choices.set(traceId, poolId ? { poolId, member: "original" } : newPool(originalId))
  }
  return choices
}

/** Keeps other servers from adding to these pools, or deleting from them, until the commit. */
export async function lockPools({ db, organizationId }: Scope, poolIds: string[]): Promise<void> {
  if (!isPostgres(db) || poolIds.length === 0) return
  await sql`select pg_advisory_xact_lock(hashtext(${organizationId}), slot) from (
    select distinct hashtext(id) & ${sql.lit(LOCKS - 1)} as slot
    from unnest(${poolIds}::text[]) as id order by slot) as slots`.execute(db)
}
