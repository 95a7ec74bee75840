import type { ModelUsage } from "@bitfab/core"
import { normalizeUsage } from "@bitfab/core/integration"
import { asObject } from "../../base/lib/json-values"
import { compact, toCount } from "../import/foreign"

const CACHE_WRITE = /cache_?(creation|write)/i

/** Langfuse splits usage into kinds that do not overlap, and adds up those named "input" or "output". */
export function readUsageDetails(details: unknown): ModelUsage {
  const fields = asObject(details)
  if (!("input" in fields || "output" in fields)) return normalizeUsage(fields)
  const total = (isCounted: (kind: string) => boolean): number | undefined => {
    const counts = Object.keys(fields)
      .filter(isCounted)
      .flatMap((kind) => toCount(fields[kind]) ?? [])
    return counts.length > 0 ? counts.reduce((sum, count) => sum + count) : undefined
  }
  const isInput = (kind: string): boolean => kind.includes("input")
  return compact({
    inputTokens: total(isInput),
    outputTokens: total((kind) => kind.includes("output")),
    cachedInputTokens: total(
      (kind) => isInput(kind) && kind.includes("cache") && !CACHE_WRITE.test(kind),
    ),
    cacheWriteTokens: total((kind) => isInput(kind) && CACHE_WRITE.test(kind)),
  })
}
