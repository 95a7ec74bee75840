import type { JobHandler } from "../jobs/job"
import { GENERATION_JOB, generationJob } from "../scoring/assertions/generation"
import { rewriteJob } from "../scoring/assertions/rewrite-job"
import { REWRITE_JOB } from "../scoring/assertions/rewrite-status"
import { gradingJob } from "../scoring/graders/grading-job"
import { GRADING_JOB } from "../scoring/graders/queue-grading"
import { SCENARIO_DRAFT_JOB, scenarioDraftJob } from "../scoring/scenarios/review-scenario"
import { assertionJob } from "../scoring/verdicts/assertion-job"
import { ASSERTION_JOB } from "../scoring/verdicts/queue-judging"

/** The handler of each kind of job that waits on a model. */
export const jobHandlers: Record<string, JobHandler<never>> = {
  [ASSERTION_JOB]: assertionJob,
  [GENERATION_JOB]: generationJob,
  [GRADING_JOB]: gradingJob,
  [REWRITE_JOB]: rewriteJob,
  [SCENARIO_DRAFT_JOB]: scenarioDraftJob,
}
