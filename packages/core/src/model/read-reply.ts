import { definedFields, fieldAt, listAt, textAt } from "../integration/fields"
import type { ModelUsage } from "../types/span"
import { joinChunks, joinText } from "./join-chunks"
import type { ToolCall } from "./message"
import { readConversation } from "./read-conversation"
import { normalizeUsage, specialTier } from "./usage"

/** What a model answered, whichever library shaped it. */
export interface ModelReply {
  content: string | undefined
  reasoning: string | undefined
  /** Every call that the model made, those that its provider ran included. */
  toolCalls: ToolCall[]
  usage: ModelUsage
}

/**
 * Reads a reply, whole or as the chunks of its stream. `known` has the model, provider and tier
 * if the reply does not. Arguments that came as JSON text stay text, unless `parseJson` is given.
 */
export function readReply(
  output: unknown,
  known: ModelUsage = {},
  parseJson = (value: unknown): unknown => value,
): ModelReply {
  const joined = joinChunks(output)
  // The OpenAI Agents SDK reports a chat completion inside a list.
  const reply = fieldAt(joined, 0, "choices") ? fieldAt(joined, 0) : joined
  const firstChoice = fieldAt(reply, "choices", 0, "message")
  const parts = (readConversation(firstChoice ?? reply, "reply", parseJson)?.messages ?? [])
    .filter(({ role }) => role === "assistant")
    .flatMap((message) => message.parts)
  const textOf = (kind: string): string | undefined =>
    joinText(
      parts.filter((part) => part.kind === kind),
      "text",
    )
  return {
    content: textOf("text") || textAt(reply) || textAt(reply, "text") || undefined,
    reasoning: textOf("reasoning"),
    toolCalls: parts.filter((part) => part.kind === "toolCall"),
    usage: usageOf(reply, known),
  }
}

function usageOf(reply: unknown, known: ModelUsage): ModelUsage {
  // OpenAI bills each search, and counts none of them in its usage.
  const searches = listAt(reply, "output").filter(
    (item) =>
      [textAt(item, "type"), textAt(item, "name")].includes("web_search_call") &&
      (textAt(item, "action", "type") ?? "search") === "search",
  )
  return definedFields({
    ...known,
    model: textAt(reply, "model") || known.model,
    serviceTier: specialTier(textAt(reply, "service_tier") ?? known.serviceTier),
    webSearches: searches.length || undefined,
    ...normalizeUsage(fieldAt(reply, "usage")),
  })
}
