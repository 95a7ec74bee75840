import { errorMessage, type ModelUsage } from "@bitfab/core"
import { z } from "zod"
import type { Services } from "../../base/scope"
import { listedRates } from "./listed-rates"
import { costAt, type Rates, ratesSchema } from "./rates"

/** A call's cost in US dollars, or null when it cannot be known. */
export type PriceCall = (call: ModelUsage, atUs: number | null) => number | null

const MAX_REMEMBERED_MODELS = 1000

const modelPrices = z.record(z.string(), ratesSchema)

/** The operator's own prices by model name, in lower case. Throws if the setting is malformed. */
export function readPriceOverrides(env: Services["env"]): Map<string, Rates> {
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

async function createPricing(env: Services["env"]): Promise<PriceCall> {
  const overrides = readPriceOverrides(env)
  // Its bundled table only: the package goes to the network only after `updatePrices`.
  const table = await import("@pydantic/genai-prices")
  // A look-up takes as long as storing the span does.
  const remembered = new Map<string, Rates>()
  return (call, atUs) => {
    const { model, provider = "", serviceTier } = call
    if (!model || call.inputTokens === undefined) return null
    const name = serviceTier ? `${model} ${serviceTier}` : model
    const key = `${provider.length} ${model.length} ${provider}${name}`
    const known = overrides.get(name.toLowerCase()) ?? remembered.get(key)
    if (known) return costAt(known, call)
    const listed = listedRates(table.calcPrice, call, atUs)
    if (!listed) return null
    if (remembered.size >= MAX_REMEMBERED_MODELS) remembered.clear()
    if (listed.isFlat) remembered.set(key, listed.rates)
    return costAt(listed.rates, call)
  }
}

const pricings = new WeakMap<Services["env"], Promise<PriceCall>>()

/** Loads the price table on first use. */
export function loadPricing(env: Services["env"]): Promise<PriceCall> {
  const pricing = pricings.get(env) ?? createPricing(env)
  pricings.set(env, pricing)
  return pricing
}
