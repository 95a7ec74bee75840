import type { ParsedInput } from "@bitfab/api/contract"
import { selectOwn } from "../../base/db/own-rows"
import { badRequest, notFound } from "../../base/http/errors"
import { distinct, splitIds } from "../../base/lib/id-lists"
import type { Scope } from "../../base/scope"
import { assertionsOf, isApproved } from "../../scoring/assertions/queries"
import { datasetTraceIds } from "../../scoring/datasets/queries"
import { getTraces } from "../../traces/queries"

export type StartRequest = ParsedInput<"POST /replay/start">

export function datasetIdsOf({ datasetId, datasetIds }: StartRequest): string[] {
  if (datasetId && datasetIds) throw badRequest("Send datasetId or datasetIds, not both.")
  return distinct(datasetIds ?? (datasetId ? [datasetId] : []))
}

/** Refuses a record that is unknown, or that belongs to another function than the one replayed. */
export function requireOfFunction(
  kind: string,
  ids: string[],
  found: Map<string, { traceFunctionKey: string | null }>,
  traceFunctionKey: string,
): void {
  for (const id of ids) {
    const record = found.get(id)
    if (!record) throw notFound(kind, id)
    if (record.traceFunctionKey !== traceFunctionKey) {
      throw badRequest(
        `${kind} ${id} belongs to "${record.traceFunctionKey}", and this is a replay of "${traceFunctionKey}".`,
      )
    }
  }
}

async function recentTraceIds(
  scope: Scope,
  { traceFunctionKey, onlyWithAssertions, limit }: StartRequest,
): Promise<string[]> {
  const rows = await selectOwn(scope, "traces", { traceFunctionKey, status: "completed" })
    .select("id")
    .where("experimentId", "is", null)
    .where("originalTraceId", "is", null)
    .where("unreplayableReason", "is", null)
    .$if(onlyWithAssertions, (query) =>
      query.where("id", "in", ({ selectFrom }) =>
        selectFrom("assertions")
          .select("traceId")
          .where("assertions.organizationId", "=", scope.organizationId)
          .where("approvalState", "=", "approved")
          .where("archivedAt", "is", null),
      ),
    )
    .orderBy("createdAt", "desc")
    .orderBy("id", "desc")
    .limit(limit)
    .execute()
  return rows.map((row) => row.id)
}

async function namedTraceIds(scope: Scope, request: StartRequest): Promise<string[] | undefined> {
  const { traceIds, traceFunctionKey } = request
  const datasetIds = datasetIdsOf(request)
  if (datasetIds.length === 0) {
    if (!traceIds) return undefined
    requireOfFunction("Trace", traceIds, await getTraces(scope, traceIds), traceFunctionKey)
    return distinct(traceIds)
  }
  const datasets = await selectOwn(scope, "datasets")
    .select(["id", "traceFunctionKey"])
    .where("id", "in", datasetIds)
    .execute()
  const byId = new Map(datasets.map((dataset) => [dataset.id, dataset]))
  requireOfFunction("Dataset", datasetIds, byId, traceFunctionKey)
  const members = await datasetTraceIds(scope, datasetIds)
  const [chosen, outsiders] = splitIds(traceIds ?? members, members)
  if (outsiders.length > 0) {
    throw badRequest(
      `These traces are not in the selected datasets: ${outsiders.join(", ")}. Add them, or replay them without a dataset.`,
    )
  }
  return chosen
}

/** A trace that was asked for is kept even if it cannot be replayed, so that its item says why. */
export async function selectTraceIds(scope: Scope, request: StartRequest): Promise<string[]> {
  const named = await namedTraceIds(scope, request)
  if (!named) return recentTraceIds(scope, request)
  if (!request.onlyWithAssertions) return named
  const assertions = await assertionsOf(scope, named)
  return named.filter((id) => assertions.get(id)?.some(isApproved))
}
