import { definedFields, fieldAt, listAt, textAt } from "../integration/fields"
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
const TOTAL = ["total_tokens", "total"]
const REASONING = /(reasoning|thinking|thoughts)([._]output)?(_tokens|_token_count)?$/

/** The counts that have a rate of their own, each with the paths at which it is reported. */
const PRICED_DETAILS = {
  cacheWrite1hTokens: /cache.*1h/,
  audioInputTokens: /^(details\.)?(prompt|input)(?!.*cache).*[._]audio/,
  audioOutputTokens: /^(details\.)?(completion|output|candidates).*[._]audio/,
  imageInputTokens: /^(details\.)?(prompt|input)(?!.*cache).*[._]image/,
  imageOutputTokens: /^(details\.)?(completion|output|candidates).*[._]image/,
  webSearches: /web_search_requests$/,
} as const
const DETAIL_NAMES = Object.keys(PRICED_DETAILS) as (keyof typeof PRICED_DETAILS)[]

export const USAGE_COUNTS = [
  "inputTokens",
  "outputTokens",
  "cachedInputTokens",
  "cacheWriteTokens",
  ...DETAIL_NAMES,
] as const

const STANDARD_TIERS = ["default", "auto", "standard", "on_demand"]

/**
 * Reads token counts as providers, frameworks and tracing tools report them, and leaves out what is
 * not a count. The input always includes the cache. Set `inputIncludesCache` for a source that has
 * added it already, although it may use Anthropic's names.
 */
export function normalizeUsage(usage: unknown, { inputIncludesCache = false } = {}): ModelUsage {
  const own = withIterations(readRequest(usage, inputIncludesCache), listAt(usage, "iterations"))
  // A framework's counts leave out some of what its provider reported, which it keeps under `raw`.
  const raw = fieldAt(usage, "raw")
  if (!isRecord(raw)) return own
  const reported = withIterations(readRequest(raw, false), listAt(raw, "iterations"))
  const isFuller = reported.parts || (reported.outputTokens ?? 0) > (own.outputTokens ?? 0)
  return isFuller ? { ...own, ...reported } : { ...reported, ...own }
}

/** The tier's name, unless it is one of the names for the standard rates. */
export function specialTier(name: string | undefined): string | undefined {
  return name && !STANDARD_TIERS.includes(name) ? name : undefined
}

/** The usage of several requests as one, which keeps them as its `parts`. */
export function totalUsage(parts: ModelUsage[]): ModelUsage {
  const total: ModelUsage = { parts }
  for (const part of parts) {
    for (const name of USAGE_COUNTS) {
      if (part[name] !== undefined) total[name] = (total[name] ?? 0) + part[name]
    }
  }
  return total
}

/** Anthropic's own totals leave out a compaction, an advisor and a model that declined. */
function withIterations(whole: ModelUsage, iterations: unknown[]): ModelUsage {
  const isReply = (each: unknown): boolean =>
    /^(fallback_)?message$/.test(textAt(each, "type") ?? "")
  if (iterations.length <= 1 && iterations.every(isReply)) return whole
  const parts: ModelUsage[] = iterations.map((each) =>
    definedFields({ model: textAt(each, "model"), ...readRequest(each, false) }),
  )
  const { webSearches, serviceTier } = whole
  if (!iterations.some(isReply)) parts.push(whole)
  else if (webSearches)
    Object.assign(parts[iterations.findLastIndex(isReply)] ?? {}, { webSearches })
  return definedFields({ serviceTier, ...totalUsage(parts) })
}

function readRequest(usage: unknown, inputIncludesCache: boolean): ModelUsage {
  const counts = collectCounts(usage, "", new Map())
  const isByKind = counts.has("input") || counts.has("output")
  const read = isByKind ? sumKinds(counts) : readNamed(counts, inputIncludesCache)
  addSurplus(read, first(counts, TOTAL))
  addReasoning(read, largest(counts, REASONING))
  for (const name of DETAIL_NAMES) {
    const count = largest(counts, PRICED_DETAILS[name])
    if (count) read[name] = count
  }
  // Anthropic's fast mode and its inference within one country each cost more, as a tier does.
  const region = textAt(usage, "inference_geo") === "us" ? "us" : undefined
  const tiers = [textAt(usage, "service_tier"), textAt(usage, "speed"), region].filter(specialTier)
  return tiers.length > 0 ? { ...read, serviceTier: tiers.join(" ") } : read
}

function first(counts: Counts, names: string[]): number | undefined {
  return counts.get(names.find((name) => counts.has(name)) ?? "")
}

function largest(counts: Counts, name: RegExp): number | undefined {
  let found: number | undefined
  for (const path of counts.keys()) {
    if (name.test(path)) found = Math.max(found ?? 0, counts.get(path) as number)
  }
  return found
}

function readNamed(counts: Counts, inputIncludesCache: boolean): ModelUsage {
  const input = first(counts, INPUT)
  const cachedInputTokens = largest(counts, CACHE_READ)
  const cacheWriteTokens = largest(counts, CACHE_WRITE)
  const cache = (cachedInputTokens ?? 0) + (cacheWriteTokens ?? 0)
  // Anthropic counts the cache apart from the input. So must a sender whose input is the smaller.
  const isAnthropic = first(counts, ANTHROPIC_CACHE) !== undefined && !counts.has("prompt_tokens")
  const isApart = input !== undefined && (input < cache || (isAnthropic && !inputIncludesCache))
  const inputTokens = isApart ? input + cache : input
  const outputTokens = first(counts, OUTPUT)
  return definedFields({ inputTokens, outputTokens, cachedInputTokens, cacheWriteTokens })
}

/** What a total has beyond the input and output is the cache, or else thinking, which is output. */
function addSurplus(usage: ModelUsage, total = 0): void {
  const { inputTokens, outputTokens = 0, cachedInputTokens = 0, cacheWriteTokens = 0 } = usage
  if (!inputTokens || total <= inputTokens + outputTokens) return
  const surplus = total - inputTokens - outputTokens
  if (surplus === cachedInputTokens + cacheWriteTokens) usage.inputTokens = inputTokens + surplus
  else usage.outputTokens = outputTokens + surplus
}

/** Most count reasoning within the output. It cannot be there if it is the larger. */
function addReasoning(usage: ModelUsage, reasoning = 0): void {
  if (usage.outputTokens !== undefined && reasoning > usage.outputTokens) {
    usage.outputTokens += reasoning
  }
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
    } else if (!prefix && key !== "raw" && key !== "iterations") {
      for (const details of [value].flat()) {
        // Gemini lists its details as { modality: "AUDIO", tokenCount }.
        const modality = textAt(details, "modality")?.toLowerCase()
        collectCounts(details, modality ? `${path}.${modality}_` : `${path}.`, counts)
      }
    }
  }
  return counts
}
