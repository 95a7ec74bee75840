import type { ModelUsage } from "@bitfab/core"
import { z } from "zod"

const rate = z.number().min(0)

/** US dollars per million tokens, and per thousand web searches or requests. */
export const ratesSchema = z.strictObject({
  input: rate,
  output: rate,
  cacheRead: rate.optional(),
  cacheWrite: rate.optional(),
  cacheWrite1h: rate.optional(),
  audioInput: rate.optional(),
  audioOutput: rate.optional(),
  imageInput: rate.optional(),
  imageOutput: rate.optional(),
  webSearches: rate.optional(),
  requests: rate.optional(),
})
export type Rates = z.output<typeof ratesSchema>

/** Whether a call of this model should have a count of its output. */
export function writesTokens(model: string | null | undefined): boolean {
  return !/embed|rerank/i.test(model ?? "")
}

/** NaN for a count that cannot be right, or that has no rate. */
function charge(count: number, price: number | undefined): number {
  if (count === 0) return 0
  return count > 0 && price !== undefined ? count * price : Number.NaN
}

/** A call's cost in US dollars, or null if it lacks a count or used something that has no rate. */
export function costAt(rates: Rates, call: ModelUsage): number | null {
  const isOutputBilled = rates.output > 0 && writesTokens(call.model)
  if (isOutputBilled && call.outputTokens === undefined) return null
  const { inputTokens = 0, outputTokens = 0, cachedInputTokens = 0, cacheWriteTokens = 0 } = call
  const { cacheWrite1hTokens = 0, audioInputTokens = 0, audioOutputTokens = 0 } = call
  const { imageOutputTokens = 0, webSearches = 0 } = call
  // Most models bill an image that they read as they do text.
  const imageInputTokens = rates.imageInput === undefined ? 0 : (call.imageInputTokens ?? 0)
  const mediaInput = audioInputTokens + imageInputTokens
  // No report says how much of the audio or images came from the cache, at yet another rate.
  if (mediaInput > 0 && cachedInputTokens > 0) return null
  const microDollars =
    charge(inputTokens - cachedInputTokens - cacheWriteTokens - mediaInput, rates.input) +
    charge(cachedInputTokens, rates.cacheRead ?? rates.input) +
    charge(cacheWriteTokens - cacheWrite1hTokens, rates.cacheWrite ?? rates.input) +
    charge(cacheWrite1hTokens, rates.cacheWrite1h) +
    charge(audioInputTokens, rates.audioInput) +
    charge(imageInputTokens, rates.imageInput) +
    charge(outputTokens - audioOutputTokens - imageOutputTokens, rates.output) +
    charge(audioOutputTokens, rates.audioOutput) +
    charge(imageOutputTokens, rates.imageOutput) +
    charge(webSearches * 1000, rates.webSearches) +
    charge(1000, rates.requests ?? 0)
  return Number.isNaN(microDollars) ? null : microDollars / 1e6
}
