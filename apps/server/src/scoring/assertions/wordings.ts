import { upsertRows } from "../../base/db/insert-rows"
import { selectOwn } from "../../base/db/own-rows"
import type { AssertionRow } from "../../base/db/tables/assertions"
import { distinct } from "../../base/lib/id-lists"
import type { Scope } from "../../base/scope"

/** What a verdict depends on. A change to any of them makes a new revision. */
export const WORDING_COLUMNS = [
  "assertion",
  "passCriteria",
  "failCriteria",
  "target",
  "check",
] as const

/** An assertion as one of its revisions had it. */
export interface Wording
  extends Pick<AssertionRow, "id" | "revision" | "categoryId" | (typeof WORDING_COLUMNS)[number]> {
  /** "outdated": edited, rejected or archived since. "lost": an earlier release replaced it. */
  state: "approved" | "pending" | "outdated" | "lost"
  archived: boolean
}

/** Without a revision, it gives the latest. */
type WordingAt = (assertionId: string, revision?: number | null) => Wording | undefined

/** Keeps the wordings that edits are about to replace, for the verdicts that were reached on them. */
export function keepWordings(scope: Scope, replaced: AssertionRow[]): Promise<void> {
  const rows = replaced.map((row) => ({
    traceId: row.traceId,
    assertionId: row.id,
    revision: row.revision,
    ...Object.fromEntries(WORDING_COLUMNS.map((column) => [column, row[column]])),
  }))
  return upsertRows(scope, "assertionWordings", rows, ["assertionId", "revision"])
}

/** Reads every revision of these assertions, archived ones included. */
export async function loadWordings(scope: Scope, assertionIds: string[]): Promise<WordingAt> {
  if (assertionIds.length === 0) return () => undefined
  const rows = await selectOwn(scope, "assertions", { id: distinct(assertionIds) })
    .select(["id", "categoryId", "approvalState", "archivedAt", "revision", ...WORDING_COLUMNS])
    .execute()
  const earlier = await selectOwn(scope, "assertionWordings", {
    assertionId: rows.filter((row) => row.revision > 1).map((row) => row.id),
  })
    .select(["assertionId", "revision", ...WORDING_COLUMNS])
    .execute()
  const latest = new Map(rows.map((row) => [row.id, row]))
  const kept = new Map(earlier.map((row) => [`${row.assertionId}:${row.revision}`, row]))
  return (id, revision) => {
    const row = latest.get(id)
    if (!row) return undefined
    const { approvalState, archivedAt, ...columns } = row
    const wording = { ...columns, archived: archivedAt !== null }
    if (!revision || revision === row.revision) {
      const isWithdrawn = wording.archived || approvalState === "rejected"
      return { ...wording, state: isWithdrawn ? "outdated" : approvalState }
    }
    const old = kept.get(`${id}:${revision}`)
    if (old) return { ...wording, ...old, state: "outdated" }
    const assertion = `An earlier wording of: ${row.assertion}`
    return { ...wording, revision, assertion, state: "lost" }
  }
}
