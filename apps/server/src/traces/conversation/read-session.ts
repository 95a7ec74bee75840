import type { ConversationTurn, ParsedInput, RouteOutput } from "@bitfab/api/contract"
import { MASK } from "@bitfab/core"
import { type SelectQueryBuilder, type SqlBool, sql } from "kysely"
import type { Tables } from "../../base/db/database"
import { selectOwn } from "../../base/db/own-rows"
import type { TraceRow } from "../../base/db/tables/traces"
import { badRequest } from "../../base/http/errors"
import { readCursor, toPage } from "../../base/http/paging"
import { excerpt } from "../../base/lib/text-window"
import type { Scope } from "../../base/scope"
import { toTraceSummary } from "../queries"
import type { SpanContent } from "../spans/span-content"
import { loadOutline, type SpanHead } from "../spans/span-queries"
import { exactContent } from "../spans/span-shapes"
import { withPayloads } from "../spans/stored-spans"
import { answeredIn, askedIn } from "./turn-messages"

type Route = "GET /traces/conversation"

const MAX_CALLS = 50
const MAX_ERROR_CHARS = 2000
/** Turns are in the order in which they started, which is not always the order of their arrival. */
export const STARTED_AT = sql<number>`coalesce("startedAtUs", 0)`

/** Masking makes different ids the same, so such an id does not name one conversation. */
export function requireUnmaskedSession(sessionId: string): void {
  if (!sessionId.includes(MASK)) return
  throw badRequest(
    `The session id "${sessionId}" was masked, so other conversations may share it. Record sessions under an id that is not a credential and that redact leaves alone.`,
  )
}

/** Replays and dropped traces are no turns of a conversation. */
export function onlyTurns(
  traces: SelectQueryBuilder<Tables, "traces", object>,
): SelectQueryBuilder<Tables, "traces", object> {
  return traces
    .where(sql<SqlBool>`coalesce("experimentId", "originalTraceId") is null`)
    .where("status", "<>", "dropped")
}

export function originalsOfSessions(
  scope: Scope,
  sessionId: string | string[],
): SelectQueryBuilder<Tables, "traces", object> {
  return onlyTurns(selectOwn(scope, "traces", { sessionId }))
}

async function readTurn(scope: Scope, trace: TraceRow): Promise<ConversationTurn> {
  const contentOf = async (head: SpanHead | undefined): Promise<SpanContent | undefined> =>
    head && (await withPayloads(scope, [head])).map(exactContent)[0]
  const spans = await loadOutline(scope, trace)
  const modelCalls = spans.filter(({ type }) => type === "llm")
  const calls = spans.filter(({ id, type }) => type === "function" && id !== trace.rootSpanId)
  const root = await contentOf(spans.find(({ id }) => id === trace.rootSpanId))
  const error = root?.error ?? null
  // The root of an imported trace often has no values, and then its model calls tell the story.
  let asked = askedIn(root?.input)
  if (asked.length === 0) asked = askedIn((await contentOf(modelCalls[0]))?.input)
  let answered = answeredIn(root?.output)
  if (answered.length === 0 && error === null) {
    answered = answeredIn((await contentOf(modelCalls.at(-1)))?.output)
  }
  return {
    trace: toTraceSummary(trace),
    asked,
    answered,
    calls: calls
      .slice(0, MAX_CALLS)
      .map(({ id, name, hasError }) => ({ spanId: id, name, hasError: hasError === 1 })),
    callCount: calls.length,
    error: error && excerpt(error, MAX_ERROR_CHARS),
  } as ConversationTurn
}

export async function readSession(
  scope: Scope,
  { sessionId, cursor, limit }: ParsedInput<Route>,
): Promise<RouteOutput<Route>> {
  requireUnmaskedSession(sessionId)
  const after = readCursor(cursor, "number", "string")
  const originals = originalsOfSessions(scope, sessionId)
  const { total } = await originals
    .select(sql<number>`count(*)`.as("total"))
    .executeTakeFirstOrThrow()
  const found = await originals
    .selectAll()
    .$if(after !== undefined, (query) =>
      query.where(sql<SqlBool>`(${STARTED_AT}, id) > (${after?.[0]}, ${after?.[1]})`),
    )
    .orderBy(STARTED_AT)
    .orderBy("id")
    .limit(limit + 1)
    .execute()
  const { rows, ...paging } = toPage(found, limit, (row) => [row.startedAtUs ?? 0, row.id])
  const turns: ConversationTurn[] = []
  for (const trace of rows) turns.push(await readTurn(scope, trace))
  return { turns, total, ...paging }
}
