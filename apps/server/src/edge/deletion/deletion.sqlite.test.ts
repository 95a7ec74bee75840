import { ingestTrace, startTestServer, temporaryFolder } from "@bitfab/test-support"
import { expect, onTestFinished, test } from "vitest"
import { filesHolding } from "../../../test/interchange"
import { openForReading } from "../../base/db/sqlite"

test("a deleted trace's text is in none of the database's files", async () => {
  const folder = temporaryFolder()
  const server = await startTestServer({ dataDir: folder.path })
  onTestFinished(() => server.close().then(folder.remove))
  const isOnDisk = () => filesHolding(folder.path, "zebrafinch").length > 0

  await ingestTrace(server, { input: ["another trace"] })
  const { traceId } = await ingestTrace(server, { input: ["zebrafinch ".repeat(5000)] })
  await server.api.http.request("POST /traces/list", { searchQuery: "zebrafinch" })
  await server.api.http.request("PATCH /traces/:traceId", { traceId, setName: "A zebrafinch" })
  await server.api.http.request("POST /traces/list", { searchQuery: "zebrafinch" })
  expect(isOnDisk()).toBe(true)
  await server.api.traces.delete([traceId])
  expect(isOnDisk()).toBe(false)
})

test("text that a long read kept in the log goes once the read has ended", async () => {
  const folder = temporaryFolder()
  const server = await startTestServer({ dataDir: folder.path })
  const reader = openForReading(folder.path)
  onTestFinished(() => {
    reader.close()
    return server.close().then(folder.remove)
  })
  const { traceId } = await ingestTrace(server, { input: ["zebrafinch"] })
  reader.exec("begin; select count(*) from spans")
  await server.api.traces.delete([traceId])
  expect(filesHolding(folder.path, "zebrafinch")).not.toEqual([])
  reader.exec("commit")
  await expect.poll(() => filesHolding(folder.path, "zebrafinch")).toEqual([])
})
