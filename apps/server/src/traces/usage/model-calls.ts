import type { ModelUsage } from "@bitfab/core"
import { parseIfJson } from "@bitfab/core/integration"
import {
  normalizeUsage,
  readReply,
  specialTier,
  type ToolCall,
  USAGE_COUNTS,
} from "@bitfab/core/model"
import { asCount, asObject, asObjects, type JsonObject } from "../../base/lib/json-values"
import { cutText } from "../../base/lib/text-window"

const MAX_TOKENS_PER_CALL = 1e10
const MAX_MODEL_CHARS = 200
/** Also the names that the official clients use, such as `cacheReadTokens`. */
const COUNT_NAME = /^(input|output|total|cache\w+)Tokens$/
const COUNTS = [...USAGE_COUNTS, "largestInputTokens"]

function label(value: unknown): string | undefined {
  return typeof value === "string" ? cutText(value, MAX_MODEL_CHARS) || undefined : undefined
}

function readCall(entry: JsonObject): ModelUsage {
  const counts: JsonObject = {}
  for (const name of COUNTS) {
    const count = asCount(entry[name]) ?? Number.POSITIVE_INFINITY
    if (count <= MAX_TOKENS_PER_CALL) counts[name] = count
  }
  const named = Object.entries(entry).filter(
    ([name, count]) => COUNT_NAME.test(name) && Number(count) <= MAX_TOKENS_PER_CALL,
  )
  return {
    model: label(entry.model),
    provider: label(entry.provider),
    serviceTier: specialTier(label(entry.serviceTier)),
    ...counts,
    ...normalizeUsage(Object.fromEntries(named), { inputIncludesCache: true }),
  }
}

/** A report's parts, each with the model, provider and tier of the whole unless it has its own. */
function readParts(report: JsonObject): ModelUsage[] {
  const { model, provider, serviceTier } = report
  const parts = asObjects(report.parts)
  if (parts.length === 0) return [readCall(report)]
  return parts.map((part) => readCall({ model, provider, serviceTier, ...part }))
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
  const calls = reports.filter((entry) => !("countedOnSpanId" in entry)).flatMap(readParts)
  if (isOpenAiModelSpan(data) && !calls.some(hasTokens)) {
    const { model, usage, response } = data
    calls.push(...readParts({ ...readReply({ model, usage, ...asObject(response) }).usage }))
  }
  // On any other span, a context that only has a `model` is the user's own.
  const mayNameModel = data.model_usage || data.type === "llm" || isOpenAiModelSpan(data)
  return calls.filter((call) => hasTokens(call) || (mayNameModel && call.model !== undefined))
}

/** The tool calls that a model made in a stored span, whether or not anything then ran them. */
export function readToolCalls(span: { type: string | null; output: unknown }): ToolCall[] {
  return span.type === "llm" ? readReply(span.output, {}, parseIfJson).toolCalls : []
}
