import { errorMessage, type ModelUsage } from "@bitfab/core"
import type { calcPrice, PriceCalculation } from "@pydantic/genai-prices"
import { z } from "zod"
import type { Services } from "../../base/scope"

/** A call's cost in US dollars, or null when it cannot be known. */
export type PriceCall = (call: ModelUsage, atUs: number | null) => number | null

const MAX_REMEMBERED_MODELS = 1000

const perMillionTokens = z.number().min(0)
const modelPrices = z.record(
  z.string(),
  z.strictObject({
    input: perMillionTokens,
    output: perMillionTokens,
    cacheRead: perMillionTokens.optional(),
    cacheWrite: perMillionTokens.optional(),
  }),
)
type ModelPrice = z.output<typeof modelPrices>[string]

/** The operator's own prices by model name, in lower case. Throws if the setting is malformed. */
export function readPriceOverrides(env: Services["env"]): Map<string, ModelPrice> {
  try {
    const prices = modelPrices.parse(JSON.parse(env.BITFAB_MODEL_PRICES?.trim() || "{}"))
    return new Map(Object.entries(prices).map(([model, price]) => [model.toLowerCase(), price]))
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : errorMessage(error)
    throw new Error(
      `BITFAB_MODEL_PRICES must be JSON such as {"my-model":{"input":3,"output":15}}, in US dollars per million tokens. ${cause}`,
    )
  }
}

function costAt(price: ModelPrice, call: ModelUsage): number {
  const { inputTokens = 0, outputTokens = 0, cachedInputTokens = 0, cacheWriteTokens = 0 } = call
  const microDollars =
    (inputTokens - cachedInputTokens - cacheWriteTokens) * price.input +
    cachedInputTokens * (price.cacheRead ?? price.input) +
    cacheWriteTokens * (price.cacheWrite ?? price.input) +
    outputTokens * price.output
  return microDollars / 1e6
}

/** The rates of a listed model whose price depends on neither the time nor the size of a call. */
function flatRates({ model, model_price: rates }: PriceCalculation): ModelPrice | undefined {
  const isFlat = Object.values(rates).every((rate) => typeof rate === "number")
  if (!isFlat || Array.isArray(model.prices) || "requests_kcount" in rates) return undefined
  const flat = rates as Record<string, number | undefined>
  return {
    input: flat.input_mtok ?? 0,
    output: flat.output_mtok ?? 0,
    cacheRead: flat.cache_read_mtok,
    cacheWrite: flat.cache_write_mtok,
  }
}

function lookUp(
  calculate: typeof calcPrice,
  { model = "", provider, ...call }: ModelUsage,
  atUs: number | null,
): PriceCalculation | null {
  const usage = {
    input_tokens: call.inputTokens,
    output_tokens: call.outputTokens,
    cache_read_tokens: call.cachedInputTokens,
    cache_write_tokens: call.cacheWriteTokens,
  }
  const timestamp = atUs === null ? undefined : new Date(atUs / 1000)
  try {
    return (
      (provider && calculate(usage, model, { providerId: provider, timestamp })) ||
      calculate(usage, model, { timestamp })
    )
  } catch {
    // It throws on usage that it finds inconsistent, which must not cost us the span.
    return null
  }
}

async function createPricing(env: Services["env"]): Promise<PriceCall> {
  const overrides = readPriceOverrides(env)
  // Its bundled table only: the package goes to the network only after `updatePrices`.
  const table = await import("@pydantic/genai-prices")
  // A look-up takes as long as storing the span does.
  const remembered = new Map<string, ModelPrice | undefined>()
  return (call, atUs) => {
    const { model, provider = "" } = call
    if (!model || call.inputTokens === undefined) return null
    const key = `${provider.length} ${provider}${model}`
    const rates = overrides.get(model.toLowerCase()) ?? remembered.get(key)
    if (rates) return costAt(rates, call)
    const price = lookUp(table.calcPrice, call, atUs)
    if (!price) return null
    if (remembered.size >= MAX_REMEMBERED_MODELS) remembered.clear()
    const flat = flatRates(price)
    remembered.set(key, flat)
    return flat ? costAt(flat, call) : price.total_price
  }
}

const pricings = new WeakMap<Services["env"], Promise<PriceCall>>()

/** Loads the price table on first use. */
export function loadPricing(env: Services["env"]): Promise<PriceCall> {
  const pricing = pricings.get(env) ?? createPricing(env)
  pricings.set(env, pricing)
  return pricing
}
