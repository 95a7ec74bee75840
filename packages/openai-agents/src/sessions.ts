import type { UserValue } from "@bitfab/core"
import {
  fieldAt,
  hasInterceptor,
  isRootActive,
  mapPerTrace,
  nearestInSpan,
  overrideMethods,
  recallState,
  recordState,
} from "@bitfab/core/integration"
import { loadAgents } from "./load"
import { type Scope, wrappedRuns } from "./scope"

type Session = UserValue

const HISTORY = { name: "history", pairsInOrder: true }

/** The session's methods that only format items for the model, and store nothing. */
const SHAPING_METHODS = [
  "prepareHistoryItemForModelInput",
  "prepareHistoryItemsForPersistenceComparison",
  "preserveReasoningItemIdsForPersistence",
]

/** The SDK compares sessions by identity between runs, so each session always gets the same wrapper. */
const views = new WeakMap<Session, Session>()

/** For each trace: the sessions that it has read or, in a replay, their stand-ins. */
const sessionsOfTrace = mapPerTrace<Session, Session>()

/**
 * The session to run with. A trace records the history that it first reads. A replay starts from
 * that history, in memory, and leaves the user's session alone.
 */
export async function sessionFor(scope: Scope, session: Session): Promise<Session> {
  if (!hasInterceptor()) return session && recordingView(session)
  if (!session && !isRootActive()) return undefined
  const standIns = sessionsOfTrace()
  if (!standIns.has(session)) standIns.set(session, createStandIn(scope, session))
  return standIns.get(session)
}

async function createStandIn(scope: Scope, session: Session): Promise<Session> {
  const initialItems = recallState(scope, HISTORY)
  if (!session && !initialItems) return undefined
  recordState(scope, HISTORY, { output: initialItems ?? [] })
  const { MemorySession } = await loadAgents()
  const standIn = new MemorySession({ initialItems })
  for (const name of SHAPING_METHODS) standIn[name] = session?.[name]?.bind(session)
  return standIn
}

function recordingView(session: Session): Session {
  const reads = ["getItems", "getItemsWithCompactionOwnership"].filter((name) => session[name])
  const recording = reads.map((name) => [
    name,
    async (...args: unknown[]) => {
      const result = await session[name](...args)
      recordFirstRead(session, fieldAt(result, "items") ?? result)
      return result
    },
  ])
  if (!views.has(session))
    views.set(session, overrideMethods(session, Object.fromEntries(recording)))
  return views.get(session)
}

function recordFirstRead(session: Session, items: unknown): void {
  const scope = nearestInSpan(wrappedRuns)
  const read = sessionsOfTrace()
  if (!scope || read.has(session)) return
  read.set(session, session)
  recordState(scope, HISTORY, { output: items })
}
