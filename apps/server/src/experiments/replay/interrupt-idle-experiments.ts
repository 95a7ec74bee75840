import { now } from "../../base/db/columns"
import type { Services } from "../../base/scope"
import { endAbandonedLeases } from "../db-branches/leases"

const IDLE_MS = 15 * 60_000

/** Catches replays that were killed before they could say so, in every organization. */
export async function interruptIdleExperiments({ db }: Services): Promise<void> {
  await db
    .updateTable("experiments")
    .set({ status: "interrupted" })
    .where("status", "=", "pending")
    .where("lastActivityAt", "<=", now(-IDLE_MS))
    .execute()
  await endAbandonedLeases(db, IDLE_MS)
}
