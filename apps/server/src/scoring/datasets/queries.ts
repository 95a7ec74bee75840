import type { Dataset } from "@bitfab/api/contract"
import { isOneOf, lockRows } from "../../base/db/dialect"
import { selectOwn } from "../../base/db/own-rows"
import type { DatasetRow } from "../../base/db/tables/graders"
import { notFound } from "../../base/http/errors"
import { versionOf } from "../../base/http/versions"
import { groupBy } from "../../base/lib/group-by"
import type { Scope } from "../../base/scope"

/** In a transaction, the dataset stays locked until it ends. */
export async function getDatasetRow(scope: Scope, id: string): Promise<DatasetRow> {
  const query = selectOwn(scope, "datasets", { id }).selectAll()
  const row = await lockRows(scope.db, query).executeTakeFirst()
  if (!row) throw notFound("Dataset", id)
  return row
}

/** The union of the datasets' traces, in order of id. */
export async function datasetTraceIds(
  scope: Scope,
  datasetIds: readonly string[],
): Promise<string[]> {
  const rows = await selectOwn(scope, "datasetTraces", { datasetId: datasetIds })
    .select("traceId")
    .distinct()
    .orderBy("traceId")
    .execute()
  return rows.map((row) => row.traceId)
}

async function gradersByDataset(
  scope: Scope,
  datasetIds: string[],
): Promise<Map<string, { id: string; name: string; status: string }[]>> {
  const rows = await selectOwn(scope, "datasetGraders")
    .innerJoin("graders", "graders.id", "datasetGraders.graderId")
    .select(["datasetId", "id", "name", "status"])
    .where("graders.organizationId", "=", scope.organizationId)
    .where(isOneOf(scope.db, "datasetId", datasetIds))
    .orderBy("id")
    .execute()
  return groupBy(rows, (row) => row.datasetId)
}

export async function toDatasets(scope: Scope, rows: DatasetRow[]): Promise<Dataset[]> {
  const ids = rows.map((row) => row.id)
  const graders = await gradersByDataset(scope, ids)
  const counts = await selectOwn(scope, "datasetTraces", { datasetId: ids })
    .select(["datasetId", scope.db.fn.countAll<number>().as("count")])
    .groupBy("datasetId")
    .execute()
  const traceCounts = new Map(counts.map((row) => [row.datasetId, row.count]))
  return rows.map(({ organizationId: _organizationId, archivedAt, ...row }) => ({
    ...row,
    golden: row.golden === 1,
    archived: archivedAt !== null,
    version: versionOf(row.name, row.description, row.golden, archivedAt),
    traceCount: traceCounts.get(row.id) ?? 0,
    graders: (graders.get(row.id) ?? []).map(({ id, name, status }) => ({
      id,
      name,
      archived: status === "archived",
    })),
  }))
}

export async function getDataset(scope: Scope, id: string): Promise<Dataset> {
  const [dataset] = await toDatasets(scope, [await getDatasetRow(scope, id)])
  return dataset as Dataset
}
