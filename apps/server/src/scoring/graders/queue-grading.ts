import type { Scope } from "../../base/scope"
import { enqueueJobs } from "../../jobs/queue"

/** Asks the judge for one grader's verdict on one trace. With no judge, it waits for one. */
export const GRADING_JOB = "gradeTrace"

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
  const jobs = evaluations.map(({ traceId, graderId, revision }) => ({
    kind: GRADING_JOB,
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
