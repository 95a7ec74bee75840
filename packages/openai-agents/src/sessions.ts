import type { UserValue } from "@bitfab/core"
import {
  fieldAt,
  hasInterceptor,
  isReplayedTurn,
  isRootActive,
  mapPerConversation,
  mapPerTrace,
  nearestInSpan,
  overrideMethods,
  recallState,
  recordState,
} from "@bitfab/core/integration"
import { loadAgents } from "./load"
import { type Scope, wrappedRuns } from "./scope"

type Session = UserValue

const HISTORY = { name: "history", pairsInOrder: true, carriesOver: true }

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

/** In a conversation that is replayed whole, the stand-ins that its turns have made so far. */
const standInsOfConversation = mapPerConversation<Session, Session>()

/**
 * The session to run with. A trace records the history that it first reads. A replay starts from
 * that history, in memory, and leaves the user's session alone.
 */
export async function sessionFor(scope: Scope, session: Session): Promise<Session> {
  if (!hasInterceptor()) return session && recordingView(session)
  if (!session && !isRootActive()) return undefined
  const standIns = sessionsOfTrace()
  if (!standIns.has(session)) standIns.set(session, openStandIn(scope, session))
  return standIns.get(session)
}

async function openStandIn(scope: Scope, session: Session): Promise<Session> {
  const recorded = recallState(scope, HISTORY)
  if (!session && !recorded) return undefined
  const carried = session && isReplayedTurn() && (await carriedStandIn(session))
  recordState(scope, HISTORY, { output: carried ? await carried.getItems() : (recorded ?? []) })
  const standIn = carried || (await createStandIn(session, recorded))
  if (session && !carried) standInsOfConversation().set(session, standIn)
  return standIn
}

/**
 * An app may make a new object for a stored session in every turn, so it is known by its id. A new
 * `MemorySession` has forgotten everything, whatever its id.
 */
async function carriedStandIn(session: Session): Promise<Session> {
  const standIns = standInsOfConversation()
  if (standIns.has(session) || session.constructor?.name === "MemorySession") {
    return standIns.get(session)
  }
  for (const [earlier, standIn] of standIns) {
    if (earlier.constructor !== session.constructor) continue
    if ((await earlier.getSessionId()) === (await session.getSessionId())) return standIn
  }
  return undefined
}

async function createStandIn(session: Session, initialItems: unknown): Promise<Session> {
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
