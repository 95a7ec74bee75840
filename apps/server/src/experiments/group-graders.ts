import type { RouteOutput } from "@bitfab/api/contract"
import { selectOwn } from "../base/db/own-rows"
import type { ExperimentRow } from "../base/db/tables/experiments"
import { inTransaction, type Scope } from "../base/scope"
import { isRunnable } from "../scoring/graders/queries"
import { attachGraders, detachGraders } from "./attach-graders"
import { queueMissingGrades } from "./grade-experiment"
import { getGroup } from "./groups"
import { relinkGraders } from "./link-graders"
import { getExperimentRows } from "./queries"

type GroupGraders = { experimentGroupId: string; graderIds: string[] }

async function lockMembers(scope: Scope, groupId: string): Promise<ExperimentRow[]> {
  await getGroup(scope, groupId)
  const members = await selectOwn(scope, "experiments", { experimentGroupId: groupId })
    .select("id")
    .orderBy("createdAt", "desc")
    .execute()
  return getExperimentRows(
    scope,
    members.map(({ id }) => id),
  )
}

async function gradeFinished(
  scope: Scope,
  experiment: ExperimentRow,
  wanted: string[],
): Promise<number> {
  if (experiment.status !== "completed") return 0
  await relinkGraders(scope, experiment.id, (grader) =>
    isRunnable(grader) && wanted.includes(grader.graderId)
      ? { expected: 1, revision: grader.revision ?? grader.latestRevision }
      : {},
  )
  return queueMissingGrades(scope, experiment.id, {
    isWanted: ({ graderId }) => wanted.includes(graderId),
  })
}

export function addGroupGraders(
  outer: Scope,
  { experimentGroupId, graderIds }: GroupGraders,
): Promise<RouteOutput<"POST /experimentGroups/:experimentGroupId/graders">> {
  return inTransaction(outer, async (scope) => {
    const experiments = []
    let queuedEvaluations = 0
    for (const member of await lockMembers(scope, experimentGroupId)) {
      experiments.push({
        experimentId: member.id,
        ...(await attachGraders(scope, member, graderIds)),
      })
      queuedEvaluations += await gradeFinished(scope, member, graderIds)
    }
    return { experiments, queuedEvaluations }
  })
}

export function removeGroupGraders(
  outer: Scope,
  { experimentGroupId, graderIds }: GroupGraders,
): Promise<RouteOutput<"POST /experimentGroups/:experimentGroupId/removeGraders">> {
  return inTransaction(outer, async (scope) => {
    const experiments = []
    for (const member of await lockMembers(scope, experimentGroupId)) {
      experiments.push({
        experimentId: member.id,
        ...(await detachGraders(scope, member, graderIds)),
      })
    }
    return { experiments }
  })
}
