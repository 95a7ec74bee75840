import { groupsOf } from "@bitfab/api/internal"
import { type TraceLabel, traceTitle } from "./regression"
import type { Entry, Section } from "./types"

export const MAX_ENTRIES = 20
const MAX_EXAMPLES = 3

export type Group<Item> = [Item, ...Item[]]

interface Listing<Item> {
  tone: Section["tone"]
  title: string
  /** The server counts them all, and lists only the first. */
  sample: { count: number; items: Item[] }
  keyOf(item: Item): string
  toEntry(group: Group<Item>): Entry
}

/** One entry for each key, the largest groups first. */
export function section<Item>({ tone, title, sample, keyOf, toEntry }: Listing<Item>): Section[] {
  if (sample.count === 0) return []
  const shown = groupsOf(sample.items, keyOf).slice(0, MAX_ENTRIES)
  const omitted = sample.count - shown.flat().length
  return [{ tone, title: `${title} (${sample.count})`, entries: shown.map(toEntry), omitted }]
}

export function examples(group: { trace: TraceLabel }[]): Entry["details"] {
  const titles = [...new Set(group.map(({ trace }) => traceTitle(trace)))]
  const more = titles.splice(MAX_EXAMPLES).length
  if (more > 0) titles.push(`and ${more} more`)
  return titles.map((text, index) => ({ label: index === 0 ? "on" : "", text }))
}
