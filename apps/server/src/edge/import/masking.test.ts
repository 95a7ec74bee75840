import { MASK } from "@bitfab/core"
import { expect, test } from "vitest"
import { serveFreshAccounts } from "../../../test/fresh-account"
import {
  otlpRequest,
  otlpTraceId,
  readBack,
  runImport,
  scratchFiles,
  tablesHolding,
} from "../../../test/interchange"

const { server, account } = await serveFreshAccounts()
const file = scratchFiles()

const SECRET = "zq7xw2".repeat(5)
const url = (secret) => `https://h/v1?key=${secret}&q=cats`
const input = (secret) => `{"DB_PASSWORD":"${secret}","id":12345678901234567890}`

async function expectMasked(traceId) {
  const { root } = await readBack(account, traceId)
  expect(root.input).toMatchObject([{ DB_PASSWORD: MASK }])
  expect(root.output).toBe(url(MASK))
  expect(await tablesHolding(server, SECRET)).toEqual([])
  expect(await tablesHolding(server, "12345678901234567890")).toContain("spans")
}

test("an OTLP span is stored with its credentials masked", async () => {
  const attributes = {
    "input.value": input(SECRET),
    "output.value": url(SECRET),
    "http.request.header.authorization": SECRET,
    "session.id": `ghp_${SECRET}`,
  }
  const status = { code: 2, message: `Refused sk-proj-${SECRET}` }
  const request = otlpRequest([{ id: 1, attributes, status }], { "app.api_key": SECRET })
  const { env } = account
  await fetch(`${server.url}/v1/traces`, {
    method: "POST",
    headers: { authorization: `Bearer ${env.BITFAB_API_KEY}`, "content-type": "application/json" },
    body: JSON.stringify(request),
  })
  await expectMasked(otlpTraceId())
})

test("an imported trace is stored with its credentials masked", async () => {
  const startTime = "2026-01-01T00:00:00Z"
  const content = { input: input(SECRET), output: url(SECRET), metadata: { authToken: SECRET } }
  const observations = [{ id: "a", type: "AGENT", name: "agent", startTime, ...content }]
  const trace = { id: "t1", timestamp: startTime, name: url(SECRET), ...content, observations }
  const { traceIds } = await runImport(account, [file(JSON.stringify(trace))])
  await expectMasked(traceIds[0])
})
