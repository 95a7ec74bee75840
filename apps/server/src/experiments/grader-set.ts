import { toFlag } from "../base/db/columns"
import { isOneOf } from "../base/db/dialect"
import { insertRows } from "../base/db/insert-rows"
import { deleteOwn, selectOwn } from "../base/db/own-rows"
import type { ExperimentGraderRow, ExperimentRow } from "../base/db/tables/experiments"
import type { GraderRow } from "../base/db/tables/graders"
import { groupBy } from "../base/lib/group-by"
import type { Scope } from "../base/scope"
import { isRunnable } from "../scoring/graders/queries"

type GraderLink = Omit<ExperimentGraderRow, "organizationId">
export type ExperimentGrader = GraderLink & Pick<GraderRow, "name" | "external" | "status">

function attachedGraders(scope: Scope, experimentIds: string[]): Promise<ExperimentGrader[]> {
  return selectOwn(scope, "experimentGraders")
    .innerJoin("graders", "graders.id", "experimentGraders.graderId")
    .select(["experimentId", "graderId", "expected", "ownBaseline", "name", "external", "status"])
    .where("graders.organizationId", "=", scope.organizationId)
    .where(isOneOf(scope.db, "experimentId", experimentIds))
    .orderBy("graderId")
    .execute()
}

/** Nothing will run a dataset's external grader, so its verdicts count only where they are posted. */
async function datasetGraders(scope: Scope, experimentIds: string[]): Promise<ExperimentGrader[]> {
  const rows = await selectOwn(scope, "experimentDatasets")
    .innerJoin("datasetGraders", "datasetGraders.datasetId", "experimentDatasets.datasetId")
    .innerJoin("graders", "graders.id", "datasetGraders.graderId")
    .select(["experimentId", "graderId", "name", "external", "status"])
    .distinct()
    .where("datasetGraders.organizationId", "=", scope.organizationId)
    .where("graders.organizationId", "=", scope.organizationId)
    .where(isOneOf(scope.db, "experimentId", experimentIds))
    .where("status", "=", "active")
    .orderBy("graderId")
    .execute()
  return rows.map((row) => ({ ...row, expected: toFlag(isRunnable(row)), ownBaseline: 0 }))
}

/**
 * Each experiment's graders: the frozen set of a completed one, and for any other the set that
 * completing it now would freeze.
 */
export async function graderSets(
  scope: Scope,
  experiments: Pick<ExperimentRow, "id" | "status">[],
): Promise<Map<string, ExperimentGrader[]>> {
  const open = new Set(experiments.flatMap(({ id, status }) => (status === "completed" ? [] : id)))
  const attached = await attachedGraders(
    scope,
    experiments.map(({ id }) => id),
  )
  const inherited = await datasetGraders(scope, [...open])
  const keyOf = (link: GraderLink): string => `${link.experimentId}:${link.graderId}`
  const attachedKeys = new Set(attached.map(keyOf))
  const graders = [
    ...attached.filter((link) => link.status === "active" || !open.has(link.experimentId)),
    ...inherited.filter((link) => !attachedKeys.has(keyOf(link))),
  ]
  return groupBy(graders, (link) => link.experimentId)
}

export async function graderSet(
  scope: Scope,
  experiment: Pick<ExperimentRow, "id" | "status">,
): Promise<ExperimentGrader[]> {
  return (await graderSets(scope, [experiment])).get(experiment.id) ?? []
}

export function runnableGraderIds(graders: ExperimentGrader[]): string[] {
  return graders.filter(isRunnable).map((grader) => grader.graderId)
}

/** Returns the links that were new. */
export function insertGraderLinks(
  { db, organizationId }: Scope,
  links: GraderLink[],
): Promise<GraderLink[]> {
  const rows = links.map(({ experimentId, graderId, expected, ownBaseline }) => ({
    organizationId,
    experimentId,
    graderId,
    expected,
    ownBaseline,
  }))
  return insertRows(db, "experimentGraders", rows, "on conflict do nothing returning *")
}

/** Stores the set as it is now, so that later changes to a dataset leave the results alone. */
export async function freezeGraderSet(
  scope: Scope,
  experiment: ExperimentRow,
): Promise<ExperimentGrader[]> {
  const graders = await graderSet(scope, experiment)
  await deleteOwn(scope, "experimentGraders", { experimentId: experiment.id }).execute()
  await insertGraderLinks(scope, graders)
  return graders
}
