import { definedFields } from "../integration/fields"
import { isRecord } from "../is-record"
import type { ModelUsage } from "../types/span"

/** Token counts by their path in snake case, such as `prompt_tokens_details.cached_tokens`. */
type Counts = Map<string, number>

// In order of preference. A gateway may report both chat's names and Anthropic's.
const INPUT = ["prompt_tokens", "input_tokens", "input_tokens.total", "prompt", "tokens"]
const OUTPUT = ["completion_tokens", "output_tokens", "output_tokens.total", "completion"]
const CACHE_READ = /(^|details\.|^input_tokens\.)(cached|cache_read)([._]input)?(_tokens)?$/
const CACHE_WRITE = /(^|details\.|^input_tokens\.)cache_(creation|write)([._]input)?(_tokens)?$/
const ANTHROPIC_CACHE = ["cache_read_input_tokens", "cache_creation_input_tokens"]

/**
 * Reads token counts as providers, frameworks and tracing tools report them, and leaves out what is
 * not a count. The input always includes the cache. Set `inputIncludesCache` for a source that has
 * added it already, although it may use Anthropic's names.
 */
export function normalizeUsage(usage: unknown, { inputIncludesCache = false } = {}): ModelUsage {
  const counts = collectCounts(usage, "", new Map())
  if (counts.has("input") || counts.has("output")) return sumKinds(counts)
  const first = (names: string[]): number | undefined =>
    counts.get(names.find((name) => counts.has(name)) ?? "")
  const largest = (name: RegExp): number | undefined =>
    [...counts].filter(([path]) => name.test(path)).sort((a, b) => b[1] - a[1])[0]?.[1]
  const input = first(INPUT)
  const cachedInputTokens = largest(CACHE_READ)
  const cacheWriteTokens = largest(CACHE_WRITE)
  const cache = (cachedInputTokens ?? 0) + (cacheWriteTokens ?? 0)
  // Anthropic counts the cache apart from the input. So must a sender whose input is the smaller.
  const isAnthropic = first(ANTHROPIC_CACHE) !== undefined && !counts.has("prompt_tokens")
  const isApart = input !== undefined && (input < cache || (isAnthropic && !inputIncludesCache))
  const inputTokens = isApart ? input + cache : input
  const outputTokens = first(OUTPUT)
  return definedFields({ inputTokens, outputTokens, cachedInputTokens, cacheWriteTokens })
}

/** Langfuse splits usage into kinds that do not overlap, with "input" or "output" in their names. */
function sumKinds(counts: Counts): ModelUsage {
  const sum = (kind: RegExp, among = [...counts]): number | undefined => {
    const matching = among.filter(([path]) => kind.test(path) && !path.includes("."))
    return matching.length > 0 ? matching.reduce((total, [, count]) => total + count, 0) : undefined
  }
  const inputs = [...counts].filter(([path]) => path.includes("input"))
  return definedFields({
    inputTokens: sum(/input/),
    outputTokens: sum(/output/),
    cachedInputTokens: sum(/cache(?!_?(creation|write))/, inputs),
    cacheWriteTokens: sum(/cache_?(creation|write)/, inputs),
  })
}

function collectCounts(fields: unknown, prefix: string, counts: Counts): Counts {
  for (const [key, value] of isRecord(fields) ? Object.entries(fields) : []) {
    const path = prefix + key.replace(/(?<=[a-z])(?=[A-Z])/g, "_").toLowerCase()
    if (Number.isSafeInteger(value) && (value as number) >= 0) {
      // OpenAI Agents keeps a list of details, one for each request, and they add up.
      counts.set(path, (value as number) + ((prefix && counts.get(path)) || 0))
    } else if (!prefix) {
      for (const details of [value].flat()) collectCounts(details, `${path}.`, counts)
    }
  }
  return counts
}
