export function distinct<Item>(items: Iterable<Item>): Item[] {
  return [...new Set(items)]
}

/** Splits the distinct ids, keeping their order, into those among `members` and the rest. */
export function splitIds(
  ids: readonly string[],
  members: Iterable<string>,
): [among: string[], rest: string[]] {
  const known = new Set(members)
  const all = distinct(ids)
  return [all.filter((id) => known.has(id)), all.filter((id) => !known.has(id))]
}
