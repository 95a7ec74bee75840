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
  /** The same for whatever else an experiment's results rest on. */
  onScoringChanged(scope: Scope, change: ScoringChange): Promise<void>
}

export interface ScoringChange {
  /** Written or removed. */
  verdicts?: { traceId: string; assertionId: string; revision: number }[]
  grades?: { traceId: string; graderId: string }[]
  /** Filed under another category, or changed while they lacked the approval that they had. */
  assertionIds?: string[]
  /** Renamed. */
  graderIds?: string[]
  /** Changed in any other way. */
  traceIds?: string[]
}

export interface TraceChange {
  trace: TraceRow
  /** It has just been completed or dropped. This is true once in a trace's life. */
  becameWhole: boolean
  hasNewSpans: boolean
  /** How a replayed item ended, unchecked. Only our own SDK sends it. */
  replayOutcome?: unknown
}

/** The services, and the organization that every query made with them is limited to. */
export interface Scope extends Services {
  organizationId: string
  /** The traces that it stores come from a file, and not from a running program. */
  isHistory?: boolean
}

/** The scope of a request, which also knows who is asking. */
export interface Caller extends Scope {
  memberId: string
  /** The key that was sent, or that the browser's session came from. */
  apiKeyId?: string | null
}

interface Deferred {
  task(scope: Scope, items: never[]): Promise<void>
  scope: Scope
  items: unknown[][]
}

const deferredByTransaction = new WeakMap<Database, Deferred[]>()

/** Runs `task` once, as the last step of the transaction, on the items of all the calls made in it. */
export function beforeCommit<Item>(
  outer: Scope,
  task: (scope: Scope, items: Item[]) => Promise<void>,
  items: Item[],
): Promise<void> {
  if (items.length === 0) return Promise.resolve()
  return inTransaction(outer, async (scope) => {
    const deferred = deferredByTransaction.get(scope.db) as Deferred[]
    const same = deferred.find(
      (each) => each.task === task && each.scope.organizationId === scope.organizationId,
    )
    if (same) same.items.push(items)
    else deferred.push({ task, scope, items: [items] })
  })
}

async function withDeferredTasks<T>(db: Database, work: () => Promise<T>): Promise<T> {
  const deferred: Deferred[] = []
  deferredByTransaction.set(db, deferred)
  const result = await work()
  // A task may defer another.
  for (let next = deferred.shift(); next; next = deferred.shift()) {
    await next.task(next.scope, next.items.flat() as never[])
  }
  return result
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
      return await scope.db
        .transaction()
        .execute((db) => withDeferredTasks(db, () => work({ ...scope, db })))
    } catch (error) {
      if (!isConflict(error) || attempt === MAX_TRANSACTION_ATTEMPTS) throw error
      await setTimeout(Math.random() * RETRY_STEP_MS * 2 ** attempt)
    }
  }
}
