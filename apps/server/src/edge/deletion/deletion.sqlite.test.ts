import {
  buildTrace,
  ingestTrace,
  sendRecords,
  startTestServer,
  temporaryFolder,
} from "@bitfab/test-support"
import { expect, onTestFinished, test } from "vitest"
import { filesHolding } from "../../../test/interchange"
import { openForReading } from "../../base/db/sqlite"
import { CONTENT_ERASED } from "../../traces/delete-traces"

async function startOnDisk() {
  const folder = temporaryFolder()
  const server = await startTestServer({ dataDir: folder.path })
  onTestFinished(() => server.close().then(folder.remove))
  return { server, holding: (text) => filesHolding(folder.path, text) }
}

function dropping({ records }) {
  const closing = records.at(-1)
  return { ...closing, payload: { ...closing.payload, dropped: true } }
}

test("a deleted trace's text is in none of the database's files", async () => {
  const { server, holding } = await startOnDisk()
  const isOnDisk = () => holding("zebrafinch").length > 0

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

test("what had arrived of a dropped trace leaves the files", async () => {
  const { server, holding } = await startOnDisk()
  const trace = buildTrace({ input: ["zebrafinch"] })
  await sendRecords(server, trace.records.slice(0, 1))
  expect(holding("zebrafinch")).not.toEqual([])
  await sendRecords(server, [dropping(trace)])
  await expect.poll(() => holding("zebrafinch"), { timeout: 10_000 }).toEqual([])
})

test("a trace that is dropped before any of it was stored causes no erasure", async () => {
  const { server } = await startOnDisk()
  let erasures = 0
  server.services.events.addEventListener(CONTENT_ERASED, () => erasures++)
  const trace = buildTrace()
  await sendRecords(server, [trace.records[0], dropping(trace)])
  expect(erasures).toBe(0)
})

test("a replay that is discarded leaves the files", async () => {
  const { server, holding } = await startOnDisk()
  const { http } = server.api
  const { traceId: originalTraceId } = await ingestTrace(server)
  const { experimentId } = await http.request("POST /replay/start", {
    traceFunctionKey: "agent",
    traceIds: [originalTraceId],
  })
  const replay = buildTrace({ input: ["zebrafinch"], replay: { experimentId, originalTraceId } })
  await sendRecords(server, replay.records.slice(0, 1))
  expect(holding("zebrafinch")).not.toEqual([])
  await http.request("POST /replay/resume", {
    experimentId,
    traceFunctionKey: "agent",
    force: true,
  })
  await expect.poll(() => holding("zebrafinch"), { timeout: 10_000 }).toEqual([])
})

test("no part of a deleted trace's search terms stays as the key of an index page", async () => {
  const { server, holding } = await startOnDisk()
  const address = (name, at) => `patient.${at}.${name}.${at}@example.com`
  const store = (name) =>
    ingestTrace(server, { input: Array.from({ length: 3000 }, (_, at) => address(name, at)) })
  const [kept, deleted] = [await store("zebra"), await store("zebrafinch")]
  const search = async (searchQuery) =>
    (await server.api.http.request("POST /traces/list", { searchQuery })).traces
  expect(await search(address("zebrafinch", 7))).toHaveLength(1)
  await server.api.traces.delete([deleted.traceId])
  expect(holding("zebraf")).toEqual([])
  expect(await search(address("zebra", 2999))).toMatchObject([{ id: kept.traceId }])
})
