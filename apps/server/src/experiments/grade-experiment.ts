import type { RerunGradersResult } from "@bitfab/api/contract"
import { selectOwn, updateOwn } from "../base/db/own-rows"
import { badRequest } from "../base/http/errors"
import { inTransaction, type Scope } from "../base/scope"
import { everyEvaluation, queueGrading } from "../scoring/graders/queue-grading"
import { startRerun } from "../scoring/graders/reruns"
import { graderSet, runnableGraderIds } from "./grader-set"
import { getExperimentRow } from "./queries"

/** The experiment's whole traces, except replays that missed or that failed in Bitfab itself. */
export async function gradableTraceIds(scope: Scope, experimentId: string): Promise<string[]> {
  const traces = await selectOwn(scope, "traces", { experimentId, status: "completed" })
    .select("id")
    .where(({ eb, exists, selectFrom }) =>
      eb("originalTraceId", "is", null).or(
        exists(
          selectFrom("experimentItems")
            .select("traceId")
            .where("experimentItems.organizationId", "=", scope.organizationId)
            .whereRef("experimentItems.traceId", "=", "traces.id")
            .where((item) => item("errorKind", "is", null).or("errorKind", "=", "trace")),
        ),
      ),
    )
    .execute()
  return traces.map((trace) => trace.id)
}

/** Queues the missing grader verdicts, and returns how many. With no judge, it queues none. */
export async function queueMissingGrades(
  scope: Scope,
  experimentId: string,
  { traceIds, graderIds }: { traceIds: string[]; graderIds: string[] },
): Promise<number> {
  if (graderIds.length === 0 || scope.judge.models.length === 0) return 0
  const existing = await selectOwn(scope, "graderVerdicts", { traceId: traceIds })
    .select(["traceId", "graderId"])
    .where("verdict", "is not", null)
    .execute()
  const graded = new Set(existing.map(({ traceId, graderId }) => traceId + graderId))
  const missing = everyEvaluation(traceIds, graderIds).filter(
    ({ traceId, graderId }) => !graded.has(traceId + graderId),
  )
  await queueGrading(scope, missing, { experimentId })
  return missing.length
}

/** From now on, a replay that lacks one of these graders' verdicts reads as awaiting it. */
export async function expectVerdicts(
  scope: Scope,
  experimentId: string,
  graderIds: string[],
): Promise<void> {
  await updateOwn(scope, "experimentGraders", { experimentId, graderId: graderIds })
    .set({ expected: 1 })
    .execute()
}

export function rerunExperimentGraders(
  outer: Scope,
  { experimentId, graderIds }: { experimentId: string; graderIds?: string[] },
): Promise<RerunGradersResult> {
  return inTransaction(outer, async (scope) => {
    const experiment = await getExperimentRow(scope, experimentId)
    if (experiment.status !== "completed") {
      throw badRequest(
        `Experiment ${experimentId} is ${experiment.status}, and graders run at completion. Let it finish, or mark it finished.`,
      )
    }
    const graders = await graderSet(scope, experiment)
    const started = await startRerun(scope, {
      subject: { kind: "experiment", id: experimentId },
      assignedGraderIds: graders.map((grader) => grader.graderId),
      graderIds,
      traceIds: await gradableTraceIds(scope, experimentId),
    })
    if (started.run.progress) {
      const running = runnableGraderIds(graders).filter((id) => started.run.graderIds.includes(id))
      await expectVerdicts(scope, experimentId, running)
    }
    return started
  })
}
