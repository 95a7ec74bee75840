import fc from "fast-check"
import { describe, expect, test } from "vitest"
import { startTracing } from "../../test/sink"
import { getCurrentSpan, getCurrentTrace, MASK } from "../index"
import { createCodec, maskCredentials } from "../integration/index"

const encode = (value, redact) => createCodec({ redact }).encode(value).json
const words = (list) => list.trim().split(/\s+/)
/** Made up here, so that no scanner takes this file for a leak. */
const RANDOM = "Zq7Xw2".repeat(6)

describe("keys", () => {
  test.each(
    words(`OPENAI_API_KEY DB_PASSWORD secretAccessKey authToken PGPASSWORD x-goog-api-key apikey
      GITHUB_TOKEN botToken webhookSecret SecretString password_confirmation API_KEY_2 smtpPass
      SUPABASE_SERVICE_ROLE_KEY Ocp-Apim-Subscription-Key passphrase csrftoken jwt openAIApiKey
      http.request.header.authorization`),
  )("any text under %s is masked", (key) => {
    expect(encode({ [key]: "plain" })).toEqual({ [key]: MASK })
  })

  test.each(
    words(`maxTokens nextPageToken idempotencyKey key cacheKey publicKey continuation_token tokenizer
      passwordHint hasPassword secretName apiKeyId sessionId author boardingPass signature secretary
      gen_ai.usage.input_tokens PARTITION_KEY`),
  )("even random text under %s stays", (key) => {
    expect(encode({ [key]: RANDOM })).toEqual({ [key]: RANDOM })
  })

  test.each(words("token auth pwd twilioToken MAPS_KEY priorAuthorization"))(
    "text under %s is masked only if it looks random",
    (key) => {
      expect(encode({ [key]: [RANDOM, "USDC", "not needed", "/srv/app1"] })).toEqual({
        [key]: [MASK, "USDC", "not needed", "/srv/app1"],
      })
    },
  )

  const structures = (secret) => ({
    secret: { name: "prod/db", value: secret },
    secrets: { stripe: secret, nested: { list: [secret] } },
    auth: { type: "basic", user: "ada", pass: secret },
    env: [
      { name: "DB_PASSWORD", value: secret },
      { name: "PORT", value: "80" },
    ],
    args: ["--api-key", secret, "--name", "ada"],
    headers: [
      ["accept", "*/*"],
      ["authorization", secret],
    ],
    credentials: "same-origin",
    properties: { password: { type: "string", description: "The password" } },
  })

  test.each(Object.keys(structures()))(
    "%s loses only its secret, as a value and as JSON",
    (key) => {
      const [given, masked] = ["hunter", MASK].map((secret) => ({ [key]: structures(secret)[key] }))
      expect(encode(given)).toEqual(masked)
      expect(encode(JSON.stringify(given))).toBe(JSON.stringify(masked))
    },
  )

  test("bytes under a credential's name are masked", () => {
    expect(encode({ privateKey: Buffer.from("key") })).toEqual({ privateKey: MASK })
  })

  test("a credential in a key is masked, in the type notes too, and no field is lost", () => {
    const codec = createCodec()
    const at = new Date(0)
    const encoded = codec.encode({ [`ghp_${RANDOM}`]: at, [`ghp_${RANDOM}2`]: 2 })
    expect(JSON.stringify(encoded)).not.toContain(RANDOM)
    expect(codec.decode(encoded)).toEqual({ [`ghp_${MASK}`]: at, [`ghp_${MASK} (2)`]: 2 })
  })

  test("`keys` and `keep` also apply inside text", () => {
    const redact = { keys: ["ssn"], keep: ["authorization", "password"] }
    const header = `Bearer ${RANDOM}`
    expect(encode(['{"ssn":12,"password":"p"}', "/a?ssn=12&password=p"], redact)).toEqual([
      `{"ssn":"${MASK}","password":"p"}`,
      `/a?ssn=${MASK}&password=p`,
    ])
    expect(
      encode([{ authorization: header }, new Headers({ authorization: header })], redact),
    ).toEqual([{ authorization: header }, [["authorization", header]]])
  })
})

/** The secret part of each is between « and ». */
const SECRET_TEXTS = [
  "https://h/v1?key=«abc123»&q=cats",
  `https://b.s3.amazonaws.com/o?X-Amz-Credential=«A%2F2027»&X-Amz-Expires=60&X-Amz-Signature=«${RANDOM}»`,
  `See https://a.blob.core.windows.net/c?sv=2024&sig=«${RANDOM}%3D».`,
  `https://app/callback?code=«${RANDOM}»&state=1#access_token=«abc»`,
  "Could not reach postgres://ada:«p@ss»@db:5432/app",
  "redis://:«hunter»@cache",
  `git clone https://«${RANDOM}»@github.com/a/b`,
  `https://hooks.slack.com/services/T01/B01/«${RANDOM}»`,
  `https://api.telegram.org/bot123:«${RANDOM}»/sendMessage`,
  '{"user": "ada", "password": "«a \\"b\\" c»", "id": 12345678901234567890}',
  '{"arguments":"{\\"password\\":\\"«a b»\\",\\"n\\":1}"}',
  '{"url":"https:\\/\\/h?a=1","note":"x\\nAPI_KEY=«abc»\\ny"}',
  'Called login with {"password":"«a b»"} and {\\"apiKey\\": \\"«c»\\"}',
  '{"user":"ada","password":"«cut off»',
  "{'api_key': '«abc»', 'n': 1}",
  "grant_type=password&username=ada&password=«hunter»&client_secret=«a.b»",
  "Server=db;Password=«hunter»;Database=app",
  "export DB_PASSWORD=«hunter»\nexport PORT=80",
  'const apiKey = "«abc»"',
  "db:\n  password: «swordfish»\n  host: db",
  "mysql --password «hunter2» --api-key=«abc» app",
  "curl -H 'Authorization: Basic «YWRhOnB3ZA==»' -H 'Cookie: «a=1; sid=2»' https://h",
  `It sent Bearer «${RANDOM}». Then it failed.`,
  "Hi, my password is «hunter2!x», please log in.",
  `The API key is «${RANDOM}».`,
  `**Password:** «hunter22»`,
  `Incorrect API key provided: sk-proj-«${RANDOM}_-${RANDOM}».`,
  ...words("sk- sk-ant- sk_live_ ghp_ github_pat_ glpat- xoxb- hf_ npm_ gsk_ bf_ AIza").map(
    (prefix) => `use ${prefix}«${RANDOM}» here`,
  ),
  `id AKIA«${"Z7".repeat(8)}»`,
  `eyJ«${RANDOM}.eyJ${RANDOM}.${RANDOM}» expired`,
  `-----BEGIN RSA PRIVATE KEY-----\n«Proc-Type: 4,ENCRYPTED\n${RANDOM}\n»-----END RSA PRIVATE KEY-----`,
]

const ORDINARY_TEXTS = [
  "Your password is incorrect. Reset your password: open Settings, then choose a new one.",
  "The password is case-sensitive, and the token is expired. The secret: patience and time.",
  "Send it as a Bearer token, or use Bearer YOUR_API_KEY. Bearer bonds are rare.",
  "https://h/search?key=color&code=US&pageToken=CiAKGjBpNDd2&key=OPS-12",
  "Write to ada@example.com or see https://example.com:8080/@ada at 10:30.",
  '{"max_tokens": 5, "token": "Hello", "password": null, "key": "a1b2c3d4e5"}',
  "const token = await getToken(); login({ password: form.password, apiKey: process.env.KEY })",
  "interface Login {\n  password: string\n  secret: Buffer\n}\nif (password === other) return",
  "client = Client(api_key=api_key, password=settings.db_password, token=None)",
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the text of a template.
  'API_KEY=${API_KEY} PASSWORD="$PASSWORD" apiKey: "<your key>" postgres://a:${PASS}@db',
  'console.log("password: " + length + " characters")',
  "task-management-for-teams-2024 sk-learn-is-a-library-for-2024 npm_config_user_agent ASIAPACIFICREGIONHQS",
  "call_Zq7Xw2Zq7Xw2Zq7Xw2Zq7Xw2 3f2b8c1e-5d4a-4b6f-9c7e-1a2b3c4d5e6f credit_card_4421486",
  "-----BEGIN PRIVATE KEY----- is how such a file starts.",
]

describe("text", () => {
  test.each(SECRET_TEXTS)("only the secret is masked in %j", (marked) => {
    const masked = marked.replace(/«[^»]*»/g, MASK)
    expect(maskCredentials(marked.replace(/[«»]/g, ""))).toBe(masked)
    expect(maskCredentials(masked)).toBe(masked)
  })

  test.each(ORDINARY_TEXTS)("%j stays", (text) => {
    expect(maskCredentials(text)).toBe(text)
  })

  const pieces = fc.constantFrom(
    ...words(`password token Cookie Authorization key --api-key = : " ' \\" \\ & ? @ :// { } [ ] , . Bearer
      sk-proj- ghp_ hunter2 word ${RANDOM} ${MASK}`),
    ...[" ", "\n", ": ", " is "],
  )
  const text = fc.array(pieces, { maxLength: 12, size: "max" }).map((list) => list.join(""))

  test("masking twice changes nothing more", () => {
    fc.assert(
      fc.property(text, (given) => {
        const masked = maskCredentials(given)
        expect(maskCredentials(masked)).toBe(masked)
      }),
      { seed: 1, numRuns: 5000 },
    )
  })

  test("JSON is masked exactly as the value that it stands for", () => {
    const key = fc.constantFrom("a", "password", "token", "secret", "type", "value", "headers")
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.oneof(text, fc.integer()),
        fc.array(tie("value"), { maxLength: 3 }),
        fc.dictionary(key, tie("value"), { maxKeys: 3, noNullPrototype: true }),
      ),
    }))
    fc.assert(
      fc.property(value, (given) => {
        expect(JSON.parse(maskCredentials(JSON.stringify(given)))).toEqual(encode(given))
      }),
      { seed: 2, numRuns: 1500 },
    )
  })

  // Each would take hours, or overflow a pattern's stack, if the search were not linear.
  test.each([
    "a",
    "sk-",
    "eyJ",
    "eyJa.",
    "://a:",
    "token=$",
    "token:'a ",
    "password=f(",
    "Bearer ",
    "\\",
    "[",
  ])("a long run of %j is searched to its end", (piece) => {
    const run = piece.repeat(300_000 / piece.length)
    expect(maskCredentials(`${run}\n' ghp_${RANDOM}`).slice(-30)).toContain(`ghp_${MASK}`)
  })

  test("a long name is not read again for each value after it", () => {
    const name = `${"a".repeat(2_000_000)}_password`
    const json = (last) => `{"name":"${name}",${'"value":1,'.repeat(100_000)}"value":"${last}"}`
    expect(maskCredentials(json("hunter")) === json(MASK)).toBe(true)
  })
})

test("a credential in text reaches the server from no part of a trace", async () => {
  const { sink, tracer, recorded } = await startTracing()
  const text = `Tried sk-proj-${RANDOM} twice`
  const fail = tracer.withSpan("k", () => {
    throw new Error(text, { cause: new Map([[text, new URL(`https://h/?key=${RANDOM}`)]]) })
  })
  const stream = tracer.withSpan("k", function* () {
    yield text
  })
  tracer.withSpan("k", (input) => {
    const trace = getCurrentTrace()
    trace.setMetadata({ text })
    trace.addContext({ text })
    trace.setName(text)
    trace.setSessionId(text)
    getCurrentSpan().addContext({ text })
    getCurrentSpan().setPrompt(text)
    tracer.startSpan("k").end({ output: new Set([text]), content: text, reasoning: text })
    expect(fail).toThrow(text)
    return [input, ...stream()]
  })({ text, query: new URLSearchParams({ key: RANDOM }) })

  expect((await recorded())[0].input[0].text).toBe(`Tried sk-proj-${MASK} twice`)
  expect(sink.requests.map((request) => request.text).join()).not.toContain(RANDOM)
})
