import { expect, test } from "vitest"
import { startFakeNeon } from "../../../../test/fake-neon"
import { readBranchSettings } from "../settings"
import { Stopwatch } from "../stopwatch"
import { neonProvider } from "./neon-provider"

const instant = new Date().toISOString().replace("Z", "123Z")

async function setUp(env = {}) {
  const neon = await startFakeNeon()
  const provider = neonProvider(readBranchSettings({ ...neon.env, ...env }))
  const create = (request = {}) =>
    provider.create({
      leaseId: "lease-1",
      instant,
      expiresAt: "2099-01-01T10:20:30.456Z",
      settings: {},
      stopwatch: new Stopwatch(),
      signal: new AbortController().signal,
      ...request,
    })
  return { neon, provider, create }
}

test("branches at the instant, with an expiry and the sizes asked for, then deletes it", async () => {
  const { neon, provider, create } = await setUp({ BITFAB_BRANCH_NEON_PARENT_ID: "br-main" })
  const branch = await create({ settings: { minCu: 0.5, maxCu: 4 } })
  expect(neon.sent("POST /branches")[0].body).toEqual({
    branch: {
      name: "bitfab-lease-1",
      parent_id: "br-main",
      parent_timestamp: instant,
      expires_at: "2099-01-01T10:20:30Z",
    },
    endpoints: [{ type: "read_write", autoscaling_limit_min_cu: 0.5, autoscaling_limit_max_cu: 4 }],
  })
  expect(neon.sent("GET /connection_uri")[0].query).toEqual({
    branch_id: branch.neonBranchId,
    database_name: "shop",
    role_name: "app",
  })
  expect(branch).toMatchObject({ neonBranchId: neon.branchIds()[0], region: "aws-us-east-2" })

  await provider.destroy("lease")
  expect(neon.branchIds()).toHaveLength(1)
  await provider.destroy("lease-1")
  await provider.destroy("lease-1")
  expect(neon.branches).toEqual([{ id: "br-main", name: "main" }])
  expect(neon.sent(`DELETE /branches/${branch.neonBranchId}`)).toMatchObject([
    { query: { hard_delete: "true" } },
  ])
})

test("does without the expiry and the permanent deletion where Neon refuses them", async () => {
  const { neon, provider, create } = await setUp()
  neon.faults = { GET: [], POST: [400], DELETE: [400] }
  const { neonBranchId } = await create()
  expect(neon.branches[1]).toMatchObject({ name: "bitfab-lease-1", parent_timestamp: instant })
  expect(neon.branches[1]).not.toHaveProperty("expires_at")
  await provider.destroy("lease-1")
  expect(neon.sent(`DELETE /branches/${neonBranchId}`)[1].query).toEqual({})
  expect(neon.branchIds()).toEqual([])
})

test("passes on a refusal that is not about the expiry", async () => {
  const { neon, create } = await setUp()
  neon.faults.POST.push(422, 422)
  await expect(create()).rejects.toThrow("Neon answered 422")
})

test("waits through a failed operation, which Neon retries, but not a cancelled one", async () => {
  const { neon, create } = await setUp()
  neon.statuses.push("failed", "skipped")
  await create()
  expect(neon.statuses).toEqual([])
  neon.statuses.push("cancelled")
  await expect(create()).rejects.toThrow("Neon cancelled create_branch")
})

test("repeats a request that Neon did not act on, and a read whose answer was lost", async () => {
  const { neon, provider, create } = await setUp()
  neon.faults = { GET: ["lost"], POST: [423, 429, 503], DELETE: [423] }
  await create()
  expect(neon.sent("POST /branches")).toHaveLength(4)
  expect(neon.branchIds()).toHaveLength(1)
  await provider.destroy("lease-1")
  expect(neon.branchIds()).toEqual([])
})

test.each([500, "lost"])("does not repeat a creation after %s, and cleans up", async (fault) => {
  const { neon, provider, create } = await setUp()
  neon.faults.POST.push(fault)
  await expect(create()).rejects.toThrow()
  expect(neon.sent("POST /branches")).toHaveLength(1)
  await provider.destroy("lease-1")
  expect(neon.branchIds()).toEqual([])
})

test("refuses an instant before the project's history", async () => {
  const { neon, create } = await setUp()
  await expect(create({ instant: "2001-01-01T00:00:00.000000Z" })).rejects.toMatchObject({
    code: "snapshot_too_old",
  })
  expect(neon.branchIds()).toEqual([])
})

test("passes on Neon's refusal of the key", async () => {
  const { create } = await setUp({ BITFAB_BRANCH_NEON_API_KEY: "revoked" })
  await expect(create()).rejects.toThrow("Neon answered 401: the fake refused")
})
