/**
 * Whether each expected item can have a found one of its own. Taking the first that fits is not
 * enough, as a later item may fit no other, so this searches for augmenting paths.
 */
export function matchesEach(
  expected: unknown[],
  found: unknown[],
  matches: (wanted: unknown, item: unknown) => boolean,
): boolean {
  const ownerOf = new Map<number, number>()
  const itemOf = new Map<number, number>()
  // Each search goes on from the last match, so lists that are in the same order take one pass.
  let next = 0

  /** The nearest free item, by way of owners that could give theirs up. */
  function search(first: number, reachedBy: Map<number, number>): number | undefined {
    const waiting = [first]
    for (const wanted of waiting) {
      for (let step = 0; step < found.length; step++) {
        const at = (next + step) % found.length
        if (reachedBy.has(at) || !matches(expected[wanted], found[at])) continue
        reachedBy.set(at, wanted)
        const owner = ownerOf.get(at)
        if (owner === undefined) return at
        waiting.push(owner)
      }
    }
    return undefined
  }

  return expected.every((_, first) => {
    const reachedBy = new Map<number, number>()
    let at = search(first, reachedBy)
    if (at === undefined) return false
    next = at + 1
    while (at !== undefined) {
      const wanted = reachedBy.get(at) as number
      const givenUp = itemOf.get(wanted)
      ownerOf.set(at, wanted)
      itemOf.set(wanted, at)
      at = givenUp
    }
    return true
  })
}
