import { now } from "../../base/db/columns"
import { upsertRows } from "../../base/db/insert-rows"
import { deleteOwn, selectOwn } from "../../base/db/own-rows"
import type { VerdictRow } from "../../base/db/tables/assertions"
import type { Scope } from "../../base/scope"
import { loadWordings } from "../assertions/wordings"
import { effectiveVerdicts, verdictKey } from "./rules"

export interface StoredVerdict extends VerdictRow {
  /** The wording that it was reached on. */
  assertion: string
  archived: boolean
  /** The assertion was edited, rejected or archived after this verdict was reached. */
  outdated: boolean
  /** Under a person's verdict, the automatic one that it outranks. */
  automatic: VerdictRow | undefined
}

/** Each trace's effective verdicts, of every revision. `rules.ts` picks among them. */
export async function loadVerdicts(
  scope: Scope,
  traceIds: readonly string[],
): Promise<Map<string, StoredVerdict[]>> {
  const rows = await selectOwn(scope, "verdicts", { traceId: traceIds }).selectAll().execute()
  const wordingAt = await loadWordings(
    scope,
    rows.map((row) => row.assertionId),
  )
  const byTrace = new Map(traceIds.map((id) => [id, [] as StoredVerdict[]]))
  const agents = new Map(
    rows.filter((row) => row.source === "agent").map((row) => [verdictKey(row), row]),
  )
  for (const row of effectiveVerdicts(rows)) {
    const wording = wordingAt(row.assertionId, row.revision)
    if (!wording) continue
    const { assertion, archived, state } = wording
    const outdated = state === "outdated" || state === "lost"
    const automatic = row.source === "human" ? agents.get(verdictKey(row)) : undefined
    byTrace.get(row.traceId)?.push({ ...row, assertion, archived, outdated, automatic })
  }
  return byTrace
}

export type NewVerdict = Omit<VerdictRow, "organizationId" | "updatedAt" | "rulings"> &
  Partial<Pick<VerdictRow, "rulings">>

/** Stores verdicts, which must differ in key. The server's verdict never replaces a caller's. */
export async function putVerdicts(scope: Scope, verdicts: NewVerdict[]): Promise<void> {
  const updatedAt = now()
  // Always in key order, so that two transactions never wait for each other.
  const sorted = verdicts.toSorted((a, b) => (verdictKey(a) < verdictKey(b) ? -1 : 1))
  const rows = sorted.map((verdict) => ({ rulings: null, ...verdict, updatedAt }))
  const mayReplace = `verdicts."writtenBy" = 'server' or excluded."writtenBy" = 'caller'`
  await upsertRows(
    scope,
    "verdicts",
    rows,
    ["traceId", "assertionId", "revision", "source"],
    mayReplace,
  )
  await scope.onScoringChanged(scope, { verdicts })
}

/** One source's verdicts on these traces, by `verdictKey`. */
export async function storedVerdicts(
  scope: Scope,
  source: VerdictRow["source"],
  targets: { traceId: string }[],
): Promise<Map<string, VerdictRow>> {
  const traceId = targets.map((target) => target.traceId)
  const rows = await selectOwn(scope, "verdicts", { traceId, source }).selectAll().execute()
  return new Map(rows.map((row) => [verdictKey(row), row]))
}

export async function removeVerdicts(scope: Scope, verdicts: NewVerdict[]): Promise<void> {
  if (verdicts.length === 0) return
  await deleteOwn(scope, "verdicts")
    .where((eb) =>
      eb.or(
        verdicts.map(({ traceId, assertionId, revision, source }) =>
          eb.and({ traceId, assertionId, revision, source }),
        ),
      ),
    )
    .execute()
  await scope.onScoringChanged(scope, { verdicts })
}
