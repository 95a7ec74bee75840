/** How much payload text one read holds at a time, unless a single span or trace is larger. */
const MAX_CHARS_PER_READ = 8_000_000

/** Splits a list so that one statement stays under SQLite's 32,766 parameters. */
export function chunks<T>(items: readonly T[], size = 500): T[][] {
  const result: T[][] = []
  for (let start = 0; start < items.length; start += size) {
    result.push(items.slice(start, start + size))
  }
  return result
}

/** Splits a list, in order, into batches that each fit one read. */
export function splitBySize<Item>(
  items: readonly Item[],
  sizeOf: (item: Item) => number,
  maxChars = MAX_CHARS_PER_READ,
): Item[][] {
  const batches: Item[][] = []
  let room = -1
  for (const item of items) {
    const size = sizeOf(item)
    if (size > room) {
      batches.push([])
      room = Math.max(maxChars, size)
    }
    batches.at(-1)?.push(item)
    room -= size
  }
  return batches
}
