import type { Dataset } from "@bitfab/api/contract"
import { isOneOf, lockRows } from "../../base/db/dialect"
import type { DatasetRow } from "../../base/db/tables/graders"
import { notFound } from "../../base/http/errors"
import { groupBy } from "../../base/lib/group-by"
import type { Scope } from "../../base/scope"

/** In a transaction, the dataset stays locked until it ends. */
export async function getDatasetRow(
  { db, organizationId }: Scope,
  id: string,
): Promise<DatasetRow> {
  const query = db
    .selectFrom("datasets")
    .selectAll()
    .where("organizationId", "=", organizationId)
    .where("id", "=", id)
  const row = await (db.isTransaction ? lockRows(db, query) : query).executeTakeFirst()
  if (!row) throw notFound("Dataset", id)
  return row
}

/** The union of the datasets' traces, in order of id. */
export async function datasetTraceIds(
  { db, organizationId }: Scope,
  datasetIds: readonly string[],
): Promise<string[]> {
  const rows = await db
    .selectFrom("datasetTraces")
    .select("traceId")
    .distinct()
    .where("organizationId", "=", organizationId)
    .where(isOneOf(db, "datasetId", datasetIds))
    .orderBy("traceId")
    .execute()
  return rows.map((row) => row.traceId)
}

async function gradersByDataset(
  { db, organizationId }: Scope,
  datasetIds: string[],
): Promise<Map<string, { id: string; name: string }[]>> {
  const rows = await db
    .selectFrom("datasetGraders")
    .innerJoin("graders", "graders.id", "datasetGraders.graderId")
    .select(["datasetId", "id", "name"])
    .where("datasetGraders.organizationId", "=", organizationId)
    .where("graders.organizationId", "=", organizationId)
    .where(isOneOf(db, "datasetId", datasetIds))
    .orderBy("id")
    .execute()
  return groupBy(rows, (row) => row.datasetId)
}

export async function toDatasets(scope: Scope, rows: DatasetRow[]): Promise<Dataset[]> {
  const { db, organizationId } = scope
  const ids = rows.map((row) => row.id)
  const graders = await gradersByDataset(scope, ids)
  const counts = await db
    .selectFrom("datasetTraces")
    .select(["datasetId", db.fn.countAll<number>().as("count")])
    .where("organizationId", "=", organizationId)
    .where(isOneOf(db, "datasetId", ids))
    .groupBy("datasetId")
    .execute()
  const traceCounts = new Map(counts.map((row) => [row.datasetId, row.count]))
  return rows.map(({ organizationId: _organizationId, ...row }) => ({
    ...row,
    golden: row.golden === 1,
    traceCount: traceCounts.get(row.id) ?? 0,
    graders: (graders.get(row.id) ?? []).map(({ id, name }) => ({ id, name })),
  }))
}

export async function getDataset(scope: Scope, id: string): Promise<Dataset> {
  const [dataset] = await toDatasets(scope, [await getDatasetRow(scope, id)])
  return dataset as Dataset
}
