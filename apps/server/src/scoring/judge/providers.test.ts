import { setTimeout } from "node:timers/promises"
import { ingestTrace, startFakeJudge, startTestServer, verdictAnswer } from "@bitfab/test-support"
import { Agent, getGlobalDispatcher, setGlobalDispatcher } from "undici"
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest"
import { approved, settledVerdicts } from "../../../test/scoring"
import { readJudgeSettings } from "../../base/judge/settings"

// The provider packages fall back on these. Nothing may be sent there, or with that key.
const bystander = await startFakeJudge()
afterAll(() => bystander.close())
for (const vendor of ["OPENAI", "ANTHROPIC"]) {
  vi.stubEnv(`${vendor}_BASE_URL`, bystander.url)
  vi.stubEnv(`${vendor}_API_KEY`, "a-key-for-something-else")
}

async function start(settings: Record<string, string>) {
  const judge = await startFakeJudge()
  const server = await startTestServer({ env: { ...judge.env, ...settings } })
  onTestFinished(async () => {
    await server.close()
    await judge.close()
  })
  async function judgeOne(output = "Booked") {
    const { traceId } = await ingestTrace(server, { output })
    await approved(server, traceId, { assertion: "Books it" })
    return (await settledVerdicts(server, traceId)).assertions[0]
  }
  return { judge, judgeOne }
}

const bearer = { authorization: "Bearer dummy-judge-key" }

describe.each([
  ["anthropic", "claude-sonnet-4-5", "/v1/messages", { "x-api-key": "dummy-judge-key" }],
  ["openai", "gpt-5", "/v1/chat/completions", bearer],
  ["openai-compatible", "llama", "/v1/chat/completions", bearer],
])("through the %s package", (provider, model, path, headers) => {
  const settings = { BITFAB_JUDGE_PROVIDER: provider, BITFAB_JUDGE_MODEL: `${model}, other` }

  test("fenced JSON parses, an empty object is the judge's error, and a 429 is retried", async () => {
    const { judge, judgeOne } = await start(settings)
    judge.reply = (request) => ({
      text: `\`\`\`json\n${JSON.stringify(verdictAnswer(request, "fail"))}\n\`\`\``,
    })
    expect(await judgeOne()).toMatchObject({ verdict: "fail", confidence: "High" })
    expect(judge.requests).toMatchObject([{ path, model, headers }])

    judge.reply = () => ({ text: "{}" })
    expect(await judgeOne()).toMatchObject({
      verdict: null,
      verdictStatus: "not-judged",
      awaitingReason: "The judge's answer was not in the required form.",
    })

    judge.requests = []
    judge.reply = () =>
      judge.requests.length === 1 ? { status: 429, headers: { "retry-after": "1" } } : undefined
    expect(await judgeOne()).toMatchObject({ verdict: "pass" })
    const [refused = 0, retried = 0] = judge.requests.map((request) => request.receivedAt)
    expect(retried - refused).toBeGreaterThanOrEqual(1000)
    expect(bystander.requests).toEqual([])
  })

  test("a refused key is reported once, without the key", async () => {
    const { judge, judgeOne } = await start(settings)
    judge.reply = () => ({ status: 401, message: "Bad key dummy-judge-key" })
    expect((await judgeOne())?.awaitingReason).toBe(
      "The judge's provider answered HTTP 401 (Bad key [key]).",
    )
    expect(judge.requests).toHaveLength(1)
  })

  test("an error in a form that the package does not know still gives its cause", async () => {
    const { judge, judgeOne } = await start(settings)
    const message = "No model for dummy-judge-key"
    const gemini = [{ error: { code: 400, message, status: "INVALID_ARGUMENT" } }]
    for (const body of [JSON.stringify(gemini, null, 2), `{"detail":"${message}"}`, message]) {
      judge.reply = () => ({ status: 400, body })
      expect((await judgeOne())?.awaitingReason).toMatch(/HTTP 400 \(.*No model for \[key\]/)
    }
  })
})

test("thinking before the answer is left out, and the same tags inside the answer are kept", async () => {
  const { judge, judgeOne } = await start({})
  const annotation = "It printed <think>aloud</think>."
  for (const [before, after] of [
    ['<think>\nIs it {"verdict":"pass"}?\n</think>\n\n', ""],
    ["The template opened this thought.</think>\n```json\n", "\n```\n"],
    ["\n", ""],
  ]) {
    judge.reply = (request) => ({
      text: before + JSON.stringify(verdictAnswer(request, "fail", annotation)) + after,
    })
    expect(await judgeOne()).toMatchObject({ verdict: "fail", annotation })
  }
})

describe("a context that is too small", () => {
  /** A server that takes four characters for a token, and silently drops those past its limit. */
  const cuttingAt = (limit: number) => (request) => {
    const tokens = Math.ceil((request.instructions + JSON.stringify(request.data)).length / 4)
    return { answer: verdictAnswer(request, "fail"), promptTokens: Math.min(tokens, limit) }
  }

  test.each([
    [190_000, 4096],
    [190_000, 5000],
    [16_000, 4096],
    [16_000, 4098],
  ])("fails the judge when %i characters are cut to %i tokens", async (chars, limit) => {
    const { judge, judgeOne } = await start({})
    judge.reply = cuttingAt(limit)
    expect(await judgeOne("Booked seat ".repeat(chars / 12))).toMatchObject({
      verdict: null,
      awaitingReason: expect.stringMatching(`read only ${limit} tokens.*context size`),
    })
  })

  test("is not inferred from a whole prompt that is as long as a limit, or that repeats itself", async () => {
    const { judge, judgeOne } = await start({})
    const counts = [4096, 4103, 2500]
    judge.reply = (request) => ({ ...cuttingAt(0)(request), promptTokens: counts.shift() })
    expect(await judgeOne("Booked seat ".repeat(1200))).toMatchObject({ verdict: "fail" })
    expect(await judgeOne(" ".repeat(150_000))).toMatchObject({ verdict: "fail" })
    expect(counts).toEqual([])
  })

  test("is named when it cuts the answer short", async () => {
    const { judge, judgeOne } = await start({})
    judge.reply = () => ({ text: '{"reasoning":"The run', finishReason: "length" })
    expect((await judgeOne())?.awaitingReason).toMatch(/answer was cut off by its context size/)
  })
})

test("a slow reply is waited for beyond the time at which fetch would give up", async () => {
  const { judge, judgeOne } = await start({ BITFAB_JUDGE_TIMEOUT_MS: "900000" })
  // This stands for Node's five minutes, and only toward the judge.
  const [usual, hasty] = [getGlobalDispatcher(), new Agent({ headersTimeout: 1 })]
  const dispatch = (options, handler) =>
    (judge.url.startsWith(`${options.origin}/`) ? hasty : usual).dispatch(options, handler)
  setGlobalDispatcher({ dispatch } as never)
  onTestFinished(() => setGlobalDispatcher(usual))
  judge.reply = () => (judge.requests.length === 1 ? setTimeout(2500, undefined) : undefined)
  expect(await judgeOne()).toMatchObject({ verdict: "pass" })
  expect(judge.requests).toHaveLength(1)
})

test("an Anthropic model without native structured output answers through a tool", async () => {
  const settings = {
    BITFAB_JUDGE_PROVIDER: "anthropic",
    BITFAB_JUDGE_MODEL: "claude-3-haiku-20240307",
  }
  expect(await (await start(settings)).judgeOne()).toMatchObject({ verdict: "pass" })
})

test("a compatible endpoint needs no key, and is sent none", async () => {
  const { judge, judgeOne } = await start({ BITFAB_JUDGE_API_KEY: "" })
  expect(await judgeOne()).toMatchObject({ verdict: "pass" })
  expect(judge.requests[0]?.headers.authorization).toBeUndefined()
})

test("a model that does not answer in time is asked again", async () => {
  const { judge, judgeOne } = await start({ BITFAB_JUDGE_TIMEOUT_MS: "500" })
  judge.reply = () => (judge.requests.length === 1 ? new Promise(() => {}) : undefined)
  expect(await judgeOne()).toMatchObject({ verdict: "pass" })
})

test("with no base URL, a provider's own address is used whatever its variables say", () => {
  const env = { ...process.env, ...bystander.env, BITFAB_JUDGE_BASE_URL: "" }
  const urlOf = (provider: string) =>
    readJudgeSettings({ ...env, BITFAB_JUDGE_PROVIDER: provider })?.baseUrl
  expect(["openai", "anthropic"].map(urlOf)).toEqual([
    "https://api.openai.com/v1",
    "https://api.anthropic.com/v1",
  ])
})

test("a provider's own variables configure no judge", async () => {
  const env = { OPENAI_API_KEY: "x", ANTHROPIC_API_KEY: "x", OPENAI_BASE_URL: bystander.url }
  const server = await startTestServer({ env })
  onTestFinished(() => server.close())
  expect((await server.api.http.request("GET /me", {})).server.judgeModels).toEqual([])
})

test.each([
  [{ BITFAB_JUDGE_PROVIDER: "" }, "BITFAB_JUDGE_PROVIDER must be one of anthropic, openai"],
  [{ BITFAB_JUDGE_MODEL: "" }, "BITFAB_JUDGE_MODEL must name a model"],
  [{ BITFAB_JUDGE_MODEL: "a,,b" }, "BITFAB_JUDGE_MODEL must name a model"],
  [{ BITFAB_JUDGE_BASE_URL: "" }, "BITFAB_JUDGE_BASE_URL is required"],
  [{ BITFAB_JUDGE_BASE_URL: "localhost/v1" }, "BITFAB_JUDGE_BASE_URL must be an http or https URL"],
  [
    { BITFAB_JUDGE_PROVIDER: "openai", BITFAB_JUDGE_API_KEY: "", OPENAI_API_KEY: "x" },
    "BITFAB_JUDGE_API_KEY is required",
  ],
  [
    { BITFAB_JUDGE_CONCURRENCY: "many" },
    "BITFAB_JUDGE_CONCURRENCY must be a whole number from 1 to 64",
  ],
  [{ BITFAB_JUDGE_BASE_URL: "http://me:pw@127.0.0.1/v1" }, "must hold no credentials"],
  [{ BITFAB_JUDGE_MODELS: "a" }, "BITFAB_JUDGE_MODELS is not a setting"],
])("the server does not start with %j", async (settings, message) => {
  await expect(startTestServer({ env: { ...bystander.env, ...settings } })).rejects.toThrow(message)
})
