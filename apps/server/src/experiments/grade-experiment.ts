import type { RerunGradersResult } from "@bitfab/api/contract"
import { selectOwn } from "../base/db/own-rows"
import { badRequest } from "../base/http/errors"
import { inTransaction, type Scope } from "../base/scope"
import { isRunnable } from "../scoring/graders/queries"
import { type Evaluation, everyEvaluation, queueGrading } from "../scoring/graders/queue-grading"
import { startRerun } from "../scoring/graders/reruns"
import { graderSet, judgedGraders } from "./grader-set"
import { relinkGraders } from "./link-graders"
import { getExperimentRow } from "./queries"

/** The experiment's whole traces, except replays that missed or that failed in Bitfab itself. */
async function gradableTraceIds(scope: Scope, experimentId: string): Promise<string[]> {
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

/** Queues the verdicts that the traces lack from the judge's graders, and returns how many. */
export async function queueMissingGrades(
  scope: Scope,
  experimentId: string,
  only: { traceIds?: string[]; graderIds?: string[] } = {},
): Promise<number> {
  const graders = judgedGraders(await graderSet(scope, experimentId)).filter(
    ({ graderId }) => only.graderIds?.includes(graderId) ?? true,
  )
  if (graders.length === 0) return 0
  const traceIds = only.traceIds ?? (await gradableTraceIds(scope, experimentId))
  const existing = await selectOwn(scope, "graderVerdicts", { traceId: traceIds })
    .select(["traceId", "graderId", "revision"])
    .where("verdict", "is not", null)
    .execute()
  const keyOf = ({ traceId, graderId, revision }: Evaluation): string =>
    traceId + graderId + revision
  const graded = new Set(existing.map(keyOf))
  const missing = everyEvaluation(traceIds, graders).filter((each) => !graded.has(keyOf(each)))
  await queueGrading(scope, missing, { experimentId })
  return missing.length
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
    const graders = await graderSet(scope, experimentId)
    const started = await startRerun(scope, {
      subject: { kind: "experiment", id: experimentId },
      assignedGraderIds: graders.map((grader) => grader.graderId),
      graderIds,
      traceIds: await gradableTraceIds(scope, experimentId),
    })
    if (started.run.progress) {
      // Asking for a rerun is the one way to give a finished experiment a grader's new wording.
      await relinkGraders(scope, experimentId, (grader) =>
        isRunnable(grader) && started.run.graderIds.includes(grader.graderId)
          ? { expected: 1, revision: grader.latestRevision }
          : {},
      )
    }
    return started
  })
}
