import { expect, test } from "vitest"
import { normalizeUsage } from "./usage"

const cached = { inputTokens: 17_903, outputTokens: 9, cachedInputTokens: 17_817 }
const separate = {
  inputTokens: 130_213,
  outputTokens: 9,
  cachedInputTokens: 128_955,
  cacheWriteTokens: 1253,
}

test.each([
  [
    "chat completions",
    {
      prompt_tokens: 17_903,
      completion_tokens: 9,
      prompt_tokens_details: { cached_tokens: 17_817 },
    },
  ],
  [
    "Responses",
    { input_tokens: 17_903, output_tokens: 9, input_tokens_details: { cached_tokens: 17_817 } },
  ],
  [
    "LangChain",
    { input_tokens: 17_903, output_tokens: 9, input_token_details: { cache_read: 17_817 } },
  ],
  [
    "AI SDK middleware",
    { inputTokens: { total: 17_903, cacheRead: 17_817 }, outputTokens: { total: 9 } },
  ],
  [
    "AI SDK results",
    { inputTokens: 17_903, outputTokens: 9, inputTokenDetails: { cacheReadTokens: 17_817 } },
  ],
  [
    "OpenAI Agents",
    {
      inputTokens: 17_903,
      outputTokens: 9,
      inputTokensDetails: [{ cached_tokens: 17_000 }, { cached_tokens: 817 }],
    },
  ],
  ["BAML", { inputTokens: 17_903, outputTokens: 9, cachedInputTokens: 17_817 }],
  [
    "a gateway that reports both styles",
    { prompt_tokens: 17_903, completion_tokens: 9, cache_read_input_tokens: 17_817 },
  ],
])("keeps the cache within the input for %s", (_, usage) => {
  expect(normalizeUsage(usage)).toEqual(cached)
})

test.each([
  [
    "Anthropic",
    {
      input_tokens: 5,
      output_tokens: 9,
      cache_read_input_tokens: 128_955,
      cache_creation_input_tokens: 1253,
    },
  ],
  [
    "the Claude Agent SDK",
    {
      inputTokens: 5,
      outputTokens: 9,
      cacheReadInputTokens: 128_955,
      cacheCreationInputTokens: 1253,
    },
  ],
])("adds the cache to the input for %s", (_, usage) => {
  expect(normalizeUsage(usage)).toEqual(separate)
})

test.each([
  [{ input_tokens: { text: 3 }, output_tokens: null, cache_read_input_tokens: Number.NaN }],
  [{ prompt_tokens: "12", completion_tokens: -1, prompt_tokens_details: null }],
  [null],
  ["many"],
])("leaves out whatever is not a count in %j", (usage) => {
  expect(normalizeUsage(usage)).toStrictEqual({})
})

test.each([
  ["chat completions", { prompt_tokens: 5, completion_tokens: 600, total_tokens: 1605 }],
  ["Langfuse", { input: 5, output: 600, total: 1605 }],
  [
    "the AI SDK",
    {
      inputTokens: { total: 5 },
      outputTokens: { total: 600 },
      raw: { prompt_tokens: 5, completion_tokens: 600, total_tokens: 1605 },
    },
  ],
])("counts as output the thinking that only the total of %s shows", (_, usage) => {
  expect(normalizeUsage(usage)).toEqual({ inputTokens: 5, outputTokens: 1600 })
})

test.each([
  [{ output_tokens: 10, reasoning_tokens: 1000 }, 1010],
  [{ completion_tokens: 10, completion_tokens_details: { reasoning_tokens: 1000 } }, 1010],
  [{ output_tokens: 10, reasoning_tokens: 1000, total_tokens: 1015 }, 1010],
  [{ output_tokens: 1000, reasoning_tokens: 1000 }, 1000],
  [{ reasoning_tokens: 1000 }, undefined],
])("counts reasoning once in %j", (usage, outputTokens) => {
  expect(normalizeUsage({ input_tokens: 5, ...usage }).outputTokens).toBe(outputTokens)
})

test("counts as input a cache that only the total includes", () => {
  const usage = { input_tokens: 90, output_tokens: 9, cached_tokens: 40, total_tokens: 139 }
  expect(normalizeUsage(usage)).toEqual({
    inputTokens: 130,
    outputTokens: 9,
    cachedInputTokens: 40,
  })
})

test("adds Anthropic's iterations, also from beneath a framework's counts", () => {
  const reply = { input_tokens: 2000, output_tokens: 100 }
  const compaction = { type: "compaction", input_tokens: 180_000, output_tokens: 3500 }
  const raw = { ...reply, iterations: [compaction, { type: "message", ...reply }] }
  for (const usage of [raw, { ...reply, raw }, { ...reply, iterations: [compaction] }]) {
    expect(normalizeUsage(usage)).toMatchObject({ inputTokens: 182_000, outputTokens: 3600 })
  }
})

test.each([
  [{ cacheCreationEphemeral1hInputTokens: 7, webSearchRequests: 0 }, { cacheWrite1hTokens: 7 }],
  [{ input_token_details: { audio: 7 } }, { audioInputTokens: 7 }],
  [
    { raw: { promptTokensDetails: [{ modality: "AUDIO", tokenCount: 7 }] } },
    { audioInputTokens: 7 },
  ],
  [{ candidatesTokensDetails: [{ modality: "IMAGE", tokenCount: 7 }] }, { imageOutputTokens: 7 }],
])("reads what has its own rate in %j", (usage, read) => {
  expect(normalizeUsage(usage)).toEqual(read)
})
