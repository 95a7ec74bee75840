import type { JobRow } from "../base/db/tables/work"
import { HttpError } from "../base/http/errors"
import { JudgeError } from "../base/judge/judge-error"
import { log, logFailure } from "../base/log"
import type { Scope, Services } from "../base/scope"
import { type Job, type JobHandler, NOT_READY, NotReadyError } from "./job"
import type { LaneControl } from "./lane"
import { finishJobs, type Lease, MAX_ATTEMPTS, releaseJobs } from "./lease"

const FIRST_RETRY_MS = 500

function reasonOf(error: unknown): string {
  if (error instanceof JudgeError || error instanceof HttpError) return error.message
  return "The server failed unexpectedly. Its log has the cause."
}

/** An HTTP error would recur. An unexpected error may be a database outage, so it is retried. */
function isRetryable(error: unknown): boolean {
  return error instanceof JudgeError ? error.retryable : !(error instanceof HttpError)
}

/** Runs the one job of a lease: stores its result, puts it back for later, or gives it up. */
export async function runModelJob(
  handlers: Record<string, JobHandler<never>>,
  services: Services,
  lease: Lease,
  { signal, pause }: LaneControl,
): Promise<void> {
  const { organizationId, kind, attempts, ...row } = lease.jobs[0] as JobRow
  const scope: Scope = { ...services, organizationId }
  const handler = handlers[kind] as JobHandler<unknown>
  const job: Job<unknown> = { ...row, payload: JSON.parse(row.payload) }
  const giveUp = (reason: string): Promise<void> =>
    finishJobs(scope, lease, (scope) => handler.fail(scope, job, reason))
  if (attempts > MAX_ATTEMPTS) return giveUp("The server stopped every time it ran this job.")

  try {
    const save = await handler.run(scope, job, signal)
    await finishJobs(scope, lease, async (scope) => save?.(scope))
  } catch (error) {
    if (signal.aborted) return releaseJobs(scope, lease, { delayMs: 0, countsAsAttempt: false })
    if (error instanceof NotReadyError) return releaseJobs(scope, lease, NOT_READY)
    const fields = { kind, traceId: job.traceId, attempts }
    if (error instanceof JudgeError) log("warn", "the judge gave no answer", fields)
    else if (!(error instanceof HttpError)) logFailure("a job failed", error, fields)

    const retryAfterMs = error instanceof JudgeError ? error.retryAfterMs : undefined
    // The provider's limit is on the account, so the other jobs would only be refused as well.
    if (retryAfterMs) pause(retryAfterMs)
    if (!isRetryable(error) || attempts === MAX_ATTEMPTS) return giveUp(reasonOf(error))
    const delayMs = retryAfterMs ?? FIRST_RETRY_MS * 2 ** (attempts - 1)
    await releaseJobs(scope, lease, { delayMs, countsAsAttempt: true })
  }
}
