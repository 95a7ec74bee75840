import { isOneOf } from "../../base/db/dialect"
import { selectOwn } from "../../base/db/own-rows"
import type { Scope } from "../../base/scope"
import { eraseTraces } from "../erase-traces"

/**
 * Deletes the replay traces that belong to no finished item, so that each item ends with one trace.
 * With `originalTraceIds`, only their replays are deleted, since other shards may still be sending.
 */
export async function discardUnfinishedReplays(
  scope: Scope,
  experimentId: string,
  originalTraceIds?: string[],
): Promise<void> {
  const unfinished = await selectOwn(scope, "traces", { experimentId })
    .select("id")
    .where((eb) => eb("status", "!=", "completed").or("originalTraceId", "is not", null))
    .$if(originalTraceIds !== undefined, (query) =>
      query.where(isOneOf(scope.db, "originalTraceId", originalTraceIds ?? [])),
    )
    .where(({ not, exists, selectFrom }) =>
      not(
        exists(
          selectFrom("experimentItems")
            .select("traceId")
            .where("experimentItems.organizationId", "=", scope.organizationId)
            .whereRef("experimentItems.traceId", "=", "traces.id"),
        ),
      ),
    )
    .execute()
  await eraseTraces(
    scope,
    unfinished.map((trace) => trace.id),
  )
}
