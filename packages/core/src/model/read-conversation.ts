import { fieldAt, parseIfJson } from "../integration/fields"
import { isRecord } from "../is-record"
import type { Conversation, Message, Part } from "./message"
import { BODY_FIELDS, readBody, readMessage, readMessages } from "./read-messages"
import { type Fields, readParts } from "./read-parts"

const REPLY_LISTS = ["choices", "candidates", "output", "generations"]
const LIST_FIELDS = ["messages", "prompt", "input", "contents", ...REPLY_LISTS]
const SYSTEM_FIELDS = [
  "system",
  "instructions",
  "system_instructions",
  "systemInstructions",
  "systemInstruction",
]
const MESSAGE_FIELDS = ["role", "text", ...BODY_FIELDS]

/** Which side of a model call a value is. Bare text is a conversation only there. */
export type ModelSide = "request" | "reply"

type ParseJson = (value: unknown) => unknown

function without(object: Fields, names: (string | undefined)[]): Fields {
  return Object.fromEntries(Object.entries(object).filter(([name]) => !names.includes(name)))
}

/** LangChain passes a batch of conversations, nearly always of one. */
function unbatch(value: unknown): unknown {
  return Array.isArray(value) && value.length === 1 && Array.isArray(value[0])
    ? unbatch(value[0])
    : value
}

function readList(
  value: unknown,
  name: string,
  parse: ParseJson,
  side?: ModelSide,
): Message[] | undefined {
  const isPrompt = side === "request" && (name === "prompt" || name === "input")
  const messages = readMessages(unbatch(parse(value)), side === "reply")
  const bareText = isPrompt && typeof value === "string"
  return messages ?? (bareText ? [{ role: "user", parts: readParts(value) }] : undefined)
}

/** Google's SDKs, and ADK with them, keep the instructions in the request's `config`. */
function configuredInstructions({ config }: Fields): unknown {
  return fieldAt(config, "systemInstruction") ?? fieldAt(config, "system_instruction")
}

/** Gemini's instructions may be a message of their own. */
function readInstructions(instructions: unknown): Part[] {
  return readParts(fieldAt(instructions, "parts") ?? instructions)
}

function fromEnvelope(
  envelope: Fields,
  parse: ParseJson,
  side?: ModelSide,
): Conversation | undefined {
  for (const name of LIST_FIELDS) {
    const messages = readList(envelope[name], name, parse, side)
    if (!messages) continue
    // A reply of OpenAI's Responses repeats the request's instructions.
    const system = name === "output" ? undefined : SYSTEM_FIELDS.find((field) => envelope[field])
    const instructions = system ? envelope[system] : configuredInstructions(envelope)
    if (instructions) messages.unshift({ role: "system", parts: readInstructions(instructions) })
    return { messages, rest: without(envelope, [name, system]) }
  }
  return undefined
}

function fromOneMessage(value: Fields, side?: ModelSide): Conversation | undefined {
  // The replies of LangChain and of the Vercel AI SDK name no role.
  const isReply = side === "reply" && BODY_FIELDS.some((name) => name in value)
  const message =
    readMessage(value) ?? (isReply && { role: "assistant", parts: readBody("assistant", value) })
  return message ? { messages: [message], rest: without(value, MESSAGE_FIELDS) } : undefined
}

/** A reply given as the list of its parts. A stream's chunks are not parts, and are not read. */
function fromParts(list: unknown[]): Message[] | undefined {
  const parts = list.every(isRecord) ? readParts(list) : []
  const isReadable = parts.length > 0 && parts.every(({ kind }) => kind !== "data")
  return isReadable ? [{ role: "assistant", parts }] : undefined
}

function findConversation(
  value: unknown,
  parse: ParseJson,
  side?: ModelSide,
): Conversation | undefined {
  const bare = unbatch(parse(value))
  if (isRecord(bare)) return fromEnvelope(bare, parse, side) ?? fromOneMessage(bare, side)
  if (!Array.isArray(bare)) return undefined
  const messages = (side === "reply" && fromParts(bare)) || readMessages(bare, side === "reply")
  if (messages) return { messages, rest: {} }
  if (side === "reply") return undefined

  // A call's arguments, of which the first is the request.
  const [first, ...others] = bare
  const conversation = findConversation(first, parse, side)
  if (!conversation || others.length === 0) return conversation
  return { ...conversation, rest: { ...conversation.rest, "other arguments": others } }
}

/**
 * Finds the messages in what a model was sent or answered, whichever library shaped it. `parse`
 * reads the JSON text in which messages, tool arguments and tool results may come.
 */
export function readConversation(
  value: unknown,
  side?: ModelSide,
  parse: ParseJson = parseIfJson,
): Conversation | undefined {
  const conversation = findConversation(value, parse, side)
  // Most providers link a result to its call by id alone. Ids can repeat, so the latest call wins.
  const names = new Map<string | undefined, string>()
  for (const part of conversation?.messages.flatMap((message) => message.parts) ?? []) {
    if (part.kind === "toolCall") {
      names.set(part.id, part.name)
      part.input = parse(part.input)
    } else if (part.kind === "toolResult") {
      part.name ??= names.get(part.id)
      part.output = parse(part.output)
    }
  }
  return conversation
}
