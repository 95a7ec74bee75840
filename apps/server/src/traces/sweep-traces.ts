import { setImmediate } from "node:timers/promises"
import type { Expression, SqlBool } from "kysely"
import { groupBy } from "../base/lib/group-by"
import type { Scope, Services } from "../base/scope"

const TRACES_PER_PASS = 100

/**
 * Calls `handle` with every trace that is `due`, in batches of one organization, until none is left.
 * `handle` must change them so that they are no longer due, or this never ends.
 */
export async function sweepTraces(
  services: Services,
  due: Expression<SqlBool>,
  handle: (organization: Scope, ids: string[]) => Promise<void>,
): Promise<void> {
  const pass = services.db
    .selectFrom("traces")
    .select(["organizationId", "id"])
    .where(due)
    .limit(TRACES_PER_PASS)
  for (let rows = await pass.execute(); rows.length > 0; rows = await pass.execute()) {
    for (const [organizationId, own] of groupBy(rows, (row) => row.organizationId)) {
      const ids = own.map(({ id }) => id)
      await handle({ ...services, organizationId }, ids)
    }
    await setImmediate()
  }
}
