import type { GraderRow } from "../../base/db/tables/graders"
import type { TraceRow } from "../../base/db/tables/traces"
import type { Scope } from "../../base/scope"
import type { JobHandler } from "../../jobs/job"
import { enqueueJobs } from "../../jobs/queue"
import { gradingJob } from "../graders/grading-job"
import { getGraderRow } from "../graders/queries"
import { type Evaluation, LIVE_GRADING_JOB } from "../graders/queue-grading"
import { takeFromCap } from "./daily-cap"
import { isSampled } from "./live-graders"
import { reportFailures } from "./report-failures"

/** Queues each model grader's sample of the traces, as far as its daily cap goes. */
export async function queueLiveGrading(
  scope: Scope,
  graders: GraderRow[],
  traces: TraceRow[],
): Promise<void> {
  for (const grader of graders) {
    const { id: graderId, revision } = grader
    const sample = traces.filter((trace) => isSampled(grader, trace))
    if (sample.length === 0) continue
    const allowed = sample.slice(0, await takeFromCap(scope, graderId, sample.length))
    const jobs = allowed.map(({ id: traceId }) => ({
      kind: LIVE_GRADING_JOB,
      payload: { traceId, graderId, revision } satisfies Evaluation,
      traceId,
    }))
    await enqueueJobs(scope, jobs)
  }
}

export const liveGradingJob: JobHandler<Evaluation> = {
  async run(scope, job, signal) {
    const { status, liveSampleRate, revision } = await getGraderRow(scope, job.payload.graderId)
    // Switching a grader off stops its spending at once, backlog and all.
    if (status !== "active" || liveSampleRate === null) return undefined
    // The grader may have been reworded while the trace waited, and only its present wording counts.
    const payload = { ...job.payload, revision }
    const save = await gradingJob.run(scope, { ...job, payload }, signal)
    return async (transaction) => {
      await save?.(transaction)
      await reportFailures(transaction, [payload])
    }
  },
  fail: gradingJob.fail,
}
