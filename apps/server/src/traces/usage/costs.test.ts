import { createTracer } from "@bitfab/core"
import {
  buildTrace,
  ingestTrace,
  sendRecords,
  startTestServer,
  storedTraces,
} from "@bitfab/test-support"
import { afterAll, expect, test } from "vitest"

const prices = {
  house: { input: 2, output: 10, cacheWrite: 4 },
  "house priority": { input: 4, output: 20 },
}
const server = await startTestServer({ env: { BITFAB_MODEL_PRICES: JSON.stringify(prices) } })
const tracer = createTracer(server.config)
afterAll(() => server.close())

/** The stored trace of one call that a provider answered with `reply`. */
async function traceOf(wrapper, reply) {
  const key = crypto.randomUUID()
  const create = async () => reply
  const traced = tracer[wrapper](create)
  await tracer.withSpan(key, () => traced({ model: reply.model }))()
  return (await storedTraces(server, tracer, key))[0]
}

async function costOf(...children) {
  const { traceId } = await ingestTrace(server, { children })
  return (await server.api.http.request("GET /traces/:traceId", { traceId })).trace.costUsd
}

const call = (usage, more) => ({ name: "call", type: "llm", usage, ...more })
const tokens = { inputTokens: 1000, outputTokens: 100 }
const sonnet = (usage) => ({
  model: "claude-sonnet-4-5",
  usage: { input_tokens: 0, output_tokens: 0, ...usage },
})
const chat = (model, more, usage) => ({
  model,
  usage: { prompt_tokens: 1000, completion_tokens: 100, ...usage },
  ...more,
})
const audio = {
  prompt_tokens_details: { audio_tokens: 400 },
  completion_tokens_details: { audio_tokens: 50 },
}

test.each([
  [
    "one-hour cache writes",
    sonnet({
      cache_creation_input_tokens: 100_000,
      cache_creation: { ephemeral_5m_input_tokens: 0, ephemeral_1h_input_tokens: 100_000 },
    }),
    0.6,
  ],
  ["web searches", sonnet({ server_tool_use: { web_search_requests: 3 } }), 0.03],
  ["the standard tier", sonnet({ input_tokens: 1000, service_tier: "standard" }), 0.003],
  ["fast mode, which has no listed rate", sonnet({ input_tokens: 1000, speed: "fast" }), null],
  ["inference in the US, likewise", sonnet({ input_tokens: 1000, inference_geo: "us" }), null],
  [
    "an advisor, at its own model's rates",
    sonnet({
      input_tokens: 1000,
      iterations: [
        { type: "message", input_tokens: 1000, output_tokens: 0 },
        { type: "advisor_message", model: "claude-opus-4-6", input_tokens: 0, output_tokens: 1000 },
      ],
    }),
    0.028,
  ],
])("Anthropic's cost: %s", async (_, reply, costUsd) => {
  expect((await traceOf("wrapAnthropic", reply)).costUsd).toBe(costUsd)
})

test("a compaction is counted, and each iteration is priced by its own size", async () => {
  const iterations = [
    { type: "compaction", input_tokens: 180_000, output_tokens: 3500 },
    { type: "message", input_tokens: 23_000, output_tokens: 100 },
  ]
  const reply = sonnet({ input_tokens: 23_000, output_tokens: 100, iterations })
  expect(await traceOf("wrapAnthropic", reply)).toMatchObject({
    model: "claude-sonnet-4-5",
    tokens: { input: 203_000, output: 3600 },
    costUsd: 0.663,
  })
})

test.each([
  ["the default tier", chat("gpt-5", { service_tier: "default" }), 0.00225],
  ["the priority tier", chat("gpt-5", { service_tier: "priority" }), 0.0045],
  ["the flex tier", chat("gpt-5", { service_tier: "flex" }), 0.001125],
  ["a tier with no listed rate", chat("gpt-5", { service_tier: "scale" }), null],
  ["audio", chat("gpt-audio", {}, audio), 0.018],
  ["audio on a model listed with text rates only", chat("gpt-4o-audio-preview", {}, audio), null],
  ["thinking that only the total shows", chat("gpt-5", {}, { total_tokens: 2100 }), 0.01225],
  ["no count of the output", chat("gpt-5", {}, { completion_tokens: undefined }), null],
  ["counts that are all zero", chat("gpt-5", {}, { prompt_tokens: 0, completion_tokens: 0 }), null],
  ["a search fee that is not listed", chat("gpt-4o-search-preview"), null],
  ["likewise, under a plain model's rates", chat("gpt-4o-mini-search-preview-2025-03-11"), null],
  ["the operator's price for a tier", chat("house", { service_tier: "priority" }), 0.006],
  ["a tier that the operator did not price", chat("house", { service_tier: "flex" }), null],
])("a chat completion's cost: %s", async (_, reply, costUsd) => {
  expect((await traceOf("wrapOpenAI", reply)).costUsd).toBe(costUsd)
})

test("the searches of a response are paid for, but not the pages that it opens", async () => {
  const output = ["search", "open_page"].map((type) => ({
    type: "web_search_call",
    action: { type },
  }))
  const reply = { model: "gpt-5", output, usage: { input_tokens: 1000, output_tokens: 100 } }
  expect((await traceOf("wrapOpenAIResponses", reply)).costUsd).toBe(0.01225)
})

test.each([
  ["openai/gpt-5", "gateway", 0.00225],
  ["anthropic/claude-sonnet-4.5", "openai", 0.0045],
  ["us.anthropic.claude-sonnet-4-5-20250929-v1:0", "anthropic", 0.00495],
  ["global.anthropic.claude-sonnet-4-5-20250929-v1:0", "anthropic", 0.0045],
  ["models/gemini-2.5-flash", undefined, 0.00055],
  ["acme/gpt-5", undefined, null],
  ["sonar", "perplexity", 0.0131],
  ["perplexity/sonar", "openrouter", null],
  ["whisper-large-v3", "groq", null],
])("the cost of %s through %s", async (model, provider, costUsd) => {
  expect(await costOf(call({ model, provider, ...tokens }))).toBe(costUsd)
})

test("a total of small requests does not get the rates of a long one", async () => {
  const total = { model: "claude-sonnet-4-5", inputTokens: 300_000, outputTokens: 0 }
  expect(await costOf(call(total))).toBe(1.8)
  expect(await costOf(call({ ...total, largestInputTokens: 50_000 }))).toBe(0.9)
})

test("the operator's prices leave unknown what they have no rate for", async () => {
  const written = { model: "house", ...tokens, cacheWriteTokens: 500 }
  expect(await costOf(call(written))).toBe(0.004)
  expect(await costOf(call({ ...written, cacheWrite1hTokens: 500 }))).toBeNull()
})

test("a call that reports no tokens leaves the cost unknown, unless it failed or is counted elsewhere", async () => {
  const [counted, silent] = [{ model: "gpt-5", ...tokens }, { model: "gpt-5" }]
  expect(await costOf(call(counted), call(silent))).toBeNull()
  expect(await costOf(call(counted), call(silent, { error: "Slow down" }))).toBe(0.00225)
  expect(await costOf(call(counted, { children: [call(silent)] }))).toBe(0.00225)
  expect(await costOf(call(silent, { children: [call(counted)] }))).toBe(0.00225)
})

test("an outer span's plain report does not price a call whose tier has no rate", async () => {
  const plain = { model: "gpt-5", ...tokens }
  expect(
    await costOf(call(plain, { children: [call({ ...plain, serviceTier: "scale" })] })),
  ).toBeNull()
})

test("a context's model is only context, from clients that send usage as contexts too", async () => {
  const children = [{ name: "car", data: { contexts: [{ model: "Corolla" }] } }]
  const { traceId } = await ingestTrace(server, { children })
  const { trace } = await server.api.http.request("GET /traces/:traceId", { traceId })
  expect(trace.model).toBeNull()
})

test.each([
  ["openai/text-embedding-3-small", 0.00002],
  ["mistral-embed", 0.0001],
  ["voyage-3", 0.00006],
  ["gpt-5", null],
  ["house", null],
])("the cost of %s with no count of its output", async (model, costUsd) => {
  expect(await costOf(call({ model, inputTokens: 1000 }))).toBe(costUsd)
})

test.each([
  ["llm", { outputTokens: "100" }],
  ["llm", { outputTokens: Number.NaN }],
  ["llm", { cacheWriteTokens: "500" }],
  ["llm", { inputTokens: undefined, outputTokens: undefined }],
  ["llm", { inputTokens: 0, outputTokens: 0 }],
  ["custom", { inputTokens: "1000", outputTokens: "100" }],
])("a second call on a span of type %s with %o leaves the cost unknown", async (type, counts) => {
  const key = crypto.randomUUID()
  const span = tracer.startSpan(key, { type })
  for (const each of [{}, counts]) span.addUsage({ model: "gpt-5", ...tokens, ...each })
  span.end()
  expect((await storedTraces(server, tracer, key))[0].costUsd).toBeNull()
})

test.each([
  ["gpt-5", undefined],
  ["our-embedder", "our-embedder"],
])("with no count of its output, %s is named as unpriced only if it is", async (model, named) => {
  const { traceId } = await ingestTrace(server, { children: [call({ model, inputTokens: 9 })] })
  const { costs } = await server.api.http.request("POST /traces/costs", { traceIds: [traceId] })
  expect(costs[traceId]).toEqual({ costUsd: null, unpricedModel: named })
})

test("a trace that lost a span has no known cost", async () => {
  const priced = call({ model: "gpt-5", ...tokens })
  const { traceId, records } = buildTrace({ children: [priced, priced] })
  await sendRecords(server, records.toSpliced(1, 1))
  const { costs } = await server.api.http.request("POST /traces/costs", { traceIds: [traceId] })
  expect(costs[traceId]).toEqual({ costUsd: null })
})

test("zeros leave the cost unknown, unless the call failed or is counted elsewhere", async () => {
  const counted = { model: "gpt-5", ...tokens }
  const zeros = { model: "gpt-5", inputTokens: 0, outputTokens: 0 }
  expect(await costOf(call(counted), call(zeros))).toBeNull()
  expect(await costOf(call(counted), call(zeros, { error: "Slow down" }))).toBe(0.00225)
  expect(await costOf(call(counted, { children: [call(zeros)] }))).toBe(0.00225)
})

const wrapped = (model, more) => ({ provider: "openai", model, durationMs: 1, ...more })
const step = (contexts, data) => ({ name: "step", data: { contexts, ...data } })
const claude = (more) => wrapped("claude-sonnet-4-5", { provider: "anthropic", ...tokens, ...more })
const [gpt, silent] = [wrapped("gpt-5", tokens), wrapped("gpt-5")]
const written = { input_tokens: 200, cache_read_input_tokens: 400, output_tokens: 100 }

test.each([
  ["two calls", [step([gpt, gpt])], 0.0045],
  ["a second call with no usage", [step([gpt, silent])], null],
  ["the same on a model's span", [{ ...step([gpt, silent]), type: "llm" }], null],
  ["the same in another span", [step([gpt]), step([silent])], null],
  ["the same above a counted call", [{ ...step([silent]), children: [step([gpt])] }], null],
  ["a user's note of the model", [{ ...step([{ model: "gpt-5" }, gpt]), type: "llm" }], 0.00225],
  ["Claude with no sign of a cache", [step([claude({ cachedInputTokens: 0 })])], 0.0045],
  ["Claude reading its cache", [step([claude({ cachedInputTokens: 400 })])], null],
  ["Claude asked to cache", [step([claude()], { prompt: '[{"cache_control": {}}]' })], null],
  [
    "Claude with its cache writes",
    [step([claude({ cacheReadTokens: 400, cacheCreationTokens: 400 })])],
    0.00372,
  ],
  [
    "Claude's reply as the span's output",
    [
      {
        ...step([claude({ cachedInputTokens: 400 })]),
        output: sonnet({ ...written, cache_creation_input_tokens: 400 }),
      },
    ],
    0.00372,
  ],
  [
    "a tier in the span's output",
    [{ ...step([gpt]), output: chat("gpt-5", { service_tier: "priority" }) }],
    0.0045,
  ],
  ["a gateway's higher charge", [step([{ ...gpt, costUsd: 0.01 }])], 0.01],
  ["a gateway's fee alone", [step([{ ...gpt, costUsd: 0.0001 }])], 0.00225],
  ["reasoning beyond the output", [step([{ ...gpt, reasoningTokens: 1000 }])], 0.01225],
])("the cost from an official client's contexts: %s", async (_, spans, costUsd) => {
  expect(await costOf(...spans)).toBe(costUsd)
})
