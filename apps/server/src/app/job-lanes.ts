import type { BackgroundTask } from "../base/background"
import type { Services } from "../base/scope"
import type { JobHandler } from "../jobs/job"
import { startLane } from "../jobs/lane"
import { runModelJob } from "../jobs/run-model-job"
import { GENERATION_JOB, generationJob } from "../scoring/assertions/generation"
import { rewriteJob } from "../scoring/assertions/rewrite-job"
import { REWRITE_JOB } from "../scoring/assertions/rewrite-status"
import { runChecksJobs } from "../scoring/checks/checks-job"
import { gradingJob } from "../scoring/graders/grading-job"
import { GRADING_JOB } from "../scoring/graders/queue-grading"
import { SCENARIO_DRAFT_JOB, scenarioDraftJob } from "../scoring/scenarios/review-scenario"
import { assertionJob } from "../scoring/verdicts/assertion-job"
import { ASSERTION_JOB, CHECKS_JOB } from "../scoring/verdicts/queue-judging"

/** The handler of each kind of job that waits on a model. */
const MODEL_JOBS: Record<string, JobHandler<never>> = {
  [ASSERTION_JOB]: assertionJob,
  [GENERATION_JOB]: generationJob,
  [GRADING_JOB]: gradingJob,
  [REWRITE_JOB]: rewriteJob,
  [SCENARIO_DRAFT_JOB]: scenarioDraftJob,
}

/** Checks have a lane of their own, so that they never wait behind a model. */
export function startJobLanes(services: Services): BackgroundTask[] {
  // With no judge, verdicts stay queued for the server that has one.
  const waiting = services.judge.models.length > 0 ? [] : [ASSERTION_JOB, GRADING_JOB]
  return [
    startLane(services, {
      kinds: [CHECKS_JOB],
      jobsPerLease: 200,
      concurrency: 1,
      run: runChecksJobs,
    }),
    startLane(services, {
      kinds: Object.keys(MODEL_JOBS).filter((kind) => !waiting.includes(kind)),
      jobsPerLease: 1,
      concurrency: services.judge.concurrency,
      run: (...job) => runModelJob(MODEL_JOBS, ...job),
    }),
  ]
}
