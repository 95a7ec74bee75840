import type { Scope } from "../base/scope"

export interface Job<Payload> {
  id: string
  payload: Payload
  traceId: string | null
  experimentId: string | null
}

/**
 * Stores a job's result. It runs in the transaction that removes the job, and only while this
 * worker still holds the job, so it takes effect once however often the job ran.
 */
type SaveResult = (scope: Scope) => Promise<void>

/** Work that waits on a model. Only a few such jobs run at once. */
export interface JobHandler<Payload> {
  /** Does the slow part, outside any transaction. `signal` aborts when the server stops. */
  run(scope: Scope, job: Job<Payload>, signal: AbortSignal): Promise<SaveResult | undefined>
  /** Records that the job was given up, in the transaction that removes it. */
  fail(scope: Scope, job: Job<Payload>, reason: string): Promise<void>
}

/** Thrown by a job whose input is not ready. It is run again later, and no attempt is counted. */
export class NotReadyError extends Error {}

/** How a job that was not ready is put back in the queue. */
export const NOT_READY = { delayMs: 1000, countsAsAttempt: false }
