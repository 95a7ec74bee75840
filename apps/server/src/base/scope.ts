import { setTimeout } from "node:timers/promises"
import type { Database } from "./db/database"
import { isConflict } from "./db/failures"
import type { TraceRow } from "./db/tables/traces"
import type { Judge } from "./judge/judge"

const MAX_TRANSACTION_ATTEMPTS = 6
const RETRY_STEP_MS = 25

/** What one server process shares between requests and background work. */
export interface Services {
  db: Database
  judge: Judge
  /** The server's settings, by variable name. */
  env: Record<string, string | undefined>
  /** Tells this process's worker that a job was queued, so that it need not wait for its poll. */
  events: EventTarget
  /** What the layers above do about stored records. It runs in the transaction that stores them. */
  onTracesChanged(scope: Scope, changes: TraceChange[]): Promise<void>
}

export interface TraceChange {
  trace: TraceRow
  /** It has just been completed or dropped. This is true once in a trace's life. */
  becameWhole: boolean
  /** How a replayed item ended, unchecked. Only our own SDK sends it. */
  replayOutcome?: unknown
}

/** The services, and the organization that every query made with them is limited to. */
export interface Scope extends Services {
  organizationId: string
}

/** The scope of a request, which also knows who is asking. */
export interface Caller extends Scope {
  memberId: string
}

/**
 * Runs `work` in a transaction, or in the one that the scope is already in. After a deadlock it is
 * run again, so it must change nothing but the database.
 */
export async function inTransaction<S extends Pick<Services, "db">, T>(
  scope: S,
  work: (scope: S) => Promise<T>,
): Promise<T> {
  if (scope.db.isTransaction) return work(scope)
  for (let attempt = 1; ; attempt++) {
    try {
      return await scope.db.transaction().execute((db) => work({ ...scope, db }))
    } catch (error) {
      if (!isConflict(error) || attempt === MAX_TRANSACTION_ATTEMPTS) throw error
      await setTimeout(Math.random() * RETRY_STEP_MS * 2 ** attempt)
    }
  }
}
