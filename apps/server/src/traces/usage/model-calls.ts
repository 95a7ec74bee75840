import type { ModelUsage } from "@bitfab/core"
import { parseIfJson } from "@bitfab/core/integration"
import { normalizeUsage, readReply, type ToolCall } from "@bitfab/core/model"
import { asObject, asObjects, type JsonObject } from "../../base/lib/json-values"
import { cutText } from "../../base/lib/text-window"

const MAX_TOKENS_PER_CALL = 1e10
const MAX_MODEL_CHARS = 200
const COUNT_NAME = /^(input|output|cache\w+)Tokens$/

function label(value: unknown): string | undefined {
  return typeof value === "string" ? cutText(value, MAX_MODEL_CHARS) || undefined : undefined
}

function readCall(entry: JsonObject | ModelUsage): ModelUsage {
  const counts = Object.entries(entry).filter(
    ([name, count]) =>
      COUNT_NAME.test(name) && typeof count === "number" && count <= MAX_TOKENS_PER_CALL,
  )
  const tokens = normalizeUsage(Object.fromEntries(counts), { inputIncludesCache: true })
  return { model: label(entry.model), provider: label(entry.provider), ...tokens }
}

function hasTokens(call: ModelUsage): boolean {
  return call.inputTokens !== undefined || call.outputTokens !== undefined
}

/** Only these two types of OpenAI Agents span are calls. Its task and turn spans repeat totals. */
export function isOpenAiModelSpan(data: JsonObject): boolean {
  return data.type === "response" || data.type === "generation"
}

/** The model calls that a span reports. A count that is not a whole number is unknown. */
export function readModelCalls(data: JsonObject): ModelUsage[] {
  // The official clients, and our first release, report usage only as contexts. One that has
  // `countedOnSpanId` is a copy of another span's.
  const reports = asObjects(data.model_usage ?? data.contexts)
  const calls = reports.filter((entry) => !("countedOnSpanId" in entry)).map(readCall)
  if (isOpenAiModelSpan(data) && !calls.some(hasTokens)) {
    const { model, usage, response } = data
    calls.push(readCall(readReply({ model, usage, ...asObject(response) }).usage))
  }
  return calls.filter((call) => hasTokens(call) || call.model !== undefined)
}

/** The tool calls that a model made in a stored span, whether or not anything then ran them. */
export function readToolCalls(span: { type: string | null; output: unknown }): ToolCall[] {
  return span.type === "llm" ? readReply(span.output, {}, parseIfJson).toolCalls : []
}
