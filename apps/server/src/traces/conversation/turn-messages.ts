import { isRecord } from "@bitfab/core/integration"
import { joinChunks, type Message, type Part, readConversation } from "@bitfab/core/model"
import { toText } from "../../base/lib/exact-json"
import { excerpt } from "../../base/lib/text-window"

/** A turn shows this much of one text or value. Its trace has the rest. */
const MAX_PART_CHARS = 20_000

function shortened(part: Part): Part[] {
  if (part.kind === "text") return [{ ...part, text: excerpt(part.text, MAX_PART_CHARS) }]
  if (part.kind !== "data") return []
  const text = toText(part.value ?? null)
  return [text.length > MAX_PART_CHARS ? { ...part, value: excerpt(text) } : part]
}

/** What a person in the conversation would see of these messages: no tool calls or reasoning. */
function visible(messages: Message[], role: string): Message[] {
  return messages
    .filter((message) => message.role === role)
    .map(({ parts }) => ({ role, parts: parts.flatMap(shortened) }))
    .filter(({ parts }) => parts.length > 0)
}

/** A value that holds no messages, as one. An object of one text, such as `{ query }`, is that text. */
function asMessage(role: string, label: string, value: unknown): Message[] {
  if (value === undefined || value === null) return []
  const [only, ...others] = isRecord(value) ? Object.values(value) : [value]
  const isText = typeof only === "string" && others.length === 0
  const part: Part = isText ? { kind: "text", text: toText(only) } : { kind: "data", label, value }
  return visible([{ role, parts: [part] }], role)
}

/** The user's last messages in a call's arguments. Those before them are earlier turns. */
export function askedIn(input: unknown): Message[] {
  const values = Array.isArray(input) ? input : [input]
  // In `chat(history, text)` the new message is the text beside the list.
  const isBeside = values.length > 1 && values.some((value) => typeof value === "string")
  const messages = readConversation(input, "request")?.messages
  if (messages && !(isBeside && messages.at(-1)?.role !== "user")) {
    const end = messages.findLastIndex(({ role }) => role === "user") + 1
    const start = messages.slice(0, end).findLastIndex(({ role }) => role !== "user") + 1
    return visible(messages.slice(start, end), "user")
  }
  const rest = values.filter(
    (value) => !Array.isArray(value) || !(value.length === 0 || readConversation(value)),
  )
  return rest.length === 0 ? [] : asMessage("user", "input", rest.length === 1 ? rest[0] : rest)
}

/** The replies in a result, which may also repeat the conversation so far. */
export function answeredIn(output: unknown): Message[] {
  const joined = joinChunks(output)
  const messages = readConversation(joined, "reply")?.messages
  if (!messages) return asMessage("assistant", "output", joined)
  const start = messages.findLastIndex(({ role }) => role === "user") + 1
  return visible(messages.slice(start), "assistant")
}
