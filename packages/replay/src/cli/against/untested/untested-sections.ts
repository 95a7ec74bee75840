import { count } from "../../report/text"
import type { Entry, Section } from "../../report/types"
import type { Untested, UntestedLines } from "./find-untested"

const MAX_ENTRIES = 30

/** As in "4, 9-12". */
function lineRanges(lines: number[]): string {
  const ranges = lines.map((line, index) => {
    if (lines[index - 1] !== line - 1) return `${index > 0 ? ", " : ""}${line}`
    return lines[index + 1] === line + 1 ? "" : `-${line}`
  })
  return ranges.join("")
}

function neverRunEntry({ path, lines, behind }: UntestedLines): Entry {
  const calls = behind.map((name) => JSON.stringify(name)).join(", ")
  const cause = calls && `, behind the mocked ${behind.length > 1 ? "calls" : "call"} ${calls}`
  return {
    title: `${path}:${lineRanges(lines)} ${cause ? `never ran${cause}` : "has code that never ran"}`,
    details: [],
  }
}

/** `isPartial` if other items ran in another shard, or before a resume. */
export function untestedSections(
  { neverRun, neverLoaded }: Untested,
  isPartial: boolean,
): Section[] {
  const entries = [
    // More traces would not reach what a mock hides, so that comes first.
    ...neverRun.toSorted((a, b) => b.behind.length - a.behind.length).map(neverRunEntry),
    ...neverLoaded.map((path) => ({ title: `${path} was never loaded`, details: [] })),
  ]
  if (entries.length === 0) return []
  const rest = entries.splice(MAX_ENTRIES).length
  if (rest > 0) entries.push({ title: `and ${rest} more`, details: [] })
  const lines = neverRun.reduce((sum, each) => sum + each.lines.length, 0)
  const totals = [
    lines > 0 && count(lines, "line"),
    neverLoaded.length > 0 && count(neverLoaded.length, "file"),
  ]
  const scope = isPartial ? " by this part of the run" : ""
  const title = `Changed, and not tested${scope} (${totals.filter(Boolean).join(", ")})`
  return [{ tone: "unsure", title, entries, omitted: 0 }]
}
