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
import { isWrapperContext, reportsInContexts } from "./context-reports"

export interface ModelCall extends ModelUsage {
  /** Its counts are known to leave something out, so it has no price. */
  isPartial?: boolean
  /** What a gateway says that it charged. With a user's own provider key, that is only its fee. */
  billedUsd?: number
}

const MAX_TOKENS_PER_CALL = 1e10
const MAX_MODEL_CHARS = 200
/** Also the names that the official clients use, such as `cacheReadTokens`. */
const COUNT_NAME = /^(input|output|total|reasoning|cache\w+)Tokens$/
const COUNTS = [...USAGE_COUNTS, "largestInputTokens"]

function label(value: unknown): string | undefined {
  return typeof value === "string" ? cutText(value, MAX_MODEL_CHARS) || undefined : undefined
}

function readCall(entry: JsonObject): ModelCall {
  const counts: JsonObject = {}
  let hasBadCount = false
  for (const name of COUNTS) {
    const count = asCount(entry[name]) ?? Number.POSITIVE_INFINITY
    if (count <= MAX_TOKENS_PER_CALL) counts[name] = count
    else hasBadCount ||= (entry[name] ?? null) !== null
  }
  const named = Object.entries(entry).filter(
    ([name, count]) => COUNT_NAME.test(name) && Number(count) <= MAX_TOKENS_PER_CALL,
  )
  const call = {
    model: label(entry.model),
    provider: label(entry.provider),
    serviceTier: specialTier(label(entry.serviceTier)),
    ...counts,
    ...normalizeUsage(Object.fromEntries(named), { inputIncludesCache: true }),
    billedUsd: Number.isFinite(entry.costUsd) ? Number(entry.costUsd) : undefined,
  }
  return call.model && (hasBadCount || entry.isPartial === true) ? asPartial(call) : call
}

/** It gets a count, since a span with no tokens at all would not be taken for a call. */
function asPartial(call: ModelCall): ModelCall {
  return { ...call, inputTokens: call.inputTokens ?? 0, isPartial: true }
}

/** A report's parts, each with the model, provider and tier of the whole unless it has its own. */
function readParts(report: JsonObject): ModelCall[] {
  const { model, provider, serviceTier } = report
  const parts = asObjects(report.parts)
  if (parts.length === 0) return [readCall(report)]
  return parts.map((part) => readCall({ model, provider, serviceTier, ...part }))
}

function hasTokens(call: ModelUsage): boolean {
  return call.inputTokens !== undefined || call.outputTokens !== undefined
}

/** No model answers without reading. Zeros come from a proxy that counts nothing, or from a cache. */
function isCounted(call: ModelUsage): boolean {
  return USAGE_COUNTS.some((name) => call[name])
}

/** Only these two types of OpenAI Agents span are calls. Its task and turn spans repeat totals. */
export function isOpenAiModelSpan(data: JsonObject): boolean {
  return data.type === "response" || data.type === "generation"
}

/** The model calls that a span reports. A count that is not a whole number is unknown. */
export function readModelCalls(data: JsonObject): ModelCall[] {
  const isModelSpan = data.type === "llm" || isOpenAiModelSpan(data)
  const sent = data.model_usage ? asObjects(data.model_usage) : reportsInContexts(data)
  const reports = sent.map((report) => ({ report, calls: readParts(report) }))
  const hasCounts = (): boolean => reports.some(({ calls }) => calls.some(isCounted))
  if (isOpenAiModelSpan(data) && !hasCounts()) {
    const { model, usage, response } = data
    const report = { ...readReply({ model, usage, ...asObject(response) }).usage }
    reports.push({ report, calls: readParts(report) })
  }
  // `countUsage` notices a model's span with no tokens. It cannot see any other uncounted call.
  const showsUncounted = isModelSpan && !hasCounts()
  return reports.flatMap(({ report, calls }): ModelCall[] => {
    if (calls.some(isCounted)) return calls
    const isCall = data.model_usage ? isModelSpan : isWrapperContext(report)
    if (isCall && !showsUncounted) return calls.map(asPartial)
    return calls.flatMap((call) => {
      if (call.model && isModelSpan) return { model: call.model }
      // On any other span, a context that only has a `model` is the user's own.
      return hasTokens(call) || (call.model && data.model_usage) ? call : []
    })
  })
}

/** The tool calls that a model made in a stored span, whether or not anything then ran them. */
export function readToolCalls(span: { type: string | null; output: unknown }): ToolCall[] {
  return span.type === "llm" ? readReply(span.output, {}, parseIfJson).toolCalls : []
}
