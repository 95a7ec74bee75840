import { type SqlBool, sql } from "kysely"
import { now } from "../base/db/columns"
import { inTransaction, type Scope, type Services } from "../base/scope"
import { getTraces, saveTraces } from "./queries"
import { recount } from "./recount"
import { sweepTraces } from "./sweep-traces"

const QUIET_AFTER_MS = 15 * 60_000

function finishTraces(organization: Scope, ids: string[], quietSince: string): Promise<void> {
  return inTransaction(organization, async (scope) => {
    const traces = [...(await getTraces(scope, ids, { lock: true })).values()]
    for (const trace of traces) {
      // Looked at again under the lock, since a span may have arrived in between.
      if (trace.status === "pending" && trace.updatedAt < quietSince) trace.status = "failed"
    }
    await recount(
      scope,
      traces.filter((trace) => trace.needsRecount),
    )
    await saveTraces(scope, traces)
    await scope.onScoringChanged(scope, { traceIds: ids })
  })
}

/**
 * Marks as failed the traces that stopped arriving before they were whole; one revives if more of it
 * comes. Also makes exact the running totals of long traces.
 */
export async function failQuietTraces(services: Services): Promise<void> {
  const startedAt = now()
  const quietSince = now(-QUIET_AFTER_MS)
  const conditions = [
    sql<SqlBool>`status = 'pending' and "updatedAt" < ${quietSince}`,
    sql<SqlBool>`"needsRecount" = 1 and "updatedAt" <= ${startedAt}`,
  ]
  for (const due of conditions) {
    await sweepTraces(services, due, (scope, ids) => finishTraces(scope, ids, quietSince))
  }
}
