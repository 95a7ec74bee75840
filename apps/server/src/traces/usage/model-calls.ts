import type { ModelUsage } from "@bitfab/core"
import { normalizeUsage } from "@bitfab/core/integration"
import { asCount, asObject, asObjects, asText, type JsonObject } from "../../base/lib/json-values"
import { cutText } from "../../base/lib/text-window"

const MAX_TOKENS_PER_CALL = 1e10
const MAX_MODEL_CHARS = 200

function tokenCount(...candidates: unknown[]): number | undefined {
  const count = asCount(candidates.find((value) => value !== undefined))
  return count !== null && count <= MAX_TOKENS_PER_CALL ? count : undefined
}

function label(value: unknown): string | undefined {
  return typeof value === "string" ? cutText(value, MAX_MODEL_CHARS) || undefined : undefined
}

function readCall(entry: JsonObject): ModelUsage {
  const input = tokenCount(entry.inputTokens)
  const read = tokenCount(entry.cachedInputTokens, entry.cachedTokens, entry.cacheReadTokens)
  const written = tokenCount(entry.cacheWriteTokens, entry.cacheCreationTokens)
  const cache = (read ?? 0) + (written ?? 0)
  return {
    model: label(entry.model),
    provider: label(entry.provider),
    // Some senders follow Anthropic, whose input count leaves the cache out.
    inputTokens: input !== undefined && input < cache ? input + cache : input,
    outputTokens: tokenCount(entry.outputTokens),
    cachedInputTokens: read,
    cacheWriteTokens: written,
  }
}

function hasTokens(call: ModelUsage): boolean {
  return call.inputTokens !== undefined || call.outputTokens !== undefined
}

/** Only these two types of OpenAI Agents span are calls. Its task and turn spans repeat totals. */
export function isOpenAiModelSpan(data: JsonObject): boolean {
  return data.type === "response" || data.type === "generation"
}

function openAiCall(data: JsonObject): ModelUsage {
  const response = asObject(data.response)
  const model = asText(response.model) ?? data.model
  return readCall({ ...normalizeUsage(response.usage ?? data.usage), model })
}

/** The model calls that a span reports. A count that is not a whole number is unknown. */
export function readModelCalls(data: JsonObject): ModelUsage[] {
  // Our SDK marks a context that only copies the usage of another span.
  const own = asObjects(data.contexts).filter((entry) => !("countedOnSpanId" in entry))
  const calls = own.map(readCall)
  if (isOpenAiModelSpan(data) && !calls.some(hasTokens)) calls.push(openAiCall(data))
  return calls.filter((call) => hasTokens(call) || call.model !== undefined)
}
