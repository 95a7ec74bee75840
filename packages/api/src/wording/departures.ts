// How every surface groups the calls that left the recording: misses, and unrecorded traffic.

import type { Fidelity } from "../contract/item-outcome"

type Miss = Omit<Fidelity["misses"][number], "input">
type UnrecordedCall = NonNullable<Fidelity["unrecorded"]>[number]
type Group<Item> = [Item, ...Item[]]

export const AFTER_WRITE = "It came after a mocked write, and could not see that write."

const EFFECT_ADVICE =
  'A call marked "write" never runs in a replay. Change it to "read" or "pure" where that is true.'
const STAND_IN_ADVICE =
  "A stand-in accepts any arguments, so only a check or a grader can fail a write that is wrong."
const MAX_OPTIONS_PER_CALL = 3

/** Their messages give another way out besides the option. */
const WITH_OWN_ADVICE: Miss["reason"][] = [
  "network",
  "other-arguments",
  "unexecuted-case",
  "outside-item",
]

// Earlier releases stored advice and options that run the blocked call, which may be a write.
const RUN_LIVE = 'onMiss: "live"'
const RUNS_FOR_REAL = new RegExp(`${RUN_LIVE}|: false\\b`)

/** The largest groups first. */
export function groupsOf<Item>(items: Item[], keyOf: (item: Item) => unknown): Group<Item>[] {
  const groups = new Map<unknown, Group<Item>>()
  for (const item of items) {
    const key = keyOf(item)
    if (!groups.get(key)?.push(item)) groups.set(key, [item])
  }
  return [...groups.values()].sort((a, b) => b.length - a.length)
}

/** The cause alone, where the block to paste gives the advice. Otherwise the whole message. */
export function whyMissed({ reason, option, cause, message }: Miss): string {
  const isOutdated = message?.includes(RUN_LIVE)
  const hasOwnAdvice = !isOutdated && (!option || WITH_OWN_ADVICE.includes(reason))
  return (hasOwnAdvice ? (message ?? cause) : (cause ?? message)) ?? ""
}

/** One group for each tool. Blocked traffic is also told apart by the line of code that made it. */
export function groupMisses<Item extends Miss>(misses: Item[]): Group<Item>[] {
  return groupsOf(misses, ({ name, reason, message }) => (reason === "network" ? message : name))
}

export function groupUnrecorded<Item extends UnrecordedCall>(calls: Item[]): Group<Item>[] {
  return groupsOf(calls, ({ name, at, afterWrite }) => JSON.stringify([name, at, afterWrite]))
}

function commonestFirst(texts: (string | undefined)[]): string[] {
  return groupsOf(
    texts.flatMap((text) => text ?? []),
    (text) => text,
  ).map(([text]) => text)
}

export interface BlockToPaste {
  lines: string[]
  advice: string | undefined
}

/**
 * The options that answer these misses: one `mockToolsOnReplay` for all of the frameworks' tools,
 * then each other call's options under its name. None of them runs a blocked call.
 */
export function blockToPaste(misses: Miss[]): BlockToPaste | undefined {
  const answerable = misses.filter(
    ({ reason, option, toolEntry }) =>
      reason !== "network" && !RUNS_FOR_REAL.test(toolEntry ?? option ?? ""),
  )
  const entries: string[] = []
  const others: string[] = []
  for (const group of groupMisses(answerable)) {
    // An object can hold only one entry for each tool.
    const [entry] = commonestFirst(group.map(({ toolEntry }) => toolEntry))
    if (entry) entries.push(`  ${entry},`)
    const options = commonestFirst(group.map((miss) => (miss.toolEntry ? undefined : miss.option)))
    if (options.length === 0) continue
    const shown = options.slice(0, MAX_OPTIONS_PER_CALL)
    others.push(`// For ${JSON.stringify(group[0].name)}:`, ...shown)
  }
  const tools = entries.length > 0 ? ["mockToolsOnReplay: {", ...entries, "},"] : []
  const lines = [...tools, ...others]
  if (lines.length === 0) return undefined
  const has = (text: string): boolean => lines.some((line) => line.includes(text))
  const advice = [
    has('"write"') && EFFECT_ADVICE,
    (has('"write"') || has("onMiss")) && STAND_IN_ADVICE,
  ]
  return { lines, advice: advice.filter(Boolean).join(" ") || undefined }
}
