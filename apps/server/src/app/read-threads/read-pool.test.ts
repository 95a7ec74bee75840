import {
  databaseUrlFor,
  ingestTrace,
  ingestTraces,
  startTestServer,
  temporaryFolder,
} from "@bitfab/test-support"
import { afterAll, expect, onTestFinished, test } from "vitest"
import { connect } from "../../base/db/open-database"
import { inSnapshot } from "../../base/db/snapshot"
import { createReadPool } from "./read-pool"

const folder = temporaryFolder()
const database = { dataDir: folder.path, databaseUrl: await databaseUrlFor(folder.path) }
const server = await startTestServer({ ...database, env: { BITFAB_READ_THREADS: "0" } })
const caller = { ...server.services, organizationId: server.organizationId, memberId: "" }
afterAll(async () => {
  await server.close()
  folder.remove()
})

function poolWith(env) {
  const pool = createReadPool(database, { BITFAB_READ_THREADS: "1", ...env })
  onTestFinished(() => pool.close())
  return pool
}

test("a thread gives the answers and refusals that the main thread does", async () => {
  const route = "GET /traces/:traceId/outline"
  const { traceId } = await ingestTrace(server, { children: [{ name: "step" }] })
  const pool = poolWith({})
  expect(JSON.parse(await pool.read(route, caller, { traceId }))).toEqual(
    await server.api.http.request(route, { traceId }),
  )
  const stranger = { ...caller, organizationId: (await server.newAccount()).organizationId }
  await expect(pool.read(route, stranger, { traceId })).rejects.toMatchObject({ status: 404 })
})

test("reads that arrive together are each answered", async () => {
  const route = "GET /traces/:traceId/outline"
  const traces = await ingestTraces(server, Array(12).fill({}))
  const pool = poolWith({})
  const bodies = await Promise.all(
    traces.map(({ traceId }) => pool.read(route, caller, { traceId })),
  )
  expect(bodies.map((body) => JSON.parse(body).spans[0].id)).toEqual(
    traces.map((trace) => trace.rootSpanId),
  )
})

test("a thread that cannot load fails its reads, and leaves none waiting", async () => {
  const pool = poolWith({ BITFAB_JUDGE_MISSPELLED: "1" })
  const reads = Array.from({ length: 6 }, () => pool.read("GET /traceFunctions", caller, {}))
  const statuses = (await Promise.allSettled(reads)).map(({ status }) => status)
  expect(statuses).toEqual(Array(6).fill("rejected"))
})

test("a read in progress holds up no ingestion, and does not see it", async () => {
  const reader = await connect(database, "reading")
  onTestFinished(() => reader.destroy())
  const traceIds = (db) => db.selectFrom("traces").select("id").execute()
  const before = await inSnapshot(reader, async (db) => {
    const first = await traceIds(db)
    await ingestTrace(server)
    expect(await traceIds(db)).toEqual(first)
    return first
  })
  expect(await inSnapshot(reader, traceIds)).toHaveLength(before.length + 1)
})
