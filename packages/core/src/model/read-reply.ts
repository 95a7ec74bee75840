import { definedFields, fieldAt, textAt } from "../integration/fields"
import type { ModelUsage } from "../types/span"
import { joinChunks, joinText } from "./join-chunks"
import type { ToolCall } from "./message"
import { readConversation } from "./read-conversation"
import { normalizeUsage } from "./usage"

/** What a model answered, whichever library shaped it. */
export interface ModelReply {
  content: string | undefined
  reasoning: string | undefined
  /** Every call that the model made, those that its provider ran included. */
  toolCalls: ToolCall[]
  usage: ModelUsage
}

/**
 * Reads a reply, whole or as the chunks of its stream. `known` names the model and provider where
 * the reply does not. Arguments that came as JSON text stay text, unless `parseJson` is given.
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
  const model = textAt(reply, "model") || known.model
  return {
    content: textOf("text") || textAt(reply) || textAt(reply, "text") || undefined,
    reasoning: textOf("reasoning"),
    toolCalls: parts.filter((part) => part.kind === "toolCall"),
    usage: definedFields({ ...known, model, ...normalizeUsage(fieldAt(reply, "usage")) }),
  }
}
