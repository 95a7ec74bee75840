import { readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { ingestTrace, startTestServer, temporaryFolder } from "@bitfab/test-support"
import { expect, onTestFinished, test } from "vitest"

test("a deleted trace's text is in none of the database's files", async () => {
  const folder = temporaryFolder()
  const server = await startTestServer({ dataDir: folder.path })
  onTestFinished(() => server.close().then(folder.remove))
  const isOnDisk = () =>
    readdirSync(folder.path).some((name) =>
      readFileSync(join(folder.path, name)).includes("zebrafinch"),
    )

  await ingestTrace(server, { input: ["another trace"] })
  const { traceId } = await ingestTrace(server, { input: ["zebrafinch ".repeat(5000)] })
  await server.api.http.request("POST /traces/list", { searchQuery: "zebrafinch" })
  await server.api.http.request("PATCH /traces/:traceId", { traceId, setName: "A zebrafinch" })
  await server.api.http.request("POST /traces/list", { searchQuery: "zebrafinch" })
  expect(isOnDisk()).toBe(true)
  await server.api.traces.delete([traceId])
  expect(isOnDisk()).toBe(false)
})
