import { chmodSync, readdirSync } from "node:fs"
import { join } from "node:path"
import {
  bins,
  buildTrace,
  envelope,
  INGEST_PATH,
  ingestTrace,
  startNode,
  startServerProcess,
  startTestServer,
  temporaryFolder,
} from "@bitfab/test-support"
import { sql } from "kysely"
import { expect, onTestFinished, test, vi } from "vitest"

const DISK_IS_FULL = { status: 503, text: expect.stringMatching(/disk .* is full.*bitfab delete/) }

async function answerTo({ url, config }, path, body) {
  const headers = { authorization: `Bearer ${config.apiKey}`, "content-type": "application/json" }
  const response = await fetch(url + path, { method: body ? "POST" : "GET", body, headers })
  return { status: response.status, text: await response.text() }
}

test("when SQLite runs out of room, requests and the health check name the disk until traces are deleted", async () => {
  const server = await startTestServer()
  onTestFinished(() => server.close())
  const stderr = vi.spyOn(process.stderr, "write")
  onTestFinished(() => stderr.mockRestore())
  const { traceId } = await ingestTrace(server, {
    children: [{ name: "read", output: "x".repeat(2_500_000) }],
  })
  await server.api.http.request("POST /traces/list", { searchQuery: "indexed" })
  // SQLite raises a lower maximum to the size that the database has now.
  await sql`pragma max_page_count = 1`.execute(server.services.db)

  const body = envelope(buildTrace({ output: "y".repeat(500_000) }).records)
  expect(await answerTo(server, INGEST_PATH, body)).toEqual(DISK_IS_FULL)
  expect(await answerTo(server, "/healthz")).toEqual(DISK_IS_FULL)
  expect(stderr.mock.calls.join()).toContain("disk is full")
  expect(stderr.mock.calls.join()).not.toContain("rollback")

  expect(await server.api.traces.delete([traceId])).toMatchObject({ deletedTraces: 1 })
  expect((await answerTo(server, "/healthz")).status).toBe(200)
  expect((await answerTo(server, INGEST_PATH, body)).status).toBe(200)
})

test("with less than the reserve free, no way in takes traces, and reading and deleting go on", async () => {
  const folder = temporaryFolder()
  const roomy = await startTestServer({
    dataDir: folder.path,
    env: { BITFAB_BOOTSTRAP_API_KEY: "bf_a-key-for-tests-only" },
  })
  const { traceId } = await ingestTrace(roomy)
  await roomy.close()
  const server = await startServerProcess(["--data", folder.path], {
    BITFAB_DISK_RESERVE_MB: "1000000000",
  })
  onTestFinished(() => {
    server.child.kill("SIGKILL")
    folder.remove()
  })

  expect(await answerTo(server, "/healthz")).toEqual(DISK_IS_FULL)
  for (const path of [INGEST_PATH, "/v1/traces", "/api/sdk/import", "/api/sdk/import/rows"]) {
    expect(await answerTo(server, path, "{}"), path).toEqual(DISK_IS_FULL)
  }
  await server.api.http.request("GET /traces/:traceId", { traceId })
  expect(await server.api.traces.delete([traceId])).toMatchObject({ deletedTraces: 1 })
})

test("a malformed reserve stops the start", async () => {
  const start = startTestServer({ env: { BITFAB_DISK_RESERVE_MB: "1GB" } })
  await expect(start).rejects.toThrow("BITFAB_DISK_RESERVE_MB must be a whole number")
})

test("serving a read-only folder that a killed server left ends with an error", async () => {
  const folder = temporaryFolder()
  const killed = await startServerProcess(["--data", folder.path])
  killed.child.kill("SIGKILL")
  await killed.finished
  const files = readdirSync(folder.path)
  expect(files).toEqual(expect.arrayContaining(["bitfab.db-wal", "bitfab.db-shm"]))
  for (const name of files) chmodSync(join(folder.path, name), 0o444)
  chmodSync(folder.path, 0o555)

  // Root may write to any file, so under root the server runs as the user "nobody".
  const user = process.getuid() === 0 && { uid: 65534 }
  const serving = startNode([bins.bitfab, "serve", "--port", "0", "--data", folder.path], {
    ...user,
  })
  onTestFinished(() => {
    serving.child.kill("SIGKILL")
    chmodSync(folder.path, 0o700)
    folder.remove()
  })
  expect(await serving.finished).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringMatching(/bitfab: Cannot write to the database at .*readonly/),
  })
})
