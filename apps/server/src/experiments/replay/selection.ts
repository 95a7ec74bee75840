import type { ReplayShard } from "@bitfab/api/contract"
import { selectOwn } from "../../base/db/own-rows"
import type { Scope } from "../../base/scope"

/** One of the originals that an experiment replays. */
export interface Selected {
  traceId: string
  /** From 1, for a turn of a conversation. */
  turn: number | null
}

export function idsOf(selection: Selected[]): string[] {
  return selection.map(({ traceId }) => traceId)
}

/** What runs together: the turns of one conversation, or a trace by itself. */
export function unitsOf(selection: Selected[]): Selected[][] {
  const units: Selected[][] = []
  for (const selected of selection) {
    if ((selected.turn ?? 1) === 1) units.push([])
    units.at(-1)?.push(selected)
  }
  return units
}

/** What a shard replays. Every attempt at a unit stays in one shard, which then loads it once. */
export function partOf(selection: Selected[], shard: ReplayShard | undefined): Selected[] {
  if (!shard) return selection
  return unitsOf(selection)
    .filter((_unit, position) => position % shard.count === shard.index - 1)
    .flat()
}

/** What an experiment selected at start, or one shard's part of that, in running order. */
export async function loadSelection(
  scope: Scope,
  experimentId: string,
  shard?: ReplayShard,
): Promise<Selected[]> {
  const selection = await selectOwn(scope, "experimentSelections", { experimentId })
    .select(["traceId", "turn"])
    .orderBy("position")
    .execute()
  return partOf(selection, shard)
}
