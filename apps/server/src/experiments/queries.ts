import type { Experiment, ExperimentGroup } from "@bitfab/api/contract"
import type { Updateable } from "kysely"
import { membersById } from "../access/organizations/members"
import { fromJson } from "../base/db/columns"
import { isOneOf, lockRows } from "../base/db/dialect"
import { selectOwn, updateOwn } from "../base/db/own-rows"
import type { ExperimentRow } from "../base/db/tables/experiments"
import { notFound } from "../base/http/errors"
import { groupBy } from "../base/lib/group-by"
import type { Scope } from "../base/scope"
import { isResumable } from "./is-resumable"

/** Unknown ids are left out. In a transaction, the rows stay locked until it ends. */
export async function experimentsById(
  scope: Scope,
  ids: readonly string[],
): Promise<Map<string, ExperimentRow>> {
  const query = selectOwn(scope, "experiments", { id: ids }).selectAll().orderBy("id")
  const rows = await lockRows(scope.db, query).execute()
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
  scope: Scope,
  ids: readonly string[],
  changes: Updateable<ExperimentRow>,
): Promise<void> {
  await updateOwn(scope, "experiments", { id: ids }).set(changes).execute()
}

/** The originals that an experiment selected at start, in their order. */
export async function selectedTraceIds(scope: Scope, experimentId: string): Promise<string[]> {
  const rows = await selectOwn(scope, "experimentSelections", { experimentId })
    .select("traceId")
    .orderBy("position")
    .execute()
  return rows.map((row) => row.traceId)
}

async function datasetsByExperiment(
  scope: Scope,
  experimentIds: string[],
): Promise<Map<string, { id: string; name: string }[]>> {
  const rows = await selectOwn(scope, "experimentDatasets")
    .innerJoin("datasets", "datasets.id", "experimentDatasets.datasetId")
    .select(["experimentId", "id", "name"])
    .where("datasets.organizationId", "=", scope.organizationId)
    .where(isOneOf(scope.db, "experimentId", experimentIds))
    .orderBy("position")
    .execute()
  return groupBy(rows, (row) => row.experimentId)
}

async function metadataByExperiment(
  scope: Scope,
  experimentIds: string[],
): Promise<Map<string, { key: string; value: string }[]>> {
  const rows = await selectOwn(scope, "experimentMetadata", { experimentId: experimentIds })
    .select(["experimentId", "key", "value"])
    .execute()
  return groupBy(rows, (row) => row.experimentId)
}

export async function groupsById(
  scope: Scope,
  ids: string[],
): Promise<Map<string, ExperimentGroup>> {
  const rows = await selectOwn(scope, "experimentGroups", { id: ids })
    .select(["id", "name", "notes", "createdAt", "updatedAt"])
    .execute()
  return new Map(rows.map((row) => [row.id, row]))
}

export async function toExperiments(scope: Scope, rows: ExperimentRow[]): Promise<Experiment[]> {
  const ids = rows.map((row) => row.id)
  const datasets = await datasetsByExperiment(scope, ids)
  const metadata = await metadataByExperiment(scope, ids)
  const groups = await groupsById(
    scope,
    rows.flatMap((row) => row.experimentGroupId ?? []),
  )
  const members = await membersById(scope)
  return rows.map((row) => {
    const ownDatasets = datasets.get(row.id) ?? []
    return {
      id: row.id,
      name: row.name,
      notes: row.notes,
      status: row.status,
      failureReason: row.failureReason,
      traceFunctionKey: row.traceFunctionKey,
      createdAt: row.createdAt,
      completedAt: row.completedAt,
      lastActivityAt: row.lastActivityAt,
      resumable: isResumable(row),
      codeChangeDescription: row.codeChangeDescription,
      codeChangeTotals: fromJson(row.codeChangeTotals),
      experimentGroupId: row.experimentGroupId,
      experimentGroupName: groups.get(row.experimentGroupId ?? "")?.name ?? null,
      baselineExperimentId: row.baselineExperimentId,
      datasetId: ownDatasets[0]?.id ?? null,
      datasetName: ownDatasets[0]?.name ?? null,
      datasetIds: ownDatasets.map((dataset) => dataset.id),
      datasetNames: ownDatasets.map((dataset) => dataset.name),
      attempts: row.attempts,
      plannedTraceCount: row.plannedTraceCount,
      mock: row.mock,
      conversations: row.conversations === 1,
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
