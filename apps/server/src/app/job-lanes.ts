import type { BackgroundTask } from "../base/background"
import { now } from "../base/db/columns"
import { createJudge } from "../base/judge/judge"
import type { Services } from "../base/scope"
import { type JobHandler, NOT_READY } from "../jobs/job"
import { type LaneControl, startLane } from "../jobs/lane"
import { type Lease, releaseJobs } from "../jobs/lease"
import { runModelJob } from "../jobs/run-model-job"
import { GENERATION_JOB, generationJob } from "../scoring/assertions/generation"
import { rewriteJob } from "../scoring/assertions/rewrite-job"
import { REWRITE_JOB } from "../scoring/assertions/rewrite-status"
import { runChecksJobs } from "../scoring/checks/checks-job"
import { gradingJob } from "../scoring/graders/grading-job"
import { GRADING_JOB, LIVE_GRADING_JOB, RULE_JOB } from "../scoring/graders/queue-grading"
import { liveGradingJob } from "../scoring/live/live-grading"
import { runLiveJobs } from "../scoring/live/live-job"
import { LIVE_JOB } from "../scoring/live/queue-live-scoring"
import { runRuleJobs } from "../scoring/rules/rule-job"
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

/** Production asks the judge only while nothing else does, since they share the provider's limits. */
async function runLiveGrading(
  services: Services,
  lease: Lease,
  control: LaneControl,
): Promise<void> {
  const other = await services.db
    .selectFrom("jobs")
    .select("id")
    .where("kind", "in", Object.keys(MODEL_JOBS))
    .where((job) => job("leaseId", "is not", null).or("runAt", "<=", now()))
    .limit(1)
    .executeTakeFirst()
  if (!other) return runModelJob({ [LIVE_GRADING_JOB]: liveGradingJob }, services, lease, control)
  control.pause(NOT_READY.delayMs)
  await releaseJobs(services, lease, NOT_READY)
}

/** It has a judge of its own, so that a slow answer holds none of the others' places. */
function startLiveGrading(services: Services): BackgroundTask {
  return startLane(
    { ...services, judge: createJudge(services.env) },
    { kinds: [LIVE_GRADING_JOB], jobsPerLease: 1, concurrency: 1, run: runLiveGrading },
  )
}

/** Checks and rules never wait behind a model, and nothing waits behind production's traces. */
export function startJobLanes(services: Services): BackgroundTask[] {
  // With no judge, verdicts stay queued for the server that has one.
  const hasJudge = services.judge.models.length > 0
  const waiting = hasJudge ? [] : [ASSERTION_JOB, GRADING_JOB]
  return [
    startLane(services, {
      kinds: [CHECKS_JOB],
      jobsPerLease: 200,
      concurrency: 1,
      run: runChecksJobs,
    }),
    startLane(services, { kinds: [RULE_JOB], jobsPerLease: 500, concurrency: 1, run: runRuleJobs }),
    startLane(services, { kinds: [LIVE_JOB], jobsPerLease: 20, concurrency: 1, run: runLiveJobs }),
    ...(hasJudge ? [startLiveGrading(services)] : []),
    startLane(services, {
      kinds: Object.keys(MODEL_JOBS).filter((kind) => !waiting.includes(kind)),
      jobsPerLease: 1,
      concurrency: services.judge.concurrency,
      run: (...job) => runModelJob(MODEL_JOBS, ...job),
    }),
  ]
}
