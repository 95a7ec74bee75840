// The official clients, and our first release, report usage only as contexts.
import { readReply } from "@bitfab/core/model"
import { asObjects, asText, type JsonObject } from "../../base/lib/json-values"

const CACHE_WRITES = ["cacheWriteTokens", "cacheCreationTokens"]

/** What a client's wrapper adds once a provider has answered, with or without tokens. */
export function isWrapperContext(context: JsonObject): boolean {
  return typeof context.provider === "string" && typeof context.durationMs === "number"
}

/** Claude's cache writes cost more than the plain input that most wrappers count them as. */
function mayHideCacheWrites(context: JsonObject, prompt: unknown): boolean {
  const isTold = [...CACHE_WRITES, "costUsd"].some((name) => name in context)
  if (isTold || !/claude/i.test(asText(context.model) ?? "")) return false
  return Number(context.cachedInputTokens) > 0 || Boolean(asText(prompt)?.includes("cache_control"))
}

/** A span's contexts, of which some report usage. */
export function reportsInContexts({ contexts, output, prompt }: JsonObject): JsonObject[] {
  // One that has `countedOnSpanId` is a copy of another span's.
  const own = asObjects(contexts).filter((context) => !("countedOnSpanId" in context))
  if (!own.some(({ inputTokens }) => inputTokens)) return own
  // A span that returned the provider's reply has all that the wrapper left out of it.
  const { usage } = readReply(output)
  return own.map((context) => {
    const { inputTokens, outputTokens } = context
    if (inputTokens && inputTokens === usage.inputTokens && outputTokens === usage.outputTokens) {
      return { ...context, ...usage }
    }
    return mayHideCacheWrites(context, prompt) ? { ...context, isPartial: true } : context
  })
}
