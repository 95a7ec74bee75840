import type { Experiment } from "@bitfab/api/contract"
import type { Updateable } from "kysely"
import { membersById } from "../access/organizations/members"
import { fromJson } from "../base/db/columns"
import { isOneOf, lockRows } from "../base/db/dialect"
import type { ExperimentRow } from "../base/db/tables/experiments"
import { notFound } from "../base/http/errors"
import { groupBy } from "../base/lib/group-by"
import type { Scope } from "../base/scope"

/** Unknown ids are left out. In a transaction, the rows stay locked until it ends. */
export async function experimentsById(
  { db, organizationId }: Scope,
  ids: readonly string[],
): Promise<Map<string, ExperimentRow>> {
  const query = db
    .selectFrom("experiments")
    .selectAll()
    .where("organizationId", "=", organizationId)
    .where(isOneOf(db, "id", ids))
    .orderBy("id")
  const rows = await (db.isTransaction ? lockRows(db, query) : query).execute()
  return new Map(rows.map((row) => [row.id, row]))
}

/** In the order asked. One unknown id is a 404. */
export async function getExperimentRows(
  scope: Scope,
  ids: readonly string[],
): Promise<ExperimentRow[]> {
  const found = await experimentsById(scope, ids)
  return ids.map((id) => {
    const row = found.get(id)
    if (!row) throw notFound("Experiment", id)
    return row
  })
}

export async function getExperimentRow(scope: Scope, id: string): Promise<ExperimentRow> {
  const [row] = await getExperimentRows(scope, [id])
  return row as ExperimentRow
}

export async function updateExperimentRows(
  { db, organizationId }: Scope,
  ids: readonly string[],
  changes: Updateable<ExperimentRow>,
): Promise<void> {
  await db
    .updateTable("experiments")
    .set(changes)
    .where("organizationId", "=", organizationId)
    .where(isOneOf(db, "id", ids))
    .execute()
}

/** The originals that an experiment selected at start, in their order. */
export async function selectedTraceIds(
  { db, organizationId }: Scope,
  experimentId: string,
): Promise<string[]> {
  const rows = await db
    .selectFrom("experimentSelections")
    .select("traceId")
    .where("organizationId", "=", organizationId)
    .where("experimentId", "=", experimentId)
    .orderBy("position")
    .execute()
  return rows.map((row) => row.traceId)
}

async function datasetsByExperiment(
  { db, organizationId }: Scope,
  experimentIds: string[],
): Promise<Map<string, { id: string; name: string }[]>> {
  const rows = await db
    .selectFrom("experimentDatasets")
    .innerJoin("datasets", "datasets.id", "experimentDatasets.datasetId")
    .select(["experimentId", "id", "name"])
    .where("experimentDatasets.organizationId", "=", organizationId)
    .where("datasets.organizationId", "=", organizationId)
    .where(isOneOf(db, "experimentId", experimentIds))
    .orderBy("position")
    .execute()
  return groupBy(rows, (row) => row.experimentId)
}

async function metadataByExperiment(
  { db, organizationId }: Scope,
  experimentIds: string[],
): Promise<Map<string, { key: string; value: string }[]>> {
  const rows = await db
    .selectFrom("experimentMetadata")
    .select(["experimentId", "key", "value"])
    .where("organizationId", "=", organizationId)
    .where(isOneOf(db, "experimentId", experimentIds))
    .execute()
  return groupBy(rows, (row) => row.experimentId)
}

async function groupNames(
  { db, organizationId }: Scope,
  groupIds: string[],
): Promise<Map<string | null, string | null>> {
  const rows = await db
    .selectFrom("experimentGroups")
    .select(["id", "name"])
    .where("organizationId", "=", organizationId)
    .where(isOneOf(db, "id", groupIds))
    .execute()
  return new Map(rows.map((row) => [row.id, row.name]))
}

export async function toExperiments(scope: Scope, rows: ExperimentRow[]): Promise<Experiment[]> {
  const ids = rows.map((row) => row.id)
  const datasets = await datasetsByExperiment(scope, ids)
  const metadata = await metadataByExperiment(scope, ids)
  const groups = await groupNames(
    scope,
    rows.flatMap((row) => row.experimentGroupId ?? []),
  )
  const members = await membersById(scope)
  return rows.map((row) => {
    const ofRun = datasets.get(row.id) ?? []
    return {
      id: row.id,
      name: row.name,
      notes: row.notes,
      status: row.status,
      failureReason: row.failureReason,
      traceFunctionKey: row.traceFunctionKey,
      createdAt: row.createdAt,
      completedAt: row.completedAt,
      codeChangeDescription: row.codeChangeDescription,
      codeChangeTotals: fromJson(row.codeChangeTotals),
      experimentGroupId: row.experimentGroupId,
      experimentGroupName: groups.get(row.experimentGroupId) ?? null,
      baselineExperimentId: row.baselineExperimentId,
      datasetId: ofRun[0]?.id ?? null,
      datasetName: ofRun[0]?.name ?? null,
      datasetIds: ofRun.map((dataset) => dataset.id),
      datasetNames: ofRun.map((dataset) => dataset.name),
      attempts: row.attempts,
      plannedTraceCount: row.plannedTraceCount,
      mock: row.mock,
      runBy: members.get(row.runById) ?? null,
      githubEmail: row.githubEmail,
      gitBranch: row.gitBranch,
      commitSha: row.commitSha,
      baseSha: row.baseSha,
      experimentSha: row.experimentSha,
      metadata: Object.fromEntries(
        metadata.get(row.id)?.map(({ key, value }) => [key, value]) ?? [],
      ),
    }
  })
}

export async function getExperiment(scope: Scope, id: string): Promise<Experiment> {
  const [experiment] = await toExperiments(scope, [await getExperimentRow(scope, id)])
  return experiment as Experiment
}
