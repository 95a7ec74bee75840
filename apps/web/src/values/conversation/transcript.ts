import type { Conversation, Part } from "@bitfab/core/model"
import { toText } from "../../lib/json"

function partText(part: Part): string {
  switch (part.kind) {
    case "text":
      return part.text
    case "reasoning":
      return `(reasoning) ${part.text}`
    case "toolCall":
      return `calls ${part.name} ${toText(part.input)}`
    case "toolResult":
      return `${part.name ?? "result"} ${part.isError ? "failed" : "gave"} ${toText(part.output)}`
    case "data":
      return toText(part.value)
  }
}

/** The messages as plain lines, so that a change to a prompt shows as the line that changed. */
export function transcript({ messages }: Conversation): string {
  return messages
    .map(({ role, parts }) => [`[${role}]`, ...parts.map(partText)].join("\n"))
    .join("\n\n")
}
