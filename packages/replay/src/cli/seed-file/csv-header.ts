import { CASE_FIELDS } from "../../registry/check-cases"
import type { SeedCase } from "../../registry/types"
import { LineError } from "../read-text"
import type { CsvRecord } from "./csv-records"

export interface Column {
  title: string
  field: keyof SeedCase
  /** The part after the dot, as in `input.city` or `input.0`. */
  key: string | undefined
  /** The title is all capitals, which says nothing of the key's case, so the key is in lower case. */
  isRecased: boolean
  format: "json" | "text" | undefined
}

const ADVICE =
  "The columns are input, expected, name, sessionId and metadata. Use input.KEY for a field of the argument, and metadata.KEY for anything else."

export function toColumn(cell: string): Column | undefined {
  const title = cell.trim()
  const [, name = "", key, format] = /^([^.:]+)(?:\.([^.:]+))?(?::(json|text))?$/i.exec(title) ?? []
  const spelling = name.toLowerCase().replace(/[\s_-]/g, "")
  const field = CASE_FIELDS.find((known) => known.toLowerCase() === spelling)
  if (!field || (key && (field === "name" || field === "sessionId"))) return undefined
  const isRecased = !/\p{Ll}/u.test(name + key) && key !== key?.toLowerCase()
  return {
    title,
    field,
    key: isRecased ? key?.toLowerCase() : key,
    isRecased,
    format: format?.toLowerCase() as Column["format"],
  }
}

export function isPosition(key: string | undefined): boolean {
  return /^(0|[1-9]\d*)$/.test(key ?? "")
}

const hasInput = ({ cells }: CsvRecord): boolean =>
  cells.some((cell) => toColumn(cell)?.field === "input")

function faultIn(columns: Column[]): string | undefined {
  for (const ofField of CASE_FIELDS.map((field) =>
    columns.filter((each) => each.field === field),
  )) {
    const keys = new Set(ofField.map(({ key }) => key))
    if (keys.size === ofField.length && (keys.size === 1 || !keys.has(undefined))) continue
    const titles = ofField.map(({ title }) => `"${title}"`).join(", ")
    return `The columns ${titles} give the same value twice. Keep one of each.`
  }
  const inputKeys = columns.filter(({ field }) => field === "input").map(({ key }) => key)
  if (inputKeys.length === 0) return `There is no input column. ${ADVICE}`
  const isComplete = inputKeys.every((key) => isPosition(key) && Number(key) < inputKeys.length)
  if (isComplete || !inputKeys.some(isPosition)) return undefined
  return "Number the arguments input.0, input.1 and so on, with no gap and no input.KEY beside them."
}

/** One entry for each cell of the first record, undefined where the cell is empty. */
export function readHeader(header: CsvRecord, rows: CsvRecord[]): (Column | undefined)[] {
  const realHeader = hasInput(header) ? undefined : rows.find(hasInput)
  if (realHeader) {
    const advice = `The header is on line ${realHeader.line}, and must come first. Delete the lines above it.`
    throw new LineError(header.line, advice)
  }
  const unknown = header.cells.find((cell) => cell.trim() !== "" && !toColumn(cell))
  if (unknown) throw new LineError(header.line, `Unknown column "${unknown}". ${ADVICE}`)
  const columns = header.cells.map(toColumn)
  const fault = faultIn(columns.filter((column) => column !== undefined))
  if (fault) throw new LineError(header.line, fault)
  for (const { title, field, key } of columns.flatMap((each) => (each?.isRecased ? each : []))) {
    console.warn(
      `"${title}" is read as ${field}.${key}. If your code spells the key another way, write the column so.`,
    )
  }
  return columns
}
