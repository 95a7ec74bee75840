import { expect, test } from "vitest"
import { captureWarnings } from "../../test/program"
import { startTracing } from "../../test/sink"
import { getCurrentSpan, getCurrentTrace, MASK } from "../index"
import { createCodec, findMasks, isMask } from "../integration/index"

const SECRET = "s3cr3t-marker"
const encode = (value, redact) => createCodec({ redact }).encode(value).json

test("credential keys are masked in any case or separator, and only whole keys", () => {
  const keys = [
    "Authorization",
    "proxy_authorization",
    "Cookie",
    "API_KEY",
    "X-Api-Key",
    "password",
    "secret",
    "client_secret",
    "access-token",
    "refreshToken",
    "ID_TOKEN",
    "private.key",
  ]
  expect(Object.values(encode(Object.fromEntries(keys.map((key) => [key, SECRET]))))).toEqual(
    keys.map(() => MASK),
  )
  const kept = {
    passwordHint: "pet",
    max_tokens: "5",
    secret: 7,
    cookie: { flavour: "oat" },
    headers: ["password", "email"],
  }
  expect(encode(kept)).toEqual(kept)
})

test.each([
  ["Headers", new Headers({ authorization: SECRET })],
  ["header pairs", { headers: [["Authorization", SECRET]] }],
  ["a repeated header", { "set-cookie": [SECRET] }],
  ["a Map", new Map([["apiKey", SECRET]])],
  ["URLSearchParams", new URLSearchParams({ client_secret: SECRET })],
  ["a URL", new URL(`https://me:${SECRET}@example.com/?api_key=${SECRET}`)],
  ["a connection string", `postgres://me:${SECRET}@db/app`],
  ["an error's message", new Error(`Refused Bearer ${SECRET} at https://me:${SECRET}@example.com`)],
  ["an error's cause", new Error("failed", { cause: { detail: `Bearer ${SECRET}` } })],
])("a credential is masked in %s, and its path is found", (_name, value) => {
  const codec = createCodec()
  const encoded = codec.encode(value)
  expect(JSON.stringify(encoded)).not.toContain(SECRET)
  expect(findMasks(encoded.json)).toHaveLength(1)
  expect(codec.encode(codec.decode(encoded))).toEqual(encoded)
})

test("ordinary prose is left alone", () => {
  const text = "The bearer of this note may see https://example.com/a?b=c"
  expect(encode(text)).toBe(text)
})

test("the list of keys can grow and shrink", () => {
  const value = { ssn: 123, address: { street: "a" }, secret: "santa", password: "p" }
  expect(encode(value, ["SSN"])).toMatchObject({ ssn: MASK, secret: MASK })
  expect(encode(value, { keys: ["address"], keep: ["secret"] })).toEqual({
    ssn: 123,
    address: MASK,
    secret: "santa",
    password: MASK,
  })
})

test("a function sees each string with its key", () => {
  expect(encode({ to: ["a", "b"], n: 1 }, (text, key) => `${key}:${text}`)).toEqual({
    to: ["to:a", "to:b"],
    n: 1,
  })
})

test("a mistyped setting is refused rather than ignored", () => {
  for (const redact of ["ssn", { key: ["ssn"] }, [/ssn/], { text: "x" }]) {
    expect(() => createCodec({ redact })).toThrow(/`redact` must be/)
  }
})

test.each([
  ["replaces the marker", (text) => text.replaceAll(SECRET, MASK)],
  ["throws", (text) => JSON.parse(`{${text}`)],
  ["returns nothing", () => {}],
])("nothing leaks when the redactor %s", async (_name, redact) => {
  const warnings = captureWarnings()
  const { sink, tracer, recorded } = await startTracing({ redact })
  const fail = tracer.withSpan("k", () => {
    throw Object.assign(new Error(`bad ${SECRET}`), { detail: SECRET })
  })
  const stream = tracer.withSpan("k", function* () {
    yield SECRET
  })
  const root = tracer.withSpan("k", (input) => {
    const trace = getCurrentTrace()
    trace.setMetadata({ note: SECRET })
    trace.addContext({ note: SECRET })
    trace.setName(SECRET)
    trace.setSessionId(SECRET)
    getCurrentSpan().addContext({ note: SECRET })
    getCurrentSpan().setPrompt(SECRET)
    tracer
      .startSpan("k", { input: [SECRET] })
      .end({ output: SECRET, content: SECRET, reasoning: SECRET })
    expect(fail).toThrow(SECRET)
    return [input, ...stream()]
  })

  expect(root({ text: SECRET })).toEqual([{ text: SECRET }, SECRET])
  const spans = await recorded()
  expect(spans).toHaveLength(4)
  expect(isMask(spans[0].prompt)).toBe(true)
  expect(sink.requests.map(({ text }) => text).join() + warnings.join()).not.toContain(SECRET)
})
