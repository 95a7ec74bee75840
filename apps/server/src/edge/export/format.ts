// An export is JSON Lines: a header, one `{ table, row }` for each record, and an end marker.
import { NIL } from "uuid"
import { badRequest } from "../../base/http/errors"
import { parseJson } from "../../base/http/parse-json"
import { validate } from "../../base/http/validate"
import { asObject } from "../../base/lib/json-values"
import { cutText } from "../../base/lib/text-window"
import { EXPORTED_TABLES, type ExportedTable, type Row } from "./exported-tables"

const FORMAT = "bitfab-export"
const VERSION = 1

export const HEADER_LINE = JSON.stringify({ format: FORMAT, version: VERSION })
export const END_LINE = JSON.stringify({ end: FORMAT })

/** Stands for an organization's first owner while they have no email to be known by elsewhere. */
export const OWNER_ID = NIL

/** The version of a row whose children have not all been imported. Any copy of it is newer. */
export const UNFINISHED = new Date(0).toISOString()

/** The columns that may name a record which another server holds under another id. */
const REFERENCES = [
  "assigneeId",
  "approvedById",
  "earlierDecisions",
  "reviewedById",
  "rulings",
  "runById",
  "functionId",
  "graderId",
  "graderIds",
  "datasetId",
  "subjectId",
  "shardOptions",
]

export interface RowLine {
  table: ExportedTable
  row: Row
}

export function withMappedIds(row: Row, ids: ReadonlyMap<string, string>): Row {
  const mapped = { ...row }
  for (const column of REFERENCES) {
    const value = row[column]
    if (typeof value !== "string") continue
    mapped[column] = value.replace(/[\da-f-]{36}/g, (id) => ids.get(id) ?? id)
  }
  return mapped
}

export function isHeader(line: string): boolean {
  try {
    return line.includes(FORMAT) && asObject(JSON.parse(line)).format === FORMAT
  } catch {
    return false
  }
}

function versionProblem(version: unknown): string {
  if (Number.isInteger(version) && Number(version) > VERSION) {
    return `This export has version ${version}, and this release reads version ${VERSION}. Upgrade Bitfab.`
  }
  const found = version === undefined ? "missing" : cutText(JSON.stringify(version), 40)
  return `The header's version is ${found}, where Bitfab writes the number ${VERSION}. The file was changed after it was exported, so export it again.`
}

/** Throws a 400 that names the line's fault. */
export function readLine(line: string): RowLine | "header" | "end" {
  const fields = asObject(parseJson(line, "This"))
  if (fields.end === FORMAT) return "end"
  if (fields.format === FORMAT) {
    if (fields.version === VERSION) return "header"
    throw badRequest(versionProblem(fields.version))
  }
  const table = EXPORTED_TABLES.find(({ name }) => name === fields.table)
  if (!table) {
    throw badRequest(
      "This is not a row of a table that is known here. If a later release wrote the file, upgrade Bitfab.",
    )
  }
  return { table, row: validate(table.schema, fields.row) }
}

/** Refuses a row that does not come after the row that it belongs to. */
export function requireParent({ table, row }: RowLine, latest: RowLine | undefined): void {
  if (!table.parent) return
  const [parentTable, column] = table.parent
  if (latest?.table.name === parentTable && latest.row.id === row[column]) return
  throw badRequest(
    `This row of ${table.name} must follow the row of ${parentTable} with the id ${row[column]}. Keep the lines in the order in which they were exported.`,
  )
}
