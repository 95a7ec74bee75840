import { type SqlBool, sql } from "kysely"
import { newId, now } from "../base/db/columns"
import { isOneOf, isPostgres } from "../base/db/dialect"
import type { JobRow } from "../base/db/tables/work"
import { groupBy } from "../base/lib/group-by"
import { inTransaction, type Scope, type Services } from "../base/scope"

/** How long a dead server's jobs wait before another takes them. A live one keeps renewing. */
export const LEASE_MS = 10_000
/** A job that has been claimed this often, by retries or by crashes, is given up. */
export const MAX_ATTEMPTS = 8

/** Jobs that one worker holds. Every change to them names the lease, so a lost one changes nothing. */
export interface Lease {
  id: string
  jobs: JobRow[]
}

/** Takes the jobs that have been due longest. */
export async function claimJobs({ db }: Services, kinds: string[], limit: number): Promise<Lease> {
  const id = newId()
  const due = db
    .selectFrom("jobs")
    .select(["organizationId", "id"])
    .where("kind", "in", kinds)
    .where("runAt", "<=", now())
    .orderBy("runAt")
    .limit(limit)
  const jobs = await db
    // Materialized, since PostgreSQL may run a subquery again and so take more than the limit.
    .with(
      (cte) => cte("due").materialized(),
      () => (isPostgres(db) ? due.forUpdate().skipLocked() : due),
    )
    .updateTable("jobs")
    .set((eb) => ({ leaseId: id, runAt: now(LEASE_MS), attempts: eb("attempts", "+", 1) }))
    .where(sql<SqlBool>`("organizationId", id) in (select "organizationId", id from due)`)
    .returningAll()
    .execute()
  return { id, jobs }
}

/** Each organization's part of a lease, with its scope. */
export function splitByOrganization(services: Services, lease: Lease): [Scope, Lease][] {
  return [...groupBy(lease.jobs, (job) => job.organizationId)].map(([organizationId, jobs]) => [
    { ...services, organizationId },
    { ...lease, jobs },
  ])
}

/** Gives the leases that still hold a job. The others' were cancelled, deleted or taken over. */
export async function renewLeases({ db }: Services, leaseIds: string[]): Promise<Set<unknown>> {
  if (leaseIds.length === 0) return new Set()
  const renewed = await db
    .updateTable("jobs")
    .set({ runAt: now(LEASE_MS) })
    .where(isOneOf(db, "leaseId", leaseIds))
    .returning("leaseId")
    .execute()
  return new Set(renewed.map((job) => job.leaseId))
}

/** Gives back what the lease still holds, to be run after `delayMs`. */
export async function releaseJobs(
  { db }: Services,
  lease: Lease,
  { delayMs, countsAsAttempt }: { delayMs: number; countsAsAttempt: boolean },
): Promise<void> {
  await db
    .updateTable("jobs")
    .set((eb) => ({
      leaseId: null,
      runAt: now(delayMs),
      attempts: eb("attempts", "-", countsAsAttempt ? 0 : 1),
    }))
    .where("leaseId", "=", lease.id)
    .execute()
}

/**
 * Removes jobs and stores their results in one transaction. `save` gets only the ids that the
 * lease still held, which is what makes a result land once when two servers ran the same job.
 */
export function finishJobs<S extends Services>(
  scope: S,
  lease: Lease,
  save: (scope: S, jobIds: string[]) => Promise<void>,
): Promise<void> {
  const jobIds = lease.jobs.map((job) => job.id)
  return inTransaction(scope, async (scope) => {
    const removed = await scope.db
      .deleteFrom("jobs")
      .where("leaseId", "=", lease.id)
      .where(isOneOf(scope.db, "id", jobIds))
      .returning("id")
      .execute()
    if (removed.length === 0) return
    await save(
      scope,
      removed.map((job) => job.id),
    )
  })
}
