import { type SqlBool, sql } from "kysely"
import { now } from "../../base/db/columns"
import type { Services } from "../../base/scope"
import { sweepTraces } from "../../traces/sweep-traces"
import { finishStored } from "../import/store-imported"

/** Twice the interval at which OpenTelemetry's SDKs send their batches. */
const QUIET_AFTER_MS = 10_000

export const QUIET_CHECK_INTERVAL_MS = 2000

/** Closes the traces whose outermost span never came. Should it still come, it becomes the root. */
export async function closeQuietTraces(
  services: Services,
  quietAfterMs = QUIET_AFTER_MS,
): Promise<void> {
  const due = sql<SqlBool>`status = 'pending' and "updatedAt" <= ${now(-quietAfterMs)}
    and "ingestionType" = 'imported' and closed = 0`
  await sweepTraces(services, due, (scope, ids) => finishStored(scope, ids, { closed: 1 }))
}
