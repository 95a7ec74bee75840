import type { Scope } from "../../base/scope"
import { enqueueJobs } from "../../jobs/queue"

/** Asks the judge for one grader's verdict on one trace. */
export const GRADING_JOB = "gradeTrace"

export interface Evaluation {
  traceId: string
  graderId: string
}

export interface GradingPayload extends Evaluation {
  rerunId?: string
}

/** A rerun's jobs have ids that begin with its own, which is how its progress is read. */
export async function queueGrading(
  scope: Scope,
  evaluations: Evaluation[],
  { experimentId, rerunId }: { experimentId?: string; rerunId?: string },
): Promise<void> {
  const jobs = evaluations.map(({ traceId, graderId }) => ({
    kind: GRADING_JOB,
    id: `${rerunId ?? GRADING_JOB}:${traceId}:${graderId}`,
    payload: { traceId, graderId, rerunId } satisfies GradingPayload,
    traceId,
    experimentId,
  }))
  await enqueueJobs(scope, jobs)
}

export function everyEvaluation(traceIds: string[], graderIds: string[]): Evaluation[] {
  return traceIds.flatMap((traceId) => graderIds.map((graderId) => ({ traceId, graderId })))
}
