import { listAt } from "../integration/fields"
import { isRecord } from "../is-record"
import type { Part, ToolCall } from "./message"

export type Fields = Record<string, unknown>

const TEXT_TYPE = /^((input|output|summary|reasoning)_)?text$|^refusal$/
const REASONING_TYPES = new Set(["reasoning", "thinking", "reasoning_text"])
/** Such as `tool_use`, `mcp_tool_use`, `tool-call`, `function_call` and `web_search_call`. */
const CALL_TYPE = /(^|_)tool[_-]use$|[_-]call$/
const RESULT_TYPES = new Set([
  "tool_result",
  "tool-result",
  "tool-error",
  "tool_call_response",
  "function_call_output",
  "function_call_result",
  "custom_tool_call_output",
])

export function firstText(...candidates: unknown[]): string | undefined {
  return candidates.find((candidate) => typeof candidate === "string")
}

export function asText(value: unknown): string {
  return firstText(value) ?? ""
}

function callId(part: Fields): string | undefined {
  const { tool_call_id, tool_use_id, toolCallId, call_id, callId, id } = part
  return firstText(tool_call_id, tool_use_id, toolCallId, call_id, callId, id)
}

export function readToolCall(part: Fields): ToolCall {
  // The OpenAI Agents SDK keeps the provider's own item, and names the call after that item's type.
  const hosted = part.type === "hosted_tool_call" && {
    type: part.name,
    ...Object(part.providerData),
  }
  const call = [part.function, part.custom, hosted].find(isRecord) ?? part
  return {
    kind: "toolCall",
    id: callId(part),
    name:
      firstText(call.name, call.toolName) ?? firstText(call.type)?.replace(/_call$/, "") ?? "tool",
    input: call.arguments ?? call.input ?? call.args ?? call.action ?? part.arguments,
  }
}

function isTextPart(part: unknown): part is { text: string } {
  return isRecord(part) && TEXT_TYPE.test(asText(part.type)) && typeof part.text === "string"
}

/** A tool's result without the wrapping that tells the model what kind of result it is. */
function bareOutput(output: unknown): unknown {
  if (isTextPart(output)) return output.text
  if (Array.isArray(output) && output.length > 0 && output.every(isTextPart)) {
    return output.map((part) => part.text).join("\n")
  }
  const isTyped = isRecord(output) && /^(error-)?(text|json)$/.test(asText(output.type))
  return isTyped && "value" in output ? output.value : output
}

export function readToolResult(part: Fields): Part {
  const output = part.content ?? part.output ?? part.result ?? part.response ?? part.error
  const types = [part.type, part.status, isRecord(output) && output.type]
  return {
    kind: "toolResult",
    id: callId(part),
    name: firstText(part.name, part.toolName),
    output: bareOutput(output),
    isError:
      part.is_error === true ||
      types.some((type) => /^(tool-error|error(-text|-json)?)$/.test(asText(type))),
  }
}

function readReasoning(part: Fields): string | undefined {
  const listed = [...listAt(part.summary), ...listAt(part.content)]
  const texts = (listed.length > 0 ? listed : listAt(part.rawContent)).filter(isTextPart)
  return firstText(part.thinking, part.text, part.reasoning, part.content, bareOutput(texts))
}

/** Whether an entry of a message list is a part that stands alone, as in OpenAI's Responses. */
export function isLoosePart({ type }: Fields): boolean {
  const name = asText(type)
  return CALL_TYPE.test(name) || REASONING_TYPES.has(name) || RESULT_TYPES.has(name)
}

function impliedType(part: Fields): string {
  if ("toolName" in part) return "tool-call"
  if (part.thought === true) return "reasoning"
  return "text" in part ? "text" : "data"
}

export function readPart(part: unknown): Part {
  if (typeof part === "string") return { kind: "text", text: part }
  if (!isRecord(part)) return { kind: "data", label: "data", value: part }
  const type = firstText(part.type) ?? impliedType(part)
  // Gemini names a part by its one field.
  const call = part.functionCall ?? part.function_call
  const result = part.functionResponse ?? part.function_response
  if (isRecord(call)) return readToolCall(call)
  if (isRecord(result)) return readToolResult(result)
  if (CALL_TYPE.test(type)) return readToolCall(part)
  if (RESULT_TYPES.has(type)) return readToolResult(part)
  const reasoning = REASONING_TYPES.has(type) ? readReasoning(part) : undefined
  if (reasoning !== undefined) return { kind: "reasoning", text: reasoning }
  const text = TEXT_TYPE.test(type) ? firstText(part.text, part.content, part.refusal) : undefined
  return text === undefined ? { kind: "data", label: type, value: part } : { kind: "text", text }
}

export function readParts(content: unknown): Part[] {
  if (content === undefined || content === null) return []
  const parts = Array.isArray(content) ? content.map(readPart) : [readPart(content)]
  return parts.filter((part) => !("text" in part) || part.text !== "")
}
