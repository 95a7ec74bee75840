import { isOneOf } from "../../base/db/dialect"
import { deleteOwn, selectOwn } from "../../base/db/own-rows"
import { groupBy } from "../../base/lib/group-by"
import type { Scope } from "../../base/scope"
import { getTraceColumns } from "../../traces/queries"
import { eraseTraces } from "../erase-traces"
import { markResults } from "../results/store-results"
import { itemKey } from "./item-key"
import { idsOf, type Selected, unitsOf } from "./selection"

/**
 * Deletes the finished turns of each attempt at a conversation that was cut off. The state that they
 * left is gone, so the conversation must run again from its first turn.
 */
export async function discardPartialConversations(
  scope: Scope,
  experimentId: string,
  selection: Selected[],
): Promise<void> {
  const conversations = unitsOf(selection).filter((turns) => turns.length > 1)
  if (conversations.length === 0) return
  const turnIds = idsOf(conversations.flat())
  const existing = await getTraceColumns(scope, turnIds, [])
  const items = await selectOwn(scope, "experimentItems", {
    experimentId,
    originalTraceId: turnIds,
  })
    .select(["originalTraceId", "attempt", "traceId"])
    .execute()
  const finished = new Set(items.map(itemKey))
  const itemsOf = groupBy(items, (item) => item.originalTraceId)
  const partial = conversations.map(idsOf).flatMap((ids) => {
    const isCutOff = (attempt: number): boolean =>
      ids.some((id) => existing.has(id) && !finished.has(itemKey({ originalTraceId: id, attempt })))
    const attempts = groupBy(
      ids.flatMap((id) => itemsOf.get(id) ?? []),
      (item) => item.attempt,
    )
    return [...attempts].flatMap(([attempt, turns]) => (isCutOff(attempt) ? turns : []))
  })
  await eraseTraces(
    scope,
    partial.flatMap((item) => item.traceId ?? []),
  )
  for (const [attempt, turns] of groupBy(partial, (item) => item.attempt)) {
    const originalTraceId = turns.map((item) => item.originalTraceId)
    await deleteOwn(scope, "experimentItems", { experimentId, originalTraceId, attempt }).execute()
  }
  await markResults(
    scope,
    partial.map((item) => ({ experimentId, traceId: item.originalTraceId })),
  )
}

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
