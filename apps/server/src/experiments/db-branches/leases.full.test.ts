import { randomUUID } from "node:crypto"
import { setTimeout as sleep } from "node:timers/promises"
import {
  accountAt,
  ingestTrace,
  queryPostgres,
  startPostgres,
  startTestServer,
} from "@bitfab/test-support"
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest"
import { release, startBranchedReplay } from "../../../test/branch-leases"
import { startFakeNeon } from "../../../test/fake-neon"
import { createOrganization } from "../../access/organizations/organizations"
import { startServer } from "../../app/start-server"
import { now } from "../../base/db/columns"
import { interruptIdleExperiments } from "../replay/interrupt-idle-experiments"

let cluster: Awaited<ReturnType<typeof startPostgres>>
beforeAll(async () => {
  cluster = await startPostgres({ fsync: "off" })
})
afterAll(() => cluster.remove())

async function newDatabaseUrl() {
  const name = `d${randomUUID().slice(0, 8)}`
  await queryPostgres(cluster.url, `create database ${name}`)
  return cluster.url.replace(/postgres$/, name)
}

/** The branches are the fake's, and each answers on the test cluster. */
async function setUp(env = {}, databaseUrl?) {
  const neon = await startFakeNeon(cluster.url)
  const server = await startTestServer({ env: { ...neon.env, ...env }, databaseUrl })
  onTestFinished(server.close)
  const replay = await startBranchedReplay(server)
  const { experimentId } = replay
  const post = (route, input = {}) =>
    server.api.http.request(`POST /replay/${route}`, { experimentId, ...input }, { retries: 0 })
  const goQuiet = (ms) =>
    server.services.db
      .updateTable("experiments")
      .set({ lastActivityAt: now(-ms) })
      .where("id", "=", experimentId)
      .execute()
  return { neon, server, replay, post, goQuiet }
}

async function secondServer(databaseUrl, env) {
  const server = await startServer({ port: 0, dataDir: "", databaseUrl, env })
  onTestFinished(server.close)
  return server
}

test("a lease times every step, and only its own organization can release it", async () => {
  const { neon, server, replay } = await setUp({ BITFAB_BRANCH_ENV_KEY: "SHOP_URL" })
  const { lease, timings } = await replay.resolve({ warmupSql: "select 1; select pg_sleep(0.01)" })
  expect(lease).toMatchObject({ envKey: "SHOP_URL", databaseUrl: cluster.url, readOnly: false })
  expect(Object.keys(timings).join()).toBe(
    "startedAt,totalMs,projectResolveMs,branchCreateMs,connectionUriMs,computeConnectMs,baseProbeMs,warmupMs",
  )
  await release(await server.newAccount(), lease)
  expect(neon.branchIds()).toEqual([lease.neonBranchId])
  await release(server, lease)
  expect(neon.branchIds()).toEqual([])
  expect(await release(server, lease)).toEqual({ released: true })
})

test("a lease that nobody releases expires", async () => {
  const { neon, replay } = await setUp({ BITFAB_BRANCH_LEASE_SECONDS: "1" })
  const { lease } = await replay.resolve()
  await expect.poll(neon.branchIds).toEqual([])
  expect(now() >= lease.expiresAt).toBe(true)
})

test("completion, an interrupt and the idle sweep end a replay's leases, and no other's", async () => {
  const { neon, server, replay, post, goQuiet } = await setUp()
  const { lease: kept } = await (await startBranchedReplay(server)).resolve()
  const goIdle = () => goQuiet(16 * 60_000).then(() => interruptIdleExperiments(server.services))
  for (const end of [goIdle, () => post("interrupt"), () => post("complete")]) {
    expect((await replay.resolve()).leaseError).toBeNull()
    await end()
    await expect.poll(neon.branchIds).toEqual([kept.neonBranchId])
  }
})

test("a resume releases them first, fails if it cannot, and leaves them when refused", async () => {
  const { neon, replay, post } = await setUp()
  const resume = (force) => post("resume", { traceFunctionKey: "agent", force })
  await replay.resolve()
  await expect(resume(false)).rejects.toThrow("may still be running")
  expect(neon.branchIds()).toHaveLength(1)
  neon.faults.DELETE = Array(10).fill(500)
  await expect(resume(true)).rejects.toThrow("could not be released")
  neon.faults.DELETE = []
  await resume(true)
  expect(neon.branchIds()).toEqual([])
})

test("a shard that starts again ends its own leases only", async () => {
  const { neon, server, post } = await setUp()
  await ingestTrace(server)
  const run = { experimentId: undefined, traceFunctionKey: "agent", runId: "run" }
  const start = (index) => post("start", { ...run, shard: { index, count: 2 } })
  const leases = []
  for (const index of [1, 2]) {
    const { experimentId, items } = await start(index)
    const request = { experimentId, traceId: items[0].originalTraceId }
    leases.push((await post("resolveDbBranchLease", request)).lease)
  }
  await start(1)
  await expect.poll(neon.branchIds).toEqual([leases[1].neonBranchId])
})

test("a replay that ends during its warm-up leaves no branch", async () => {
  const { neon, replay, post } = await setUp()
  const resolving = replay.resolve({ warmupSql: "select pg_sleep(600)" })
  const sleeping = "select 1 from pg_stat_activity where wait_event = 'PgSleep'"
  await expect.poll(() => queryPostgres(cluster.url, sleeping)).toHaveLength(1)
  await post("complete")
  expect((await resolving).leaseError.message).toContain("The replay stopped")
  expect(neon.branchIds()).toEqual([])
})

test("at the limit a request waits for a release, or takes a killed replay's slot", async () => {
  const env = { BITFAB_BRANCH_MAX_LEASES: "1" }
  const databaseUrl = await newDatabaseUrl()
  const { neon, server, replay, goQuiet } = await setUp(env, databaseUrl)
  const second = await secondServer(databaseUrl, { ...neon.env, ...env })
  const elsewhere = accountAt(second.url, server.config.apiKey)
  const other = await startBranchedReplay(elsewhere)

  const first = await replay.resolve()
  const waiting = other.resolve()
  expect(await Promise.race([waiting, sleep(800, "waiting")])).toBe("waiting")
  await release(elsewhere, first.lease)
  await release(server, (await waiting).lease)

  await replay.resolve()
  await goQuiet(3 * 60_000)
  const { lease } = await other.resolve()
  expect(neon.branchIds()).toEqual([lease.neonBranchId])
})

test("the source can belong to a named organization instead of the first", async () => {
  const databaseUrl = await newDatabaseUrl()
  const { neon, server } = await setUp({}, databaseUrl)
  const { secret } = await createOrganization(server.services.db, "shop")
  const { url } = await secondServer(databaseUrl, { ...neon.env, BITFAB_BRANCH_ORG: "shop" })
  const resolveAs = async (key) => (await startBranchedReplay(accountAt(url, key))).resolve()
  expect((await resolveAs(secret)).leaseError).toBeNull()
  expect((await resolveAs(server.config.apiKey)).leaseError.code).toBe("provider_not_configured")
})
