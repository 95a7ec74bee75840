import { isDeepStrictEqual } from "node:util"
import type { ModelUsage } from "@bitfab/core"
import type { calcPrice, PriceCalculation, PriceOptions } from "@pydantic/genai-prices"
import type { Rates } from "./rates"

export interface ListedRates {
  rates: Rates
  /** They depend on neither the time nor the size of a call. */
  isFlat: boolean
}

const BEDROCK_ID = /(^|[./])(anthropic|amazon|meta|mistral|cohere|deepseek|openai|qwen)\./
/** Units that no span counts, such as hours of audio or pages. */
const UNCOUNTED_UNIT = /hours|mchars|kpages|messages|citation|reasoning/
/** Models that search on every request, for a fee that the table often lacks. */
const ALWAYS_SEARCHES = /search-(preview|api)|sonar|[-:]online/i

function find(
  calculate: typeof calcPrice,
  { model = "", provider }: ModelUsage,
  options: PriceOptions,
): PriceCalculation | undefined {
  const id = model.replace(/^models\//, "")
  // Under "litellm" the table reads a gateway's `openai/gpt-5`, or else goes by the model's name.
  for (const providerId of [BEDROCK_ID.test(id) && "aws", provider, "litellm"]) {
    const found = providerId && calculate({}, id, { ...options, providerId })
    if (found) return found
  }
  return undefined
}

/** The bundled table's rates for a call, at its time, size and tier. */
export function listedRates(
  calculate: typeof calcPrice,
  call: ModelUsage,
  atUs: number | null,
): ListedRates | undefined {
  const { serviceTier: tier, inputTokens = 0, largestInputTokens: size = inputTokens } = call
  const timestamp = atUs === null ? undefined : new Date(atUs / 1000)
  const standard = find(calculate, call, { timestamp })
  const priceContext = { service_tier: tier ?? "", processing: tier ?? "" }
  const found = tier ? find(calculate, call, { timestamp, priceContext }) : standard
  if (!found) return undefined
  const listed = found.model_price
  // The table answers with the standard rates for a tier that it does not list.
  if (tier && isDeepStrictEqual(listed, standard?.model_price)) return undefined
  if (Object.keys(listed).some((unit) => UNCOUNTED_UNIT.test(unit))) return undefined
  if (ALWAYS_SEARCHES.test(call.model ?? "") && !("requests_kcount" in listed)) return undefined
  const rate = (unit: string): number | undefined => {
    const price = listed[unit]
    if (typeof price !== "object") return price
    return price.tiers.findLast(({ start }) => size > start)?.price ?? price.base
  }
  const isBySize = Object.values(listed).some((price) => typeof price === "object")
  return {
    isFlat: !tier && !isBySize && !Array.isArray(found.model.prices),
    rates: {
      input: rate("input_mtok") ?? 0,
      output: rate("output_mtok") ?? 0,
      cacheRead: rate("cache_read_mtok"),
      cacheWrite: rate("cache_write_mtok"),
      cacheWrite1h: rate("cache_write_1h_mtok"),
      audioInput: rate("input_audio_mtok"),
      audioOutput: rate("output_audio_mtok"),
      imageInput: rate("input_image_mtok"),
      imageOutput: rate("output_image_mtok"),
      webSearches: rate("web_searches_kcount"),
      requests: rate("requests_kcount"),
    },
  }
}
