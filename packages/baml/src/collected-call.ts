import type { ModelUsage } from "@bitfab/core"
import { definedFields, fieldAt, listAt, textAt } from "@bitfab/core/integration"
import { normalizeUsage, readReply, totalUsage } from "@bitfab/core/model"
import { requestDigest } from "./request-digest"
import type { BamlCollector } from "./types"

/** What a collector saw of one call. It leaves out the URL and headers, which hold the key. */
export type CollectedCall = {
  /** The rendered messages, as JSON. */
  prompt: string | undefined
  rawResponse: string | undefined
  usage: ModelUsage
}

export function readCollector({ last: log }: BamlCollector): CollectedCall {
  const attempts = listAt(log, "calls")
  const selected = selectedAttempt(log)
  const request = bodyOf(selected, "httpRequest")
  // A fallback's attempts may have gone to different models.
  const counted = attempts.map(usageOf).filter(({ inputTokens }) => inputTokens !== undefined)
  const usage: ModelUsage = {
    ...(counted.length > 1 ? totalUsage(counted) : counted[0]),
    model: textAt(request, "model"),
    provider: textAt(selected, "provider"),
    durationMs: log?.timing?.durationMs ?? undefined,
  }
  return {
    prompt: promptOf(request),
    rawResponse: textAt(log, "rawLlmResponse"),
    usage: definedFields(usage),
  }
}

/** The provider's own report comes first: BAML's leaves Anthropic's cache out of the input. */
function usageOf(attempt: unknown): ModelUsage {
  return {
    ...normalizeUsage(fieldAt(attempt, "usage")),
    ...readReply(bodyOf(attempt, "httpResponse")).usage,
    model: textAt(bodyOf(attempt, "httpRequest"), "model"),
    provider: textAt(attempt, "provider"),
  }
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
