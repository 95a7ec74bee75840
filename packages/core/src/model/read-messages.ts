import { fieldAt, listAt } from "../integration/fields"
import { isRecord } from "../is-record"
import type { Message, Part } from "./message"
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
  // LangChain and the AI SDK may list a call both in the content and beside it.
  const seen = new Set(content.flatMap((part) => (part.kind === "toolCall" ? [part.id] : [])))
  return listAt(calls)
    .filter(isRecord)
    .map(readToolCall)
    .filter(({ id }) => !seen.has(id))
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
