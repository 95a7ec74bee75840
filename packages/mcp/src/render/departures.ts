import type { Fidelity } from "@bitfab/api"
import {
  AFTER_WRITE,
  blockToPaste,
  groupMisses,
  groupUnrecorded,
  LEVEL_MEANINGS,
  whyMissed,
} from "@bitfab/api/internal"
import {
  count,
  facts,
  firstOf,
  indented,
  labelled,
  labelledJson,
  lines,
  NAME_CHARS,
  NOTE_CHARS,
  quote,
  quoteName,
} from "./text"

const DETAIL_CHARS = 1000
const BLOCK_CHARS = 4000
const MOST_LISTED = 10

type Call = Fidelity["unused"][number]

/** Misses by tool, then the one block that answers them. */
export function showMisses(misses: Fidelity["misses"], whereRest: string): string {
  const groups = firstOf(
    groupMisses(misses),
    MOST_LISTED,
    (group) => {
      const [miss] = group
      const where =
        group.length > 1 ? count(group.length, "call") : miss.spanId && `span ${miss.spanId}`
      const details = indented(
        labelledJson("input", miss.input ?? null, NOTE_CHARS),
        labelled("why", whyMissed(miss), DETAIL_CHARS),
      )
      return lines(facts(`missed ${quoteName(miss.name)}`, where), details)
    },
    whereRest,
  )
  const paste = blockToPaste(misses)
  return lines(
    groups,
    paste && `to paste: ${quote(paste.lines.join("\n"), BLOCK_CHARS)}`,
    paste?.advice,
  )
}

function showCalls(label: string, calls: Call[], whereRest: string): string {
  const show = ({ name, input }: Call): string =>
    facts(`${label} ${quoteName(name)}`, labelledJson("input", input, NAME_CHARS))
  return firstOf(calls, MOST_LISTED, show, whereRest)
}

function showUnrecorded({ unrecorded = [] }: Fidelity): string {
  return firstOf(
    groupUnrecorded(unrecorded),
    MOST_LISTED,
    (group) => {
      const [{ name, at, afterWrite }] = group
      return facts(
        `unrecorded ${quoteName(name)}`,
        `${count(group.length, "call")} went out for real`,
        labelled("at", at, NOTE_CHARS),
        afterWrite && AFTER_WRITE,
      )
    },
    "the web app",
  )
}

export function showFidelity(fidelity: Fidelity | null): string {
  if (!fidelity) return "Recording: this replay reported nothing about its mocks."
  const { level, mocked, live, misses, unused, masked, newActions = [] } = fidelity
  const [inReplay, inOriginal] = ["get_traces on the replay", "get_traces on the original"]
  const departures = indented(
    level && `level ${level}: ${LEVEL_MEANINGS[level]}`,
    misses.length > 0 &&
      "A miss ends the replay. Only checks that were already decided are scored.",
    showMisses(misses, inReplay),
    showCalls("new action", newActions, inReplay),
    showCalls(
      "dropped action",
      unused.filter(({ isAction }) => isAction),
      inOriginal,
    ),
    showCalls(
      "unused",
      unused.filter(({ isAction }) => !isAction),
      inOriginal,
    ),
    showUnrecorded(fidelity),
    labelled("replayed as their mask", masked.join(", "), DETAIL_CHARS),
  )
  return lines(
    `Recording: ${count(mocked, "call")} answered from it, ${live} ran live, ${misses.length} missed, ${unused.length} unused`,
    departures,
  )
}
