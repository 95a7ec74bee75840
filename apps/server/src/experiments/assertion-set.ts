import { insertRows } from "../base/db/insert-rows"
import { deleteOwn, selectOwn, updateOwn } from "../base/db/own-rows"
import type { ExperimentAssertionRow, ExperimentRow } from "../base/db/tables/experiments"
import { groupBy } from "../base/lib/group-by"
import type { Scope } from "../base/scope"
import { assertionsOf, isApproved } from "../scoring/assertions/queries"
import { loadWordings, type Wording } from "../scoring/assertions/wordings"
import { selectedTraceIds, updateExperimentRows } from "./queries"

type AssertionLink = Omit<ExperimentAssertionRow, "organizationId" | "experimentId">

export interface ExperimentAssertion extends Wording {
  traceId: string
  /** False while it lacks the approval that an edit took from it. Nothing judges it then. */
  isDue: boolean
}

/** The assertions of each of these selected traces, at the experiment's wording. */
export async function assertionSet(
  scope: Scope,
  experimentId: string,
  traceIds: string[],
): Promise<Map<string, ExperimentAssertion[]>> {
  const links = await selectOwn(scope, "experimentAssertions", { experimentId, traceId: traceIds })
    .select(["traceId", "assertionId", "revision"])
    .orderBy("traceId")
    .orderBy("assertionId")
    .execute()
  const wordingAt = await loadWordings(
    scope,
    links.map((link) => link.assertionId),
  )
  const assertions = links.flatMap(({ traceId, assertionId, revision }) => {
    const wording = wordingAt(assertionId, revision)
    return wording ? { ...wording, traceId, isDue: revision !== null } : []
  })
  return groupBy(assertions, (assertion) => assertion.traceId)
}

/** Of several links for one assertion on one trace, the first stays. */
async function linkAssertions(
  { db, organizationId }: Scope,
  experimentId: string,
  links: AssertionLink[],
): Promise<void> {
  const rows = links.map((link) => ({ organizationId, experimentId, ...link }))
  await insertRows(db, "experimentAssertions", rows, "on conflict do nothing")
}

/** Fixes the assertions that a new experiment's traces are scored on, and the wording of each. */
export async function fixAssertions(
  scope: Scope,
  experimentId: string,
  traceIds: string[],
): Promise<void> {
  const links = [...(await assertionsOf(scope, traceIds))].flatMap(([traceId, assertions]) =>
    assertions
      .filter((row) => isApproved(row) || row.approvalLostAt)
      .map((row) => ({
        traceId,
        assertionId: row.id,
        revision: isApproved(row) ? row.revision : null,
      })),
  )
  await linkAssertions(scope, experimentId, links)
}

/**
 * The same for an experiment of a release that fixed nothing: what its replays were judged on, and
 * what has been approved since before it started.
 */
export async function inferAssertions(scope: Scope, experiment: ExperimentRow): Promise<void> {
  const { id: experimentId, createdAt } = experiment
  const replays = await selectOwn(scope, "traces", { experimentId })
    .select(["id", "originalTraceId"])
    .execute()
  const originalIds = new Map(replays.map(({ id, originalTraceId }) => [id, originalTraceId ?? id]))
  const verdicts = await selectOwn(scope, "verdicts", { traceId: [...originalIds.keys()] })
    .select(["traceId", "assertionId", "revision"])
    .orderBy("revision", "desc")
    .execute()
  const judged = verdicts.map((row) => ({
    ...row,
    traceId: originalIds.get(row.traceId) as string,
  }))
  const present = await assertionsOf(scope, await selectedTraceIds(scope, experimentId))
  const due = [...present].flatMap(([traceId, assertions]) =>
    assertions
      .filter((row) => isApproved(row) && (row.approvedAt ?? "") <= createdAt)
      .map(({ id, revision }) => ({ traceId, assertionId: id, revision })),
  )
  await linkAssertions(scope, experimentId, [...judged, ...due])
  await updateExperimentRows(scope, [experimentId], { assertionsFixed: 1 })
}

/**
 * Settles the links that were waiting for a person: an approval fixes the wording, and a rejection
 * or archiving drops the assertion. Returns those that were approved.
 */
export async function settleLostApprovals(
  scope: Scope,
  links: ExperimentAssertionRow[],
): Promise<ExperimentAssertionRow[]> {
  const waiting = links.filter((link) => link.revision === null)
  const wordingAt = await loadWordings(
    scope,
    waiting.map((link) => link.assertionId),
  )
  const approved: ExperimentAssertionRow[] = []
  for (const link of waiting) {
    const { experimentId, traceId, assertionId } = link
    const key = { experimentId, traceId, assertionId }
    const { state, revision } = wordingAt(assertionId) ?? {}
    if (state === "approved") {
      await updateOwn(scope, "experimentAssertions", key).set({ revision }).execute()
      approved.push(link)
    } else if (state !== "pending") {
      await deleteOwn(scope, "experimentAssertions", key).execute()
    }
  }
  return approved
}
