import type { BlockToPaste } from "@bitfab/api/internal"
import { oneLine, PASTE_HEADING, showControls } from "./text"
import type { Entry, Report, Section, Statement } from "./types"

/** GitHub refuses a comment of over 65,536 characters. */
const MAX_SECTION_CHARACTERS = 7000
const MAX_TEXT_CHARACTERS = 1000

function longestBacktickRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0)
}

/**
 * Users' text goes in a code span, the one place where GitHub acts on nothing: escaping alone would
 * leave bare links, @mentions and #references live.
 */
function code(text: string): string {
  const longestRun = longestBacktickRun(text)
  const fence = "`".repeat(longestRun + 1)
  return longestRun > 0 ? `${fence} ${text} ${fence}` : `${fence}${text || " "}${fence}`
}

const quoted = (text: string): string => code(oneLine(text, MAX_TEXT_CHARACTERS))

function table([header, ...rows]: string[][]): string {
  if (!header) return ""
  const rule = header.map((_, column) => (column === 0 ? "---" : "---:"))
  return [header, rule, ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n")
}

function entry({ title, details }: Entry): string {
  const lines = details.map(({ label, text, verbatim }) => {
    const value = verbatim ? code(showControls(text)) : quoted(text)
    return label ? `  - ${label}: ${value}` : `    ${value}`
  })
  return [`- ${quoted(title)}`, ...lines].join("\n")
}

function pasteBlock({ lines, advice }: BlockToPaste): string {
  const text = lines.map((line) => showControls(line)).join("\n")
  const fence = "`".repeat(Math.max(3, longestBacktickRun(text) + 1))
  return [PASTE_HEADING, `${fence}ts\n${text}\n${fence}`, advice].filter(Boolean).join("\n\n")
}

function section({ title, entries, omitted, paste }: Section): string {
  let characters = 0
  const shown = entries.map(entry).filter((text, index) => {
    characters += text.length
    return index === 0 || characters <= MAX_SECTION_CHARACTERS
  })
  if (omitted > 0 || shown.length < entries.length) shown.push("- The experiment's page has more.")
  return [`### ${title}`, shown.join("\n"), ...(paste ? [pasteBlock(paste)] : [])].join("\n\n")
}

function gate({ title, sentences }: Statement): string {
  return [`**${title}.**`, ...sentences].join(" ")
}

export function toMarkdown(pipeline: string, report: Report): string {
  const blocks = [
    `## Replay of ${quoted(pipeline)}: ${report.conclusion.title.toLowerCase()}`,
    report.conclusion.sentences.join(" "),
    report.gate && gate(report.gate),
    table(report.table),
    report.tallies.map((tally) => `- ${tally}`).join("\n"),
    ...report.sections.map(section),
    report.url && `[Open the experiment](<${report.url}>)`,
  ]
  return `${blocks.filter(Boolean).join("\n\n")}\n`
}

export function failureMarkdown(pipeline: string, reason: string): string {
  return `## Replay of ${quoted(pipeline)}: did not finish\n\n${quoted(reason)}\n`
}
