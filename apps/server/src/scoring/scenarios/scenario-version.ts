import type { ScenarioRow } from "../../base/db/tables/assertions"
import { changedSinceRead, isOutdated, versionOf } from "../../base/http/versions"
import { excerpt } from "../../base/lib/text-window"

/** All that people write. Drafting, which goes on by itself, changes no version. */
const VERSIONED_COLUMNS = [
  "name",
  "description",
  "trigger",
  "data",
  "actualOutcome",
  "categoryIds",
  "records",
  "sources",
  "verdict",
  "note",
  "needsUpdatingNote",
  "needsUpdatingResolution",
] as const

export function scenarioVersion(row: ScenarioRow): string {
  return versionOf(...VERSIONED_COLUMNS.map((column) => row[column]))
}

export function requireUnchanged(row: ScenarioRow, expectedVersion: string | undefined): void {
  if (!isOutdated(expectedVersion, scenarioVersion(row))) return
  const facts = [
    `It is now "${row.name}"`,
    row.description && `described as "${excerpt(row.description, 500)}"`,
    row.verdict !== null && `with the verdict ${row.verdict ? "pass" : "fail"}`,
    row.note && `with the note "${excerpt(row.note, 500)}"`,
  ]
  throw changedSinceRead("This scenario", `${facts.filter(Boolean).join(", ")}.`)
}
