import { selectOwn } from "../../base/db/own-rows"
import { distinct } from "../../base/lib/id-lists"
import type { Scope } from "../../base/scope"
import { idsIn } from "./piece-set"

/** Adds to `used` every piece that the texts lead to. */
export async function markUsed(
  scope: Scope,
  poolId: string,
  texts: string[],
  used: Set<string>,
): Promise<void> {
  const ids = distinct(texts.flatMap(idsIn)).filter((id) => !used.has(id))
  if (ids.length === 0) return
  for (const id of ids) used.add(id)
  // A piece that is one level deep refers to nothing.
  const rows = await selectOwn(scope, "pieces", { poolId, id: ids })
    .select("text")
    .where("depth", ">", 1)
    .execute()
  await markUsed(
    scope,
    poolId,
    rows.map(({ text }) => text),
    used,
  )
}
