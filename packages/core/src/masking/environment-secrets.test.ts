import { afterEach, expect, test, vi } from "vitest"
import { startTracing } from "../../test/sink"
import { getCurrentTrace, MASK } from "../index"
import { createCodec, maskCredentials, VARIABLE_MASK } from "../integration/index"
import { readEnvironmentSecrets } from "./environment-secrets"
import { KnownTexts } from "./known-texts"

afterEach(() => {
  vi.unstubAllEnvs()
  vi.unstubAllGlobals()
})

function encodeWith(variables, value, redact?) {
  for (const [name, text] of Object.entries(variables)) vi.stubEnv(name, String(text))
  readEnvironmentSecrets()
  return createCodec({ redact }).encode(value).json
}

test("a key that is a UUID is masked, and another UUID is not", () => {
  const [key, id] = ["5f0c9a3e-7b21-4d6c-9e48-a1b2c3d4e5f6", "0d4e8f12-3a56-4b78-8c90-fedcba987654"]
  expect(encodeWith({ HEROKU_API_KEY: key }, [key, id])).toEqual([VARIABLE_MASK, id])
})

test("a variable that is set after tracing began is masked in arguments, errors and metadata", async () => {
  const { tracer, sink } = await startTracing()
  const key = "Crm8Zx3Qw7Lp2Vn5"
  const login = tracer.withSpan("crm", {}, (given) => {
    getCurrentTrace().setMetadata({ note: `used ${given}` })
    getCurrentTrace().setSessionId(`session ${given}`)
    throw new Error(`Invalid key ${given}`)
  })
  expect(() => login("none")).toThrow()
  vi.stubEnv("CRM_KEY", key)
  expect(() => login(key)).toThrow(key)
  await tracer.flush()

  expect(sink.spans()[1]).toMatchObject({ input: [VARIABLE_MASK], error: `Invalid key ${MASK}` })
  expect(sink.requests.map(({ text }) => text).join()).not.toContain(key)
})

test("the environment is read for a batch, and not for each span", async () => {
  const { tracer } = await startTracing()
  const fail = tracer.withSpan("crm", {}, () => Promise.reject(new Error("refused")))
  readEnvironmentSecrets()
  const { env } = process
  const ownKeys = vi.fn(Reflect.ownKeys)
  process.env = new Proxy(env, { ownKeys })
  try {
    await Promise.allSettled(Array.from({ length: 50 }, () => fail()))
    expect(ownKeys).not.toHaveBeenCalled()
    await tracer.flush()
    expect(ownKeys.mock.calls.length).toBeLessThan(10)
  } finally {
    process.env = env
  }
})

test.each([
  ["SHOP_API_KEY", "shop-live-abcdefgh"],
  ["CRM_KEY_PROD", "9f86d081884c7d659a2feaa0c55ad015"],
  ["crm_token", "3f2b8c1e-7a4d-4e9b-b6c2-5d8e1f0a9c73"],
  ["DB_PASSWORD", 'correct horse "battery"'],
  ["AWS_SECRET_ACCESS_KEY", "/JalrXUtnFEMI/K7MDENG+bPxRfiCYEXAMPLEKEY"],
  ["DATABASE_URL", "postgres://app:Pg7x%40Q2mZ9vLk4@db/app", "Pg7x@Q2mZ9vLk4"],
  ["REDIS_URL", "redis://:r3D1s9Xq@cache", "r3D1s9Xq"],
  ["SQL_CONNECTION", "Server=db;Password=Sq1Lm4Nb7Vc2;", "Sq1Lm4Nb7Vc2"],
])("the secret in %s is masked alone, in text, in JSON and in a URL", (name, value, ...inner) => {
  const [secret = value] = inner
  const uses = (text) => [`got ${text}.`, JSON.stringify({ a: [text] })]
  const query = `?${new URLSearchParams({ q: secret })}`
  expect(encodeWith({ [name]: value }, [secret, query, ...uses(secret)])).toEqual([
    VARIABLE_MASK,
    `?q=${MASK}`,
    ...uses(MASK),
  ])
})

test("ordinary values stay, though their variables are named like credentials", () => {
  const variables = {
    AGENT_KEY: "support-agent",
    SORT_KEY: "created_at_desc",
    SERVICE_KEY: "billing-service-v2",
    TABLE_KEY: "customerOrders2024",
    MODEL_KEY: "Mixtral-8x7B-Instruct-v0.1",
    CACHE_KEY: "a1b2c3d4e5f6a7b8",
    ACCOUNT_KEY: "123456789012",
    SSH_AUTH_SOCK: "/tmp/ssh-Xk3Lp9Qw2Z/agent.4121",
    GOOGLE_APPLICATION_CREDENTIALS: "keys/service-account.json",
    PRIVATE_KEY: "~/.ssh/id_ed25519",
    USE_API_KEY: "true",
    DB_PASSWORD: "postgres",
    TEST_URL: "postgres://support_agent_db@localhost/support_agent_db",
  }
  const values = Object.values(variables)
  expect(encodeWith(variables, values)).toEqual(values)
})

test("`keep` spares a variable's value, and so does the masking of imported text", () => {
  const value = "Bd4Kt8Wm1Zr6Hy3"
  expect(encodeWith({ BOARD_KEY: value }, [value], { keep: ["BOARD_KEY"] })).toEqual([value])
  expect(encodeWith({}, [value])).toEqual([VARIABLE_MASK])
  expect(maskCredentials(value)).toBe(value)
})

test("a host with no `process` is masked by the other rules", () => {
  vi.stubGlobal("process", undefined)
  const json = encodeWith({}, ["Bearer a1b2c3d4"])
  vi.unstubAllGlobals()
  expect(json).toEqual([`Bearer ${MASK}`])
})

test("sampling finds a known text at every offset", () => {
  const texts = ["r3D1s9Xq", "Crm8Zx3Qw7Lp2Vn5", "пароль-от-базы"]
  for (const list of [texts, texts.slice(1)]) {
    const known = new KnownTexts(list)
    for (const text of list) {
      for (let offset = 0; offset < 40; offset++) {
        expect(known.mayBeIn(" ".repeat(offset) + text)).toBe(true)
      }
    }
    expect(known.mayBeIn("An ordinary sentence about an order.")).toBe(false)
  }
})
