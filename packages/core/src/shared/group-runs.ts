/**
 * Shortens a list by joining runs of its items into groups, then runs of those groups, and so on.
 * What is left of each level stays as it is, so a list that grows keeps all its earlier groups.
 *
 * `endsRun` is told of every item in order, with its place in the run, from 1. If it decides by the
 * item, and not by that place, a list that lost its start or was edited keeps nearly all of them.
 */
export function groupRuns<Item>(
  items: readonly Item[],
  endsRun: (item: Item, place: number) => boolean,
  join: (run: Item[]) => Item,
): Item[] {
  const groups: Item[] = []
  let run: Item[] = []
  for (const item of items) {
    run.push(item)
    if (!endsRun(item, run.length) || run.length === 1) continue
    groups.push(join(run))
    run = []
  }
  return groups.length === 0 ? run : groupRuns(groups, endsRun, join).concat(run)
}
