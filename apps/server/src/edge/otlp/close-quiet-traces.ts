import { type SqlBool, sql } from "kysely"
import { now } from "../../base/db/columns"
import { inTransaction, type Scope, type Services } from "../../base/scope"
import { getTraces } from "../../traces/queries"
import { sweepTraces } from "../../traces/sweep-traces"
import { finishImported } from "../import/store-imported"

/** Twice the interval at which OpenTelemetry's SDKs send their batches. */
const QUIET_AFTER_MS = 10_000

export const QUIET_CHECK_INTERVAL_MS = 2000

function close(organization: Scope, ids: string[]): Promise<void> {
  return inTransaction(organization, async (scope) => {
    const stored = await getTraces(scope, ids, { lock: true })
    const traces = [...stored.values()].map((trace) => ({ ...trace, closed: 1 as const }))
    await finishImported(scope, traces, stored)
  })
}

/** Closes the traces whose outermost span never came. Should it still come, it becomes the root. */
export async function closeQuietTraces(
  services: Services,
  quietAfterMs = QUIET_AFTER_MS,
): Promise<void> {
  const due = sql<SqlBool>`status = 'pending' and "updatedAt" <= ${now(-quietAfterMs)}
    and "ingestionType" = 'imported' and closed = 0`
  await sweepTraces(services, due, close)
}
