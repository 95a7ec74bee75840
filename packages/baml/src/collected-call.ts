import type { ModelUsage } from "@bitfab/core"
import { definedFields, fieldAt, listAt, textAt } from "@bitfab/core/integration"
import { normalizeUsage } from "@bitfab/core/model"
import { requestDigest } from "./request-digest"
import type { BamlCollector } from "./types"

/** What a collector saw of one call. It leaves out the URL and headers, which hold the key. */
export type CollectedCall = {
  /** The rendered messages, as JSON. */
  prompt: string | undefined
  rawResponse: string | undefined
  usage: ModelUsage
}

const COUNTS = ["inputTokens", "outputTokens", "cachedInputTokens", "cacheWriteTokens"] as const

export function readCollector({ last: log }: BamlCollector): CollectedCall {
  const attempts = listAt(log, "calls")
  const selected = selectedAttempt(log)
  const request = bodyOf(selected, "httpRequest")
  const usage: ModelUsage = {
    model: textAt(request, "model"),
    provider: textAt(selected, "provider"),
    durationMs: log?.timing?.durationMs ?? undefined,
  }
  for (const counted of attempts.map(usageOf)) {
    for (const key of COUNTS) {
      if (counted[key] !== undefined) usage[key] = (usage[key] ?? 0) + counted[key]
    }
  }
  return {
    prompt: promptOf(request),
    rawResponse: textAt(log, "rawLlmResponse"),
    usage: definedFields(usage),
  }
}

/** The provider's own report comes first: BAML's leaves Anthropic's cache out of the input. */
function usageOf(attempt: unknown): ModelUsage {
  const reported = fieldAt(bodyOf(attempt, "httpResponse"), "usage")
  return { ...normalizeUsage(fieldAt(attempt, "usage")), ...normalizeUsage(reported) }
}

/** The digest of the request that got the reply. */
export function sentDigest({ last: log }: BamlCollector): string | undefined {
  return requestDigest(fieldAt(selectedAttempt(log), "httpRequest"))
}

function selectedAttempt(log: unknown): unknown {
  const attempts = listAt(log, "calls")
  return attempts.find((attempt) => fieldAt(attempt, "selected")) ?? attempts.at(-1)
}

function promptOf(request: unknown): string | undefined {
  const messages = ["messages", "input", "contents"].flatMap((key) => listAt(request, key))
  const system = fieldAt(request, "system")
  if (system) messages.unshift({ role: "system", content: system })
  return messages.length > 0 ? JSON.stringify(messages) : undefined
}

function bodyOf(attempt: unknown, side: "httpRequest" | "httpResponse"): unknown {
  try {
    return (fieldAt(attempt, side, "body") as { json(): unknown } | undefined)?.json()
  } catch {
    // The body is not JSON: it is an error page or a stream of events.
    return undefined
  }
}
