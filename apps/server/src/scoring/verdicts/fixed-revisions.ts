import { insertRows } from "../../base/db/insert-rows"
import { selectOwn } from "../../base/db/own-rows"
import type { AssertionRow } from "../../base/db/tables/assertions"
import type { Scope } from "../../base/scope"
import { getTraceColumns } from "../../traces/queries"

interface Judged {
  traceId: string
  assertion: Pick<AssertionRow, "id" | "revision">
  /** False when a verdict is only being removed. */
  joins: boolean
}

/**
 * A verdict on a replay belongs to the wording that its experiment fixed, which this looks up. An
 * assertion that the experiment lacks joins it at its present wording.
 */
export async function fixRevisions(
  scope: Scope,
  judged: Judged[],
): Promise<(traceId: string, assertionId: string) => number | undefined> {
  const traces = await getTraceColumns(
    scope,
    judged.map(({ traceId }) => traceId),
    ["experimentId", "originalTraceId"],
  )
  const joining = judged
    .filter(({ joins }) => joins)
    .flatMap(({ traceId: replayId, assertion: { id, revision } }) => {
      const { experimentId, originalTraceId } = traces.get(replayId) ?? {}
      if (!experimentId) return []
      const { organizationId } = scope
      const traceId = originalTraceId ?? replayId
      return { organizationId, experimentId, traceId, assertionId: id, revision }
    })
  const fixed = await selectOwn(scope, "experimentAssertions", {
    experimentId: [...traces.values()].flatMap((trace) => trace.experimentId ?? []),
    assertionId: judged.map(({ assertion }) => assertion.id),
  })
    .selectAll()
    .execute()
  await insertRows(scope.db, "experimentAssertions", joining, "on conflict do nothing")
  const revisions = new Map(fixed.map((row) => [row.experimentId + row.assertionId, row.revision]))
  return (traceId, assertionId) =>
    revisions.get(traces.get(traceId)?.experimentId + assertionId) ?? undefined
}
