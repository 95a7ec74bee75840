import { distinct } from "../../base/lib/id-lists"
import type { Scope } from "../../base/scope"
import { enqueueJobs } from "../../jobs/queue"
import { gradersById } from "./queries"

/** Asks the judge for one grader's verdict on one trace. With no judge, it waits for one. */
export const GRADING_JOB = "gradeTrace"
/** Decides one rule on one trace. */
export const RULE_JOB = "decideRule"
/** Like `GRADING_JOB`, for a production trace. No experiment or rerun waits for it. */
export const LIVE_GRADING_JOB = "gradeLiveTrace"
/** The kinds that `queueGrading` queues. */
export const GRADER_JOBS = [GRADING_JOB, RULE_JOB]

export interface Evaluation {
  traceId: string
  graderId: string
  revision: number
}

export interface GradingPayload extends Omit<Evaluation, "revision"> {
  /** A job that an earlier release queued has none, and means the first. */
  revision?: number
  rerunId?: string
}

/** A rerun's jobs have ids that begin with its own, which is how its progress is read. */
export async function queueGrading(
  scope: Scope,
  evaluations: Evaluation[],
  { experimentId, rerunId }: { experimentId?: string; rerunId?: string },
): Promise<void> {
  if (evaluations.length === 0) return
  const graders = await gradersById(scope, distinct(evaluations.map((each) => each.graderId)))
  const jobs = evaluations.map(({ traceId, graderId, revision }) => ({
    kind: graders.get(graderId)?.check ? RULE_JOB : GRADING_JOB,
    id: `${rerunId ?? GRADING_JOB}:${traceId}:${graderId}:${revision}`,
    payload: { traceId, graderId, revision, rerunId } satisfies GradingPayload,
    traceId,
    experimentId,
  }))
  await enqueueJobs(scope, jobs)
}

export function everyEvaluation(
  traceIds: string[],
  graders: Omit<Evaluation, "traceId">[],
): Evaluation[] {
  return traceIds.flatMap((traceId) =>
    graders.map(({ graderId, revision }) => ({ traceId, graderId, revision })),
  )
}
