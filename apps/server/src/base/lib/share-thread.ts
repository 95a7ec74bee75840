import { setImmediate } from "node:timers/promises"

const TURN_MS = 20

let turnStartedAt = 0

/**
 * Lets other requests run, if they have not had the chance lately. Await it between the steps of
 * long work: SQLite answers synchronously, so awaiting a query lets nothing else in.
 */
export async function shareThread(): Promise<void> {
  if (performance.now() - turnStartedAt < TURN_MS) return
  await setImmediate()
  turnStartedAt = performance.now()
}
