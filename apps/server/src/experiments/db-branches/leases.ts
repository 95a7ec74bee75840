import { now } from "../../base/db/columns"
import type { Database } from "../../base/db/database"
import { isOneOf, lockRows } from "../../base/db/dialect"
import type { LeaseRow } from "../../base/db/tables/work"
import { inTransaction, type Scope } from "../../base/scope"

/** A running replay sends a heartbeat every minute, so this is two missed beats. */
const ABANDONED_MS = 150_000

export type LeaseKey = Pick<LeaseRow, "organizationId" | "id">

/** Stores the lease unless its organization already has `maxLeases`, on whichever servers. */
export function reserveLease(
  outer: Database,
  lease: LeaseRow,
  maxLeases: number,
): Promise<boolean> {
  const { organizationId } = lease
  return inTransaction({ db: outer }, async ({ db }) => {
    const organization = db
      .selectFrom("organizations")
      .select("id")
      .where("id", "=", organizationId)
    await lockRows(db, organization).execute()
    const leases = await db
      .selectFrom("dbBranchLeases")
      .select("id")
      .where("organizationId", "=", organizationId)
      .execute()
    if (leases.length >= maxLeases) return false
    await db.insertInto("dbBranchLeases").values(lease).execute()
    return true
  })
}

/** Starts the lease's lifetime. Returns false if it was ended while its branch was being made. */
export async function grantLease(
  db: Database,
  { organizationId, id, expiresAt }: LeaseRow,
  term: Pick<LeaseRow, "branchId" | "expiresAt">,
): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable("dbBranchLeases")
    .set(term)
    .where((eb) => eb.and({ organizationId, id, expiresAt }))
    .executeTakeFirst()
  return numUpdatedRows > 0
}

/** Returns the leases of every organization. */
export function allLeases(db: Database): Promise<LeaseRow[]> {
  return db.selectFrom("dbBranchLeases").selectAll().execute()
}

export async function deleteLease(db: Database, { organizationId, id }: LeaseKey): Promise<void> {
  await db
    .deleteFrom("dbBranchLeases")
    .where((eb) => eb.and({ organizationId, id }))
    .execute()
}

export type LeaseFilter = Partial<Pick<LeaseRow, "id" | "branchId" | "experimentId">>

/**
 * Brings the end of leases forward, and returns them. It only writes, so it may be part of a
 * transaction: the sweep destroys their branches within a second or so.
 */
export function endLeases(
  { db, organizationId }: Pick<Scope, "db" | "organizationId">,
  filter: LeaseFilter,
  { traceIds, graceMs = 0 }: { traceIds?: string[] | undefined; graceMs?: number } = {},
): Promise<LeaseKey[]> {
  const end = now(graceMs)
  return db
    .updateTable("dbBranchLeases")
    .set((eb) => ({
      expiresAt: eb.case().when("expiresAt", ">", end).then(end).else(eb.ref("expiresAt")).end(),
    }))
    .where((eb) => eb.and({ ...filter, organizationId }))
    .$if(traceIds !== undefined, (query) => query.where(isOneOf(db, "traceId", traceIds ?? [])))
    .returning(["organizationId", "id"])
    .execute()
}

/** Ends the leases of replays that have been silent for `quietMs`, in every organization. */
export async function endAbandonedLeases(db: Database, quietMs = ABANDONED_MS): Promise<void> {
  await db
    .updateTable("dbBranchLeases")
    .set({ expiresAt: now() })
    .where(({ exists, selectFrom }) =>
      exists(
        selectFrom("experiments")
          .select("experiments.id")
          .whereRef("experiments.organizationId", "=", "dbBranchLeases.organizationId")
          .whereRef("experiments.id", "=", "dbBranchLeases.experimentId")
          .where("lastActivityAt", "<=", now(-quietMs)),
      ),
    )
    .execute()
}
