import { type Conversation, joinChunks, type ModelSide, readConversation } from "@bitfab/core/model"
import { unwrapJson } from "../lib/json"

/** What is known about where a value was recorded. */
export interface Origin {
  side?: ModelSide
  /** The value is the list of a call's arguments. */
  isArguments?: boolean
}

/** A value without what only wraps it: the list around a lone argument, or a string around JSON. */
export function unwrapped(value: unknown, isArguments: boolean | undefined): unknown {
  return unwrapJson(isArguments && Array.isArray(value) && value.length === 1 ? value[0] : value)
}

export function conversationOf(
  value: unknown,
  side: ModelSide | undefined,
): Conversation | undefined {
  return readConversation(side === "reply" ? joinChunks(value) : value, side, unwrapJson)
}

export function originsOf(span: { type: string }): Record<"input" | "output", Origin> {
  const isModelCall = span.type === "llm"
  return {
    input: { side: isModelCall ? "request" : undefined, isArguments: true },
    output: { side: isModelCall ? "reply" : undefined },
  }
}
