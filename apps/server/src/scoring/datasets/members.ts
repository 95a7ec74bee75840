import type {
  AddDatasetGradersResult,
  AddDatasetTracesResult,
  Dataset,
  ParsedInput,
  RemoveDatasetGradersResult,
  RemoveDatasetTracesResult,
  RouteOutput,
} from "@bitfab/api/contract"
import { now } from "../../base/db/columns"
import { isOneOf } from "../../base/db/dialect"
import { selectOwn, updateOwn } from "../../base/db/own-rows"
import type { DatasetRow } from "../../base/db/tables/graders"
import { readCursor, toPage } from "../../base/http/paging"
import { splitIds } from "../../base/lib/id-lists"
import { inTransaction, type Scope } from "../../base/scope"
import { getTraceColumns } from "../../traces/queries"
import { splitAttachable } from "../graders/queries"
import { getDataset, getDatasetRow } from "./queries"

type TraceChange = { datasetId: string; traceIds: string[] }
type GraderChange = { datasetId: string; graderIds: string[] }

/** Changes a dataset's members under its lock, and adds the dataset as it then is to the result. */
function changeMembers<Result>(
  outer: Scope,
  datasetId: string,
  change: (scope: Scope, dataset: DatasetRow) => Promise<Result>,
): Promise<Result & { dataset: Dataset }> {
  return inTransaction(outer, async (scope) => {
    const result = await change(scope, await getDatasetRow(scope, datasetId))
    await updateOwn(scope, "datasets", { id: datasetId }).set({ updatedAt: now() }).execute()
    return { dataset: await getDataset(scope, datasetId), ...result }
  })
}

const TABLES = { traceId: "datasetTraces", graderId: "datasetGraders" } as const

/** Returns the ids that were added, then those that were members already. */
async function insertMembers(
  { db, organizationId }: Scope,
  datasetId: string,
  column: keyof typeof TABLES,
  ids: string[],
): Promise<[string[], string[]]> {
  if (ids.length === 0) return [[], []]
  const rows = await db
    .insertInto(TABLES[column])
    .values(ids.map((id) => ({ organizationId, datasetId, [column]: id })))
    .onConflict((conflict) => conflict.doNothing())
    .returning(`${column} as id`)
    .execute()
  return splitIds(
    ids,
    rows.map((row) => row.id),
  )
}

/** Returns the ids that were removed, then those that were not members. */
async function deleteMembers(
  { db, organizationId }: Scope,
  datasetId: string,
  column: keyof typeof TABLES,
  ids: string[],
): Promise<[string[], string[]]> {
  const rows = await db
    .deleteFrom(TABLES[column])
    .where("organizationId", "=", organizationId)
    .where("datasetId", "=", datasetId)
    .where(isOneOf(db, column, ids))
    .returning(`${column} as id`)
    .execute()
  return splitIds(
    ids,
    rows.map((row) => row.id),
  )
}

export function addDatasetTraces(
  outer: Scope,
  { datasetId, traceIds }: TraceChange,
): Promise<AddDatasetTracesResult> {
  return changeMembers(outer, datasetId, async (scope, { traceFunctionKey }) => {
    const traces = await getTraceColumns(scope, traceIds, ["traceFunctionKey"])
    const ofFunction = traceIds.filter(
      (id) => traces.get(id)?.traceFunctionKey === traceFunctionKey,
    )
    const [accepted, skippedTraceIds] = splitIds(traceIds, ofFunction)
    const [added, present] = await insertMembers(scope, datasetId, "traceId", accepted)
    return { addedTraceIds: added, alreadyPresentTraceIds: present, skippedTraceIds }
  })
}

export function removeDatasetTraces(
  outer: Scope,
  { datasetId, traceIds }: TraceChange,
): Promise<RemoveDatasetTracesResult> {
  return changeMembers(outer, datasetId, async (scope) => {
    const [removed, absent] = await deleteMembers(scope, datasetId, "traceId", traceIds)
    return { removedTraceIds: removed, notPresentTraceIds: absent }
  })
}

export function addDatasetGraders(
  outer: Scope,
  { datasetId, graderIds }: GraderChange,
): Promise<AddDatasetGradersResult> {
  return changeMembers(outer, datasetId, async (scope, { traceFunctionKey }) => {
    const [accepted, skippedGraderIds] = await splitAttachable(scope, graderIds, traceFunctionKey)
    const [added, assigned] = await insertMembers(scope, datasetId, "graderId", accepted)
    return { addedGraderIds: added, alreadyAssignedGraderIds: assigned, skippedGraderIds }
  })
}

export function removeDatasetGraders(
  outer: Scope,
  { datasetId, graderIds }: GraderChange,
): Promise<RemoveDatasetGradersResult> {
  return changeMembers(outer, datasetId, async (scope) => {
    const [removed, absent] = await deleteMembers(scope, datasetId, "graderId", graderIds)
    return { removedGraderIds: removed, notAssignedGraderIds: absent }
  })
}

export async function listDatasetTraces(
  scope: Scope,
  { datasetId, limit, cursor }: ParsedInput<"GET /datasets/:datasetId/traces">,
): Promise<RouteOutput<"GET /datasets/:datasetId/traces">> {
  await getDatasetRow(scope, datasetId)
  let query = selectOwn(scope, "datasetTraces", { datasetId }).select("traceId").orderBy("traceId")
  const after = readCursor(cursor, "string")
  if (after) query = query.where("traceId", ">", after[0])
  if (limit) query = query.limit(limit + 1)
  const page = toPage(await query.execute(), limit ?? Infinity, (row) => [row.traceId])
  return { datasetId, traceIds: page.rows.map((row) => row.traceId), nextCursor: page.nextCursor }
}
