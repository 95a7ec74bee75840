import { jobHandlers } from "../app/job-handlers"
import type { BackgroundTask } from "../base/background"
import type { Services } from "../base/scope"
import { runChecksJobs } from "../scoring/checks/checks-job"
import { CHECKS_JOB } from "../scoring/verdicts/queue-judging"
import { startLane } from "./lane"
import { runModelJob } from "./run-model-job"

/** Checks have a lane of their own, so that they never wait behind a model. */
export function startJobWorker(services: Services): BackgroundTask {
  const lanes = [
    startLane(services, {
      kinds: [CHECKS_JOB],
      jobsPerLease: 200,
      concurrency: 1,
      run: runChecksJobs,
    }),
    startLane(services, {
      kinds: Object.keys(jobHandlers),
      jobsPerLease: 1,
      concurrency: services.judge.concurrency,
      run: runModelJob,
    }),
  ]
  return {
    async stop(): Promise<void> {
      await Promise.all(lanes.map((lane) => lane.stop()))
    },
  }
}
