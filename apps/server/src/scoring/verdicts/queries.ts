import { now } from "../../base/db/columns"
import { upsertRows } from "../../base/db/insert-rows"
import { selectOwn } from "../../base/db/own-rows"
import type { VerdictRow } from "../../base/db/tables/assertions"
import type { Scope } from "../../base/scope"
import { effectiveVerdicts, verdictKey } from "./rules"

export interface StoredVerdict extends VerdictRow {
  /** The assertion's present wording. */
  assertion: string
  categoryId: string | null
  archived: boolean
  /** The assertion was edited, rejected or archived after this verdict was reached. */
  outdated: boolean
}

/** Each trace's effective verdicts, of every revision, in one query. `rules.ts` picks among them. */
export async function loadVerdicts(
  scope: Scope,
  traceIds: readonly string[],
): Promise<Map<string, StoredVerdict[]>> {
  const rows = await selectOwn(scope, "verdicts", { traceId: traceIds })
    .innerJoin("assertions", (join) =>
      join
        .onRef("assertions.organizationId", "=", "verdicts.organizationId")
        .onRef("assertions.id", "=", "verdicts.assertionId"),
    )
    .selectAll("verdicts")
    .select(["assertion", "categoryId", "approvalState", "archivedAt"])
    .select("assertions.revision as latestRevision")
    .execute()
  const byTrace = new Map(traceIds.map((id) => [id, [] as StoredVerdict[]]))
  for (const { approvalState, archivedAt, latestRevision, ...row } of effectiveVerdicts(rows)) {
    const archived = archivedAt !== null
    const outdated = archived || approvalState === "rejected" || latestRevision !== row.revision
    byTrace.get(row.traceId)?.push({ ...row, archived, outdated })
  }
  return byTrace
}

export type NewVerdict = Omit<VerdictRow, "organizationId" | "updatedAt">

/** Stores verdicts, which must differ in key. The server's verdict never replaces a caller's. */
export async function putVerdicts(scope: Scope, verdicts: NewVerdict[]): Promise<void> {
  const updatedAt = now()
  // Always in key order, so that two transactions never wait for each other.
  const sorted = verdicts.toSorted((a, b) => (verdictKey(a) < verdictKey(b) ? -1 : 1))
  const rows = sorted.map((verdict) => ({ ...verdict, updatedAt }))
  const mayReplace = `verdicts."writtenBy" = 'server' or excluded."writtenBy" = 'caller'`
  await upsertRows(
    scope,
    "verdicts",
    rows,
    ["traceId", "assertionId", "revision", "source"],
    mayReplace,
  )
}
