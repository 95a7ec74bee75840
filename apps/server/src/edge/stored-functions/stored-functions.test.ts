import { sendRecords, startTestServer } from "@bitfab/test-support"
import { afterAll, expect, test } from "vitest"

const server = await startTestServer()
afterAll(() => server.close())
const { http, spans } = server.api

const save = async (input) => (await http.request("POST /functions", input)).function
const lookUp = (input) => http.request("POST /functions/lookup", input)

test("each change makes a version, and lookup gives the latest", async () => {
  expect(await lookUp({ name: "Greet" })).toEqual({})
  const models = [{ model: "gpt-4o", description: "" }]
  const providers = [{ provider: "openai", apiKeyEnv: "OPENAI_API_KEY", models }]
  const first = await save({ name: "Greet", prompt: "one", providers })
  expect(await save({ name: "Greet", prompt: "one" })).toEqual(first)
  await Promise.all(["two", "three"].map((prompt) => save({ name: "Greet", prompt })))
  expect(await lookUp({ name: "Greet" })).toMatchObject({
    id: first.id,
    versionNumber: 3,
    providers,
  })
  expect(await lookUp({ name: "Greet", versionNumber: 1 })).toEqual(first)
})

test("a local run is stored once, as a trace, and only in the function's organization", async () => {
  const { id: functionId } = await save({ name: "Extract", prompt: "…" })
  const rawCollector = { usage: { input_tokens: 12, output_tokens: 3 } }
  const payload = { functionId, result: "Ada", inputs: { text: "I am Ada" }, rawCollector }
  const record = { operation: "internal_trace", payload, carrierId: "3fa09c17be52d864" }
  await sendRecords(server, [record])
  await sendRecords(server, [record])
  const { traces } = await http.request("POST /traces/list", { traceFunctionKey: "Extract" })
  expect(traces).toMatchObject([{ status: "completed", tokens: { total: 15 } }])
  expect(await spans.get(traces[0].rootSpanId)).toMatchObject({
    input: [{ text: "I am Ada" }],
    output: "Ada",
  })
  const { partialSuccess } = await sendRecords(await server.newAccount(), [record])
  expect(partialSuccess.errorMessage).toContain("no stored function")
})
