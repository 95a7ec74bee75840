import { type CallOutcome, fieldAt, listAt } from "@bitfab/core/integration"
import { isPlainObject } from "./revive"

/** Every run gives its messages new ids, with which no replay's output would equal its original's. */
export function recordFinalState(state: unknown): CallOutcome {
  const messages = listAt(state, "messages")
  if (messages.length === 0 || !isPlainObject(state)) return { output: state }
  return { output: { ...state, messages: messages.map(withoutId) } }
}

function withoutId(message: unknown): unknown {
  if (typeof fieldAt(message, "getType") !== "function") return message
  const json = (message as { toJSON(): { kwargs: Record<string, unknown> } }).toJSON()
  // Whether `type` repeats the class's name depends on how the message was made.
  const { id: _id, type: _type, ...kwargs } = json.kwargs
  return { ...json, kwargs }
}
