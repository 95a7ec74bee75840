import { startTestServer } from "@bitfab/test-support"
import { expect, onTestFinished, test } from "vitest"
import { startBranchedReplay } from "../../../test/branch-leases"
import { startFakeNeon } from "../../../test/fake-neon"
import { toInstant } from "./snapshot-instant"

async function setUp(env = {}) {
  const neon = await startFakeNeon()
  const server = await startTestServer({ env: { ...neon.env, ...env } })
  onTestFinished(server.close)
  return { neon, server }
}

test("a trace with no moment to restore gets a code, and no branch is made", async () => {
  const { neon, server } = await setUp()
  const now = new Date().toISOString()
  const db_snapshot_ref = { sdkWallClockBeforeFn: now }
  const cases = [
    ["seeded_trace", now, { seeded: true }],
    ["imported_trace", now, { raw: { ingestion_type: "imported", db_snapshot_ref } }],
    ["no_snapshot_ref", now, { raw: { db_snapshot_ref: null } }],
    ["no_snapshot_ref", "yesterday'"],
    ["no_snapshot_ref", "2026-01-01T10:00:00"],
    ["snapshot_too_new", "2999-01-01T00:00:00Z"],
    ["snapshot_too_old", "2001-01-01T00:00:00Z"],
  ]
  for (const [code, time, sketch] of cases) {
    const { resolve } = await startBranchedReplay(server, time, sketch)
    expect(await resolve()).toMatchObject({ lease: null, leaseError: { code } })
  }
  expect(neon.sent("POST /branches")).toEqual([])
})

test("another organization gets no branch of the source, by its own traces or the owner's", async () => {
  const { neon, server } = await setUp()
  const stranger = await server.newAccount()
  const { leaseError } = await (await startBranchedReplay(stranger)).resolve()
  expect(leaseError.code).toBe("provider_not_configured")
  const { experimentId, traceId } = await startBranchedReplay(server)
  await expect(
    stranger.api.http.request("POST /replay/resolveDbBranchLease", { experimentId, traceId }),
  ).rejects.toThrow("not found")
  expect(neon.requests).toEqual([])
})

test.each([
  ["PROVIDER", "mysql", "must be postgres or neon"],
  ["PROVIDER", "", "must be postgres or neon"],
  ["ROLE", " ", "must name the role"],
  ["NEON_API_KEY", "", "is required"],
  ["NEON_PROJECT_ID", "../other", "must be a project's id"],
  ["MAX_LEASES", "0", "must be a whole number from 1"],
  ["BACKUP_DIR", "/backups", "is not a setting"],
  ["ORG", "acme", "must name an organization: default"],
])("the server does not start with %s=%j", async (name, value, fault) => {
  const setting = `BITFAB_BRANCH_${name}`
  await expect(setUp({ [setting]: value })).rejects.toThrow(`${setting} ${fault}`)
})

test.each([
  ["2026-03-01T05:30:00.123456789+05:30", "2026-03-01T00:00:00.123456Z"],
  ["2026-03-01T00:00:00.5Z", "2026-03-01T00:00:00.500000Z"],
  ["2026-03-01T00:00:00Z", "2026-03-01T00:00:00.000000Z"],
])("the instant of %s keeps its microseconds", (time, instant) => {
  expect(toInstant(time)).toBe(instant)
})
