import type { ParsedInput, RouteOutput } from "@bitfab/api/contract"
import type { Scope } from "../../base/scope"
import { getTraceColumns, knownCost } from "../queries"
import { isReported } from "./count-usage"
import { writesTokens } from "./rates"

async function unpricedModel(
  { db, organizationId }: Scope,
  traceId: string,
): Promise<string | undefined> {
  const span = await db
    .selectFrom("spans")
    .select(["model", "outputTokens"])
    .where("organizationId", "=", organizationId)
    .where("traceId", "=", traceId)
    .where("costUsd", "is", null)
    .where(({ or, eb }) => or([eb("inputTokens", ">", 0), eb("outputTokens", ">", 0)]))
    .limit(1)
    .executeTakeFirst()
  // No price would help a call that lacks a count.
  if (span?.outputTokens === null && writesTokens(span.model)) return undefined
  return span?.model ?? undefined
}

export async function readCosts(
  scope: Scope,
  { traceIds }: ParsedInput<"POST /traces/costs">,
): Promise<RouteOutput<"POST /traces/costs">> {
  const traces = await getTraceColumns(scope, traceIds, [
    "status",
    "closed",
    "inputTokens",
    "outputTokens",
    "costUsd",
  ])
  const costs: RouteOutput<"POST /traces/costs">["costs"] = {}
  for (const [id, trace] of traces) {
    if (!isReported(trace)) continue
    const costUsd = knownCost(trace)
    costs[id] =
      costUsd === null ? { costUsd, unpricedModel: await unpricedModel(scope, id) } : { costUsd }
  }
  return { costs }
}
