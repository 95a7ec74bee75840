import type { RerunGradersResult } from "@bitfab/api/contract"
import { selectOwn } from "../base/db/own-rows"
import { badRequest } from "../base/http/errors"
import { distinct } from "../base/lib/id-lists"
import { inTransaction, type Scope } from "../base/scope"
import { isRunnable } from "../scoring/graders/queries"
import { type Evaluation, everyEvaluation, queueGrading } from "../scoring/graders/queue-grading"
import { startRerun } from "../scoring/graders/reruns"
import { type ExperimentGrader, graderSet, runnableGraders } from "./grader-set"
import { relinkGraders } from "./link-graders"
import { getExperimentRow } from "./queries"

/** Whole traces. Rules also score a replay that missed, as far as it got, and its original. */
interface Gradable {
  finishedIds: string[]
  missedIds: string[]
  /** The originals of both, by the ids that the experiment selected them under. */
  originalIds: string[]
}

/** Leaves out the replays that failed in Bitfab itself. */
async function gradableTraces(scope: Scope, experimentId: string): Promise<Gradable> {
  const traces = await selectOwn(scope, "traces", { experimentId, status: "completed" })
    .select(["id", "originalTraceId"])
    .execute()
  const items = await selectOwn(scope, "experimentItems", { experimentId })
    .select(["traceId", "errorKind"])
    .execute()
  const endings = new Map(items.map(({ traceId, errorKind }) => [traceId, errorKind ?? "trace"]))
  const finished = traces.filter(
    ({ id, originalTraceId }) => !originalTraceId || endings.get(id) === "trace",
  )
  const missed = traces.filter(({ id }) => endings.get(id) === "miss")
  return {
    finishedIds: finished.map(({ id }) => id),
    missedIds: missed.map(({ id }) => id),
    originalIds: [...finished, ...missed].flatMap((trace) => trace.originalTraceId ?? []),
  }
}

async function queueMissing(
  scope: Scope,
  experimentId: string,
  evaluations: Evaluation[],
): Promise<number> {
  if (evaluations.length === 0) return 0
  const traceId = distinct(evaluations.map((each) => each.traceId))
  const existing = await selectOwn(scope, "graderVerdicts", { traceId })
    .select(["traceId", "graderId", "revision"])
    .where("verdict", "is not", null)
    .execute()
  const keyOf = ({ traceId, graderId, revision }: Evaluation): string =>
    traceId + graderId + revision
  const graded = new Set(existing.map(keyOf))
  const missing = evaluations.filter((each) => !graded.has(keyOf(each)))
  await queueGrading(scope, missing, { experimentId })
  return missing.length
}

/** The ids that the replayed runs have now, which a reseed changes. */
async function baselineIds(scope: Scope, experimentId: string, ids: string[]): Promise<string[]> {
  const reseeded = await selectOwn(scope, "experimentSelections", { experimentId, traceId: ids })
    .select(["traceId", "previousRunTraceId"])
    .execute()
  const runIds = new Map(reseeded.map((row) => [row.traceId, row.previousRunTraceId]))
  return distinct(ids.map((id) => runIds.get(id) ?? id))
}

/** Queues the verdicts that the traces lack from the server's graders, and returns how many. */
export async function queueMissingGrades(
  scope: Scope,
  experimentId: string,
  only: { traces?: Gradable; isWanted?: (grader: ExperimentGrader) => boolean } = {},
): Promise<number> {
  const wanted = (await graderSet(scope, experimentId)).filter(only.isWanted ?? Boolean)
  const rules = runnableGraders(wanted.filter((grader) => grader.isRule))
  const judged = runnableGraders(wanted.filter((grader) => !grader.isRule))
  if (rules.length + judged.length === 0) return 0
  const { finishedIds, missedIds, originalIds } =
    only.traces ?? (await gradableTraces(scope, experimentId))
  const baselines = rules.length > 0 ? await baselineIds(scope, experimentId, originalIds) : []
  return queueMissing(scope, experimentId, [
    ...everyEvaluation(finishedIds, judged),
    ...everyEvaluation([...baselines, ...finishedIds, ...missedIds], rules),
  ])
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
      traceIds: (await gradableTraces(scope, experimentId)).finishedIds,
    })
    if (started.run.progress) {
      // Asking for a rerun is the one way to give a finished experiment a grader's new wording.
      await relinkGraders(scope, experimentId, (grader) =>
        isRunnable(grader) && started.run.graderIds.includes(grader.graderId)
          ? { expected: 1, revision: grader.latestRevision }
          : {},
      )
    }
    // A rule also needs its verdicts on the originals, and on the replays that missed.
    await queueMissingGrades(scope, experimentId, {
      isWanted: ({ isRule, graderId }) => isRule && started.run.graderIds.includes(graderId),
    })
    return started
  })
}
