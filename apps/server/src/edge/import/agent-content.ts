// The root of an OpenTelemetry trace is often a server's request, and many frameworks put no input
// on an agent's span either. What the agent was asked is then still in its first model call.

import { joinText, readConversation, readReply } from "@bitfab/core/model"
import { selectOwn } from "../../base/db/own-rows"
import type { SpanRow } from "../../base/db/tables/traces"
import { groupBy } from "../../base/lib/group-by"
import type { Scope } from "../../base/scope"
import { withPayloads } from "../../traces/spans/stored-spans"
import { type OwnContent, recordedContent } from "./own-content"

const HEAD_COLUMNS = ["traceId", "rawId", "type", "startedAtUs", "endedAtUs"] as const

type Head = Pick<SpanRow, (typeof HEAD_COLUMNS)[number]>

/** The first agent that called a model, its first model call and its last. */
function firstRun(spans: Head[]): Head[] {
  const agents = spans.filter(({ type }) => type === "agent")
  const calls = spans.filter(({ type }) => type === "llm")
  const isWithin = ({ startedAtUs }: Head, agent: Head): boolean =>
    Number(startedAtUs) >= Number(agent.startedAtUs) &&
    Number(startedAtUs) <= Number(agent.endedAtUs)
  const [first] = calls
  const agent = first && agents.find((each) => isWithin(first, each))
  if (!first || !agent) return agents.slice(0, 1)
  return [agent, first, calls.findLast((call) => isWithin(call, agent)) ?? first]
}

/** Undefined unless the request ends with a user's message that is all text. */
function questionIn(request: unknown): string | undefined {
  const last = readConversation(request, "request")?.messages.at(-1)
  const isQuestion = last?.role === "user" && last.parts.every(({ kind }) => kind === "text")
  return isQuestion ? joinText(last.parts, "text") : undefined
}

function answerIn(reply: unknown): string | undefined {
  const { content, toolCalls } = readReply(reply)
  return toolCalls.length === 0 ? content : undefined
}

/** What each trace's agent was asked and answered. A trace with no agent's span has no entry. */
export async function loadAgentContents(
  scope: Scope,
  traceIds: string[],
): Promise<Map<string, OwnContent>> {
  const contents = new Map<string, OwnContent>()
  if (traceIds.length === 0) return contents
  const heads = await selectOwn(scope, "spans", { traceId: traceIds, type: ["agent", "llm"] })
    .select(HEAD_COLUMNS)
    .orderBy("traceId")
    .orderBy("startOrder")
    .execute()
  const runs = [...groupBy(heads, ({ traceId }) => traceId).values()].flatMap(firstRun)
  const loaded = groupBy(await withPayloads(scope, runs), ({ traceId }) => traceId)
  for (const [traceId, spans] of loaded) {
    const [agent, first, last] = spans.map(recordedContent)
    contents.set(traceId, {
      input: agent?.input ?? questionIn(first?.input),
      output: agent?.output ?? answerIn(last?.output),
    })
  }
  return contents
}
