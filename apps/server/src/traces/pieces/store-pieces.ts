import { isOneOfPairs } from "../../base/db/dialect"
import { insertRows } from "../../base/db/insert-rows"
import { selectOwn } from "../../base/db/own-rows"
import type { PieceRow, PieceSize } from "../../base/db/tables/pieces"
import { HttpError } from "../../base/http/errors"
import { groupBy } from "../../base/lib/group-by"
import type { Scope } from "../../base/scope"
import { measure } from "./measure"
import type { SharedPayload } from "./piece-set"
import { lockPools } from "./pools"

export function missingPieces(): HttpError {
  return new HttpError(
    409,
    "A span refers to a piece that is not stored for its trace. Send the batch again with all its pieces.",
  )
}

/** The sizes of those of the pieces that are stored, by their pool's id and their own, joined. */
export async function storedSizes(
  scope: Scope,
  keys: [poolId: string, id: string][],
): Promise<Map<string, PieceSize>> {
  if (keys.length === 0) return new Map()
  const rows = await selectOwn(scope, "pieces")
    .select(["poolId", "id", "chars", "bytes", "nodes", "depth"])
    .where(isOneOfPairs(scope.db, ["poolId", "id"], keys))
    .execute()
  return new Map(rows.map((row) => [row.poolId + row.id, row]))
}

/** All that the payloads refer to, with its text where that is at hand. */
function neededBy(payloads: SharedPayload[]): Map<string, string | undefined> {
  const needed = new Map<string, string | undefined>()
  for (const [pieces, sharing] of groupBy(payloads, (payload) => payload.pieces)) {
    for (const id of pieces.reach(sharing.map(({ skeleton }) => skeleton))) {
      needed.set(id, needed.get(id) ?? pieces.texts.get(id))
    }
  }
  return needed
}

/**
 * Adds to each pool what its payloads need and it lacks. Throws a 409 if that includes a piece
 * which is not at hand. Call it in the transaction that stores their spans.
 */
export async function storePieces(
  scope: Scope,
  payloadsByPool: Map<string, SharedPayload[]>,
): Promise<void> {
  const pools = [...payloadsByPool].map(([id, payloads]) => ({ id, needed: neededBy(payloads) }))
  await lockPools(scope, [...payloadsByPool.keys()])
  const sizes = await storedSizes(
    scope,
    pools.flatMap((pool) =>
      Array.from(pool.needed.keys(), (id): [string, string] => [pool.id, id]),
    ),
  )
  const added: PieceRow[] = []
  for (const { id: poolId, needed } of pools) {
    const add = (id: string): PieceSize => {
      const stored = sizes.get(poolId + id)
      if (stored) return stored
      const text = needed.get(id)
      if (text === undefined) throw missingPieces()
      const size = measure(text, add)
      sizes.set(poolId + id, size)
      added.push({ organizationId: scope.organizationId, poolId, id, ...size, text })
      return size
    }
    for (const id of needed.keys()) add(id)
  }
  await insertRows(scope.db, "pieces", added)
}
