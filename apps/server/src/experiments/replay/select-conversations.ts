import { sql } from "kysely"
import type { TraceRow } from "../../base/db/tables/traces"
import { badRequest } from "../../base/http/errors"
import { groupBy } from "../../base/lib/group-by"
import { distinct } from "../../base/lib/id-lists"
import type { Scope } from "../../base/scope"
import {
  originalsOfSessions,
  requireUnmaskedSession,
  STARTED_AT,
} from "../../traces/conversation/read-session"
import { getTraceColumns } from "../../traces/queries"
import type { Selected } from "./selection"

/** A conversation's process holds the recordings of all its turns. */
const MAX_TURNS = 200
const MAX_TOTAL_TURNS = 50_000

type Turn = Pick<TraceRow, "id" | "runId" | "status">

export interface Conversations {
  selection: Selected[]
  /** The other functions that have traces in these sessions. */
  otherFunctionKeys: string[]
}

/**
 * A reseeded trace and the runs that it replaced share a session, and lead to each other by `runId`.
 * They are one turn: the latest run, in the place of the earliest.
 */
function withoutReplacedRuns(traces: Turn[]): Turn[] {
  const placeOf = new Map(traces.map(({ id }, place) => [id, place]))
  return traces.flatMap(({ id }) => {
    const places: number[] = []
    for (let place = placeOf.get(id); place !== undefined; ) {
      const run = traces[place] as Turn
      places.push(place)
      placeOf.delete(run.id)
      place = placeOf.get(run.runId)
    }
    return traces[Math.max(...places)] ?? []
  })
}

/** A last turn that has not arrived whole may still be running, so it counts only if it was asked for. */
function turnsOf(traces: Turn[], asked: Set<string>): Selected[] {
  const turns = withoutReplacedRuns(traces)
  const last = turns.findLastIndex(({ id, status }) => status === "completed" || asked.has(id))
  return turns.slice(0, last + 1).map(({ id }, at) => ({ traceId: id, turn: at + 1 }))
}

function refuseLongSessions(sizes: { sessionId: string | null; turns: number }[]): void {
  const long = sizes.find(({ turns }) => turns > MAX_TURNS)
  if (long) {
    throw badRequest(
      `Session "${long.sessionId}" has ${long.turns} turns, and a conversation can be replayed with up to ${MAX_TURNS}. Leave its traces out, or replay them turn by turn.`,
    )
  }
  const total = sizes.reduce((sum, { turns }) => sum + turns, 0)
  if (total > MAX_TOTAL_TURNS) {
    throw badRequest(
      `The selected conversations have ${total} turns, and one experiment can replay up to ${MAX_TOTAL_TURNS}. Select fewer traces.`,
    )
  }
}

function refuseMissingTurns(
  { sessionId, exportedOfTurns }: Pick<TraceRow, "sessionId" | "exportedOfTurns">,
  turns: Turn[] = [],
): void {
  if (turns.length >= (exportedOfTurns ?? 0)) return
  throw badRequest(
    `Session "${sessionId}" had ${exportedOfTurns} turns, and its dataset's export brought ${turns.length}. Export the dataset with --conversations, and import that file.`,
  )
}

/** Puts each trace's whole session in its place. A trace with no session stays by itself. */
export async function selectConversations(
  scope: Scope,
  traceFunctionKey: string,
  traceIds: string[],
): Promise<Conversations> {
  const traces = await getTraceColumns(scope, traceIds, ["sessionId", "exportedOfTurns"])
  const sessionIds = distinct([...traces.values()].flatMap(({ sessionId }) => sessionId ?? []))
  sessionIds.forEach(requireUnmaskedSession)
  const sizes = await originalsOfSessions(scope, sessionIds)
    .select(["sessionId", "traceFunctionKey as key", sql<number>`count(*)`.as("turns")])
    .groupBy(["sessionId", "traceFunctionKey"])
    .execute()
  refuseLongSessions(sizes.filter(({ key }) => key === traceFunctionKey))
  const rows = await originalsOfSessions(scope, sessionIds)
    .select(["id", "runId", "status", "sessionId"])
    .where("traceFunctionKey", "=", traceFunctionKey)
    .orderBy(STARTED_AT)
    .orderBy("id")
    .execute()
  const sessionOf = new Map(rows.map(({ id, sessionId }) => [id, sessionId]))
  const unplaced = groupBy(rows, ({ sessionId }) => sessionId)
  for (const trace of traces.values()) refuseMissingTurns(trace, unplaced.get(trace.sessionId))
  const asked = new Set(traceIds)
  const selection = traceIds.flatMap((traceId): Selected[] => {
    const sessionId = sessionOf.get(traceId)
    if (!sessionId) return [{ traceId, turn: null }]
    const turns = turnsOf(unplaced.get(sessionId) ?? [], asked)
    unplaced.delete(sessionId)
    return turns
  })
  const otherKeys = sizes.flatMap(({ key }) => (key === traceFunctionKey ? [] : (key ?? [])))
  return { selection, otherFunctionKeys: distinct(otherKeys).sort() }
}
