import { selectOwn } from "../../base/db/own-rows"
import type { Scope } from "../../base/scope"
import { getTraceColumns } from "../../traces/queries"

/**
 * The replays among these traces that an experiment counts as crashed: they were given up on, or
 * threw where their original did not. One that a miss stopped has not crashed.
 */
export async function crashedReplays(scope: Scope, traceIds: string[]): Promise<Set<string>> {
  if (traceIds.length === 0) return new Set()
  const replays = [
    ...(await getTraceColumns(scope, traceIds, ["originalTraceId", "hasError"])).values(),
  ]
  const originalIds = replays.flatMap(({ originalTraceId }) => originalTraceId ?? [])
  const originals = await getTraceColumns(scope, originalIds, ["hasError"])
  const items = await selectOwn(scope, "experimentItems", { traceId: traceIds })
    .select(["traceId", "errorKind"])
    .execute()
  const errorKinds = new Map(items.map(({ traceId, errorKind }) => [traceId, errorKind]))
  const crashed = replays.filter(({ id, originalTraceId, hasError }) => {
    const errorKind = errorKinds.get(id)
    const threw = errorKinds.has(id) ? errorKind === "trace" : hasError
    return errorKind === "replay" || (threw && !originals.get(originalTraceId ?? "")?.hasError)
  })
  return new Set(crashed.map(({ id }) => id))
}
