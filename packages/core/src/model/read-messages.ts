import { fieldAt, listAt } from "../integration/fields"
import { isRecord } from "../is-record"
import type { Message, Part, ToolCall } from "./message"
import {
  asText,
  type Fields,
  firstText,
  isLoosePart,
  readPart,
  readParts,
  readToolCall,
  readToolResult,
} from "./read-parts"

const ROLES = new Map([
  ["system", "system"],
  ["developer", "developer"],
  ["user", "user"],
  ["human", "user"],
  ["assistant", "assistant"],
  ["ai", "assistant"],
  ["model", "assistant"],
  ["tool", "tool"],
])
export const BODY_FIELDS = ["content", "parts", "tool_calls", "toolCalls", "function_call"]

/** A message's role and fields. LangChain names the role by class or type, and nests the fields. */
function unwrap(entry: Fields): { role: string | undefined; fields: Fields } {
  if (isRecord(entry.kwargs) && Array.isArray(entry.id)) {
    const role = asText(entry.id.at(-1)).replace(/Message(Chunk)?$/, "")
    return { role: ROLES.get(role.toLowerCase()), fields: entry.kwargs }
  }
  const role = ROLES.get(asText(entry.role ?? entry.type).toLowerCase())
  return { role, fields: isRecord(entry.data) && !entry.role ? entry.data : entry }
}

function listedCalls(fields: Fields, content: Part[]): Part[] {
  const calls = fields.tool_calls ?? fields.toolCalls ?? [fields.function_call]
  // LangChain keeps apart the calls that it could not parse, and those that OpenAI ran itself.
  const hosted = readParts(fieldAt(fields.additional_kwargs, "tool_outputs"))
  const listed = [...listAt(calls), ...listAt(fields.invalid_tool_calls)]
    .filter(isRecord)
    .map(readToolCall)
  // LangChain and the AI SDK may list one call in several places.
  const idsOf = (parts: Part[]): Set<unknown> => new Set(parts.filter(isCall).map(({ id }) => id))
  const [inContent, inList] = [idsOf(content), idsOf(listed)]
  return [...hosted.filter(isCall).filter(({ id }) => !inList.has(id)), ...listed].filter(
    ({ id }) => !inContent.has(id),
  )
}

function isCall(part: Part): part is ToolCall {
  return part.kind === "toolCall"
}

export function readBody(role: string, fields: Fields): Part[] {
  const content = readParts(fields.content ?? fields.parts ?? fields.refusal ?? fields.text)
  if (role === "tool" && !content.some((part) => part.kind === "toolResult")) {
    return [readToolResult({ content: fields.parts, ...fields })]
  }
  const fromLangChain = fieldAt(fields.additional_kwargs, "reasoning_content")
  const text = firstText(fields.reasoning_content, fields.reasoning, fromLangChain)
  const isListed = content.some((part) => part.kind === "reasoning")
  const reasoning: Part[] = text && !isListed ? [{ kind: "reasoning", text }] : []
  return [...reasoning, ...content, ...listedCalls(fields, content)]
}

export function readMessage(entry: unknown): Message | undefined {
  if (!isRecord(entry)) return undefined
  const { role, fields } = unwrap(entry)
  if (role && BODY_FIELDS.some((name) => name in fields)) {
    const parts = readBody(role, fields)
    // Anthropic sends tool results in the user's name.
    const isResults = parts.length > 0 && parts.every((part) => part.kind === "toolResult")
    return { role: isResults ? "tool" : role, parts }
  }
  if (isLoosePart(entry)) {
    const part = readPart(entry)
    return { role: part.kind === "toolResult" ? "tool" : "assistant", parts: [part] }
  }
  // One of OpenAI's choices, LangChain's generations or Gemini's candidates.
  return readMessage(entry.message ?? entry.content)
}

function readOddEntry(entry: unknown): Message {
  // Some exporters give a tool's message the tool's name as its role.
  const hasRole = isRecord(entry) && typeof entry.role === "string" && "content" in entry
  if (hasRole) return { role: asText(entry.role), parts: readParts(entry.content) }
  return { role: "other", parts: [readPart(entry)] }
}

/**
 * The messages of a list that is mostly messages, or of a reply that has any. Its other entries
 * stay in place, as data.
 */
export function readMessages(list: unknown, isReply: boolean): Message[] | undefined {
  if (!Array.isArray(list)) return undefined
  const read = list.map(readMessage)
  if (read.filter(Boolean).length <= (isReply ? 0 : list.length / 2)) return undefined
  return read.map((message, at) => message ?? readOddEntry(list[at]))
}
