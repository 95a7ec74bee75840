import { chunks } from "../base/db/chunks"
import { newId, now } from "../base/db/columns"
import { selectOwn } from "../base/db/own-rows"
import { distinct } from "../base/lib/id-lists"
import type { Scope } from "../base/scope"

/** Dispatched with the kinds of job as its detail. */
export const JOBS_QUEUED = "jobs-queued"
const HEAD_START_MS = 24 * 3_600_000

export interface NewJob {
  /** Names the handler that runs it. */
  kind: string
  payload: object
  /** Give one to queue the work only if the same is not already waiting or running. */
  id?: string
  traceId?: string | null
  experimentId?: string | null
  /** Someone is waiting for it, so it goes ahead of a replay's backlog. */
  urgent?: boolean
  /** It is not run before this has passed. */
  delayMs?: number
}

/** Queues work. Call it in the transaction that makes the work necessary. */
export async function enqueueJobs(scope: Scope, jobs: NewJob[]): Promise<void> {
  const rows = jobs.map((job) => ({
    organizationId: scope.organizationId,
    id: job.id ?? newId(),
    kind: job.kind,
    payload: JSON.stringify(job.payload),
    traceId: job.traceId ?? null,
    experimentId: job.experimentId ?? null,
    attempts: 0,
    runAt: now(job.urgent ? -HEAD_START_MS : job.delayMs),
    leaseId: null,
  }))
  for (const chunk of chunks(rows)) {
    await scope.db
      .insertInto("jobs")
      .values(chunk)
      .onConflict((conflict) => conflict.doNothing())
      .execute()
  }
  const detail = distinct(jobs.map((job) => job.kind))
  scope.events.dispatchEvent(new CustomEvent(JOBS_QUEUED, { detail }))
}

/** Those of the traces for which a job of one of these kinds is waiting or running. */
export async function tracesWithJobs(
  scope: Scope,
  traceIds: string[],
  kinds: readonly string[],
): Promise<Set<string>> {
  const jobs = await selectOwn(scope, "jobs", { traceId: traceIds })
    .select("traceId")
    .where("kind", "in", kinds)
    .execute()
  return new Set(jobs.flatMap((job) => job.traceId ?? []))
}
