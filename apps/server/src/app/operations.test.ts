import { once } from "node:events"
import { request } from "node:http"
import {
  buildTrace,
  databaseUrlFor,
  envelope,
  INGEST_PATH,
  ingestTrace,
  sendRecords,
  startServerProcess,
  startTestServer,
  temporaryFolder,
} from "@bitfab/test-support"
import { sql } from "kysely"
import { afterAll, expect, onTestFinished, test } from "vitest"
import { startServer } from "./start-server"

const server = await startTestServer({ env: { BITFAB_METRICS_TOKEN: "operator-token" } })
afterAll(() => server.close())
const authorization = `Bearer ${server.config.apiKey}`
const readMetrics = ({ url }, token) =>
  fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${token}` } })
const scrape = async () => (await readMetrics(server, "operator-token")).text()

test("only the operator reads metrics, and the operator's token reads nothing else", async () => {
  const unset = await startTestServer({ env: { BITFAB_METRICS_TOKEN: " " } })
  onTestFinished(() => unset.close())
  for (const each of [server, unset]) {
    for (const token of [each.config.apiKey, "", "operator"]) {
      const response = await readMetrics(each, token)
      expect(response.status).toBe(401)
      expect((await response.json()).error).toContain("BITFAB_METRICS_TOKEN")
    }
  }
  const headers = { authorization: "Bearer operator-token" }
  expect((await fetch(`${server.url}/api/sdk/me`, { headers })).status).toBe(401)
})

test("metrics need a token, count what was stored, and hold nothing that a caller chose", async () => {
  expect((await fetch(`${server.url}/metrics`)).status).toBe(401)
  const { traceId, records } = buildTrace({ children: [{ name: "step" }] })
  await sendRecords(server, records)
  await sendRecords(server, records)
  await server.api.http.request("GET /traces/:traceId", { traceId })
  await fetch(`${server.url}/api/${traceId}`, { headers: { authorization } })

  const text = await scrape()
  expect(text).toContain("\nbitfab_spans_stored_total 2\n")
  expect(text).toContain('_count{method="GET",route="/api/sdk/traces/:traceId",status="200"} 1')
  expect(text).toContain("\nprocess_resident_memory_bytes ")
  expect(text).toContain("\nbitfab_request_bytes_in_flight 0\n")
  expect(text).not.toContain(traceId)
})

test("uploads that stall do not block other senders", async () => {
  const headers = { authorization, "content-length": 3_000_000 }
  const stalled = Array.from({ length: 6 }, () => {
    const upload = request(server.url + INGEST_PATH, { method: "POST", headers })
    upload.on("error", () => {}).write("{")
    return upload
  })
  await expect.poll(scrape).not.toContain("bytes_in_flight 0")
  await ingestTrace(server, { output: "x".repeat(100_000) })
  for (const upload of stalled) upload.destroy()
  await expect.poll(scrape).toContain("bytes_in_flight 0")
})

test("on SIGTERM a request in flight is finished, and the log holds no payload or key", async () => {
  const folder = temporaryFolder()
  const running = await startServerProcess(["--data", folder.path], { BITFAB_LOG_LEVEL: "debug" })
  onTestFinished(() => {
    running.child.kill("SIGKILL")
    folder.remove()
  })
  await running.api.traces.search({ name: "a private word" })
  const { apiKey } = running.config
  const { traceId, records } = buildTrace({ output: "a private word" })
  const headers = { authorization: `Bearer ${apiKey}`, expect: "100-continue" }
  const upload = request(running.url + INGEST_PATH, { method: "POST", headers })
  await once(upload, "continue")

  running.child.kill("SIGTERM")
  await expect.poll(() => running.output.stderr).toContain('"stopping"')
  await expect(fetch(`${running.url}/healthz`)).rejects.toThrow()
  const [response] = await once(upload.end(envelope(records)), "response")
  expect((await response.toArray()).join("")).toContain(traceId)

  const { code, stderr } = await running.finished
  expect(code).toBe(0)
  expect(stderr.trim().split("\n").map(JSON.parse).slice(-2)).toMatchObject([
    { level: "debug", method: "POST", route: INGEST_PATH, status: 200 },
    { level: "info", message: "stopped" },
  ])
  expect(stderr).not.toMatch(new RegExp(`private|${apiKey}`))
})

test("a database that a newer release has migrated is refused", async () => {
  const folder = temporaryFolder()
  onTestFinished(folder.remove)
  const dataDir = folder.path
  const options = { port: 0, dataDir, databaseUrl: await databaseUrlFor(dataDir), env: {} }
  const newer = await startServer(options)
  await sql`insert into kysely_migration values ('999-later', '2099-01-01')`.execute(
    newer.services.db,
  )
  await newer.close()
  await expect(startServer(options)).rejects.toThrow(/a newer release of Bitfab.*"999-later"/)
})
