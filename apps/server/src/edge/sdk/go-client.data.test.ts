import { readFileSync } from "node:fs"
import { startTestServer, testDataPath } from "@bitfab/test-support"
import { afterAll, expect, test } from "vitest"

const { requests, traces } = JSON.parse(
  readFileSync(testDataPath("go-client/requests.json"), "utf8"),
)
const server = await startTestServer()
afterAll(() => server.close())

test.each([
  ["in order", requests],
  ["reversed", requests.toReversed()],
  ["twice", [...requests, ...requests]],
])("the Go client's requests are stored when sent %s", async (_name, sequence) => {
  const { api } = await server.newAccount()
  for (const { method, path, headers, bodyBase64 } of sequence) {
    const body = Buffer.from(bodyBase64, "base64")
    const reply = await (await api.http.send(path, { method, headers, body })).json()
    expect(reply).not.toHaveProperty("partialSuccess")
  }
  const read = async (traceId) => ({
    ...(await api.http.request("GET /traces/:traceId", { traceId })).trace,
    ...(await api.spans.list(traceId, { fields: ["input", "errors"] })),
  })
  expect(await read(traces.refund)).toMatchObject({
    status: "completed",
    traceFunctionKey: "go-shop",
    sessionId: "chat-1",
    metadata: { tier: "gold" },
    tokens: { input: 120, output: 8 },
    spans: [{ name: "refund" }, { name: "lookupOrder" }, { name: "decide" }],
  })
  const thrown = { errors: [{ source: "code", error: "no such order" }] }
  expect((await read(traces.failing)).spans).toMatchObject([thrown, thrown])
  expect(await read(traces.dropped)).toMatchObject({ status: "dropped", spans: [] })
  expect((await read(traces.long)).spans[0].input).toMatch(/^(Grüße, 世界\. ){100,}$/)
})
