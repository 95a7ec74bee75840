import { styleText } from "node:util"
import { oneLine, PASTE_HEADING, showControls } from "./text"
import type { Entry, Report, Section, Statement, Tone } from "./types"

type Paint = (style: Tone | "faint", text: string) => string

const STYLES: Record<Tone | "faint", Parameters<typeof styleText>[0]> = {
  good: ["bold", "green"],
  bad: ["bold", "red"],
  unsure: ["bold", "yellow"],
  plain: "bold",
  faint: "dim",
}
const MAX_TEXT_CHARACTERS = 1000

const indent = (line: string): string => `  ${line}`
const safe = (text: string): string => oneLine(text, MAX_TEXT_CHARACTERS)

function statement({ tone, title, sentences }: Statement, paint: Paint): string[] {
  return [paint(tone, title), ...sentences.map(safe).map(indent)]
}

function table(rows: string[][], paint: Paint): string[] {
  const widthOf = (column: number): number =>
    Math.max(...rows.map((row) => row[column]?.length ?? 0))
  const align = (cell: string, column: number): string =>
    column === 0 ? cell.padEnd(widthOf(column)) : cell.padStart(widthOf(column))
  const lines = rows.map((row) => indent(row.map(align).join("   ")).trimEnd())
  return lines.map((line, index) => (index === 0 ? paint("faint", line) : line))
}

export function entryLines({ title, details }: Entry, paint: Paint = (_, text) => text): string[] {
  const width = Math.max(...details.map(({ label }) => label.length))
  const lines = details.map(({ label, text, verbatim }) =>
    indent(`${paint("faint", label.padEnd(width))}  ${verbatim ? showControls(text) : safe(text)}`),
  )
  return [safe(title), ...lines]
}

function section({ tone, title, entries, omitted, paste }: Section, paint: Paint): string[] {
  const lines = entries.flatMap((entry) => entryLines(entry, paint))
  if (omitted > 0) lines.push(`And ${omitted} more, on the experiment's page.`)
  if (paste) {
    const advice = paste.advice ? [paste.advice] : []
    const code = paste.lines.map((line) => indent(showControls(line)))
    lines.push(paint("plain", PASTE_HEADING), ...code, ...advice)
  }
  return [paint(tone, title), ...lines.map(indent)]
}

/** Opens with the conclusion and closes with the gate, which is what the end of a CI log shows. */
export function toTerminal(report: Report, hasColor: boolean): string {
  const paint: Paint = (style, text) =>
    hasColor ? styleText(STYLES[style], text, { validateStream: false }) : text
  const blocks = [
    statement(report.conclusion, paint),
    table(report.table, paint),
    report.tallies.map(indent),
    ...report.sections.map((each) => section(each, paint)),
    report.gate ? statement(report.gate, paint) : [],
    report.url ? [report.url] : [],
  ]
  return blocks.flatMap((lines) => (lines.length > 0 ? ["", ...lines] : [])).join("\n")
}
