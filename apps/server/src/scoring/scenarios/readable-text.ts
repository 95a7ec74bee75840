import { isRecord } from "@bitfab/core/integration"
import { type Message, readConversation } from "@bitfab/core/model"
import { toText } from "../../base/lib/exact-json"

/** Deeper than this, a value stays JSON: its lines would be more indentation than text. */
const MAX_DEPTH = 4

function entriesOf(value: unknown): [label: string, value: unknown][] {
  if (Array.isArray(value)) return value.map((item, index) => [`${index + 1}.`, item])
  return isRecord(value) ? Object.entries(value).map(([key, item]) => [`${key}:`, item]) : []
}

/** A line for each field, with nested fields indented beneath theirs. */
function outline(value: unknown, depth = 0): string {
  const entries = entriesOf(value)
  if (entries.length === 0) return toText(value)
  const lines = entries.map(([label, item]) => {
    const isNested = depth < MAX_DEPTH && entriesOf(item).length > 0
    const text = isNested ? `\n${outline(item, depth + 1)}` : ` ${toText(item)}`
    return "  ".repeat(depth) + label + text
  })
  return lines.join("\n")
}

function textOf({ parts }: Message): string {
  const texts = parts.flatMap((part) => {
    if (part.kind === "text") return part.text
    if (part.kind === "toolCall") return `Calls ${part.name} with ${toText(part.input)}`
    if (part.kind === "toolResult") return toText(part.output)
    return part.kind === "data" ? `(${part.label})` : []
  })
  return texts.join("\n")
}

/** A recorded value for a person who does not read JSON: messages as a transcript, else an outline. */
export function readableText(value: unknown): string {
  const conversation = readConversation(value)
  if (!conversation) return outline(value ?? "")
  const { messages, rest } = conversation
  const turns = messages.map((message) =>
    messages.length > 1 ? `${message.role}: ${textOf(message)}` : textOf(message),
  )
  return [...turns, ...(entriesOf(rest).length > 0 ? [outline(rest)] : [])].join("\n\n")
}
