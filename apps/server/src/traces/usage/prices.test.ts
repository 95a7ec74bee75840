import { calcPrice, waitForUpdate } from "@pydantic/genai-prices"
import { expect, test } from "vitest"
import { loadPricing } from "./prices"

const CALLS = [
  [900, 40, undefined, undefined, "2025-01-15T03:00:00Z"],
  [5000, 700, 3000, undefined, "2026-06-01T20:00:00Z"],
  [400_000, 9000, 100_000, 50_000, "2027-01-01T12:00:00Z"],
  [1200, 0, undefined, 1000, "2027-01-01T02:00:00Z"],
] as const

test("a remembered price is the table's own, for every model, size and time", async () => {
  const price = await loadPricing({})
  let compared = 0
  for (const { id: provider, models } of (await waitForUpdate()) ?? []) {
    for (const { id: model } of models) {
      for (const [inputTokens, outputTokens, cachedInputTokens, cacheWriteTokens, time] of CALLS) {
        const timestamp = new Date(time)
        const usage = {
          input_tokens: inputTokens,
          output_tokens: outputTokens,
          cache_read_tokens: cachedInputTokens,
          cache_write_tokens: cacheWriteTokens,
        }
        const listed = calcPrice(usage, model, { providerId: provider, timestamp })
        if (!listed) continue
        const tokens = { inputTokens, outputTokens, cachedInputTokens, cacheWriteTokens }
        const cost = price({ model, provider, ...tokens }, timestamp.getTime() * 1000)
        if (cost === null) {
          // It is billed by something other than tokens, which the table then counts as none.
          if (/search-preview|sonar|-online/.test(model)) {
            expect(listed.model_price).not.toHaveProperty("requests_kcount")
            continue
          }
          expect(Object.keys(listed.model_price).join()).toMatch(
            /hours|chars|pages|messages|citation|reasoning/,
          )
          continue
        }
        expect(cost, `${provider} ${model}`).toBeCloseTo(listed.total_price, 10)
        compared++
      }
    }
  }
  expect(compared).toBeGreaterThan(1000)
})
