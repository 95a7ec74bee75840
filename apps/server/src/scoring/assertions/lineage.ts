import { badRequest, notFound } from "../../base/http/errors"
import type { Scope } from "../../base/scope"
import { getTraceColumns } from "../../traces/queries"

/**
 * For each known trace, the trace whose assertions apply to it: itself, or for a replay the
 * original at the start of its lineage. One query for each generation of replays.
 */
export async function originalIdsOf(
  scope: Scope,
  traceIds: readonly string[],
): Promise<Map<string, string>> {
  const parents = new Map<string, string | null>()
  for (let wanted = traceIds; wanted.length > 0; ) {
    const rows = [...(await getTraceColumns(scope, wanted, ["originalTraceId"])).values()]
    for (const row of rows) parents.set(row.id, row.originalTraceId)
    wanted = rows.flatMap(({ originalTraceId: id }) => (id && !parents.has(id) ? [id] : []))
  }
  const known = traceIds.filter((id) => parents.has(id))
  return new Map(known.map((id) => [id, startOfLineage(id, parents)]))
}

function startOfLineage(traceId: string, parents: Map<string, string | null>): string {
  // Clients state the lineage, so it may hold a cycle.
  const seen = new Set<string>()
  let current = traceId
  for (let parent = parents.get(current); parent && !seen.has(parent); ) {
    seen.add(current)
    current = parent
    parent = parents.get(current)
  }
  return current
}

/** Refuses an unknown trace or a replay. For a replay, the error names its original. */
export async function requireOriginals(scope: Scope, traceIds: readonly string[]): Promise<void> {
  const originalIds = await originalIdsOf(scope, traceIds)
  for (const traceId of traceIds) {
    const originalId = originalIds.get(traceId)
    if (!originalId) throw notFound("Trace", traceId)
    if (originalId !== traceId) {
      throw badRequest(
        `Trace ${traceId} is a replay, and inherits its assertions. Retry with its original trace, ${originalId}.`,
      )
    }
  }
}
