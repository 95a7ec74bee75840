import { readdirSync, renameSync, statSync } from "node:fs"
import { join } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import {
  orderStatusAt,
  queryPostgres,
  startBranchSource,
  startTestServer,
} from "@bitfab/test-support"
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test, vi } from "vitest"
import { release, startBranchedReplay } from "../../../../test/branch-leases"

let source: Awaited<ReturnType<typeof startBranchSource>>
let server: Awaited<ReturnType<typeof startTestServer>>
const times: Record<string, string> = {}

/** Now, to the microsecond. */
async function moment() {
  const format = `'YYYY-MM-DD"T"HH24:MI:SS.US"Z"'`
  const [{ time }] = await source.query(
    `select to_char(now() at time zone 'UTC', ${format}) as time`,
  )
  return time as string
}

async function resolveAt(time, settings?, account = server) {
  const resolved = await (await startBranchedReplay(account, time)).resolve(settings)
  leases.push([account, resolved.lease])
  return resolved
}

async function urlAt(time, settings?, account = server) {
  const { lease, leaseError } = await resolveAt(time, settings, account)
  expect(leaseError).toBeNull()
  return lease.databaseUrl
}

async function serverWith(env) {
  const other = await startTestServer({ env: { ...source.env, ...env } })
  others.push(other)
  return other
}

const leases = []
const others = []

beforeAll(async () => {
  source = await startBranchSource({
    timezone: "Asia/Kolkata",
    log_timezone: "Asia/Kolkata",
    wal_level: "logical",
    shared_preload_libraries: "pg_prewarm",
  })
  await source.query("alter system set listen_addresses = '127.0.0.1, localhost'")
  await source.query("alter system set datestyle = 'ISO, DMY'")
  times.beforeBackups = await moment()
  await source.setStatus("paid")
  await source.backUp("b")
  times.paid = await moment()
  await source.setStatus("shipped")
  times.shipped = await moment()
  await source.archiveNow()
  server = await startTestServer({ env: source.env })
})

afterEach(async () => {
  for (const [account, lease] of leases.splice(0)) if (lease) await release(account, lease)
  for (const other of others.splice(0)) await other.close()
  expect(readdirSync(source.work)).toEqual([])
})

afterAll(async () => {
  await server?.close()
  await source?.cluster.remove()
})

test("restores each instant, and reports how long the steps took", async () => {
  const { lease, timings } = await resolveAt(times.paid, { warmupSql: "select * from orders" })
  expect(await orderStatusAt(lease.databaseUrl)).toBe("paid")
  expect(await orderStatusAt(await urlAt(times.shipped))).toBe("shipped")
  expect(lease).toMatchObject({ envKey: "DATABASE_URL", snapshotTimestamp: times.paid })
  expect(timings.totalMs).toBeGreaterThanOrEqual(timings.branchCreateMs + timings.warmupMs)
})

test("keeps the source's time zone, but not its passwords, archiving or background work", async () => {
  const account = await serverWith({ BITFAB_BRANCH_ROLE: "postgres" })
  const archived = readdirSync(source.archive)
  const url = await urlAt(times.paid, undefined, account)
  const rows = await queryPostgres(url, "select name, setting from pg_settings")
  expect(Object.fromEntries(rows.map(({ name, setting }) => [name, setting]))).toMatchObject({
    TimeZone: "Asia/Kolkata",
    DateStyle: "ISO, DMY",
    listen_addresses: "127.0.0.1",
    unix_socket_directories: "",
    archive_mode: "off",
    shared_preload_libraries: "",
    primary_conninfo: "",
    max_logical_replication_workers: "0",
  })
  for (const live of [source.url, source.cluster.url]) {
    const withLiveLogin = Object.assign(new URL(live), { port: new URL(url).port })
    await expect(orderStatusAt(withLiveLogin.href)).rejects.toThrow(
      "password authentication failed",
    )
  }
  await queryPostgres(url, "update orders set status = 'lost'; select pg_switch_wal()")
  await release(account, leases.pop()[1])
  expect(readdirSync(source.archive)).toEqual(archived)
})

test("warms up as the app's role, unless that is a superuser", async () => {
  const warmupSql =
    "update orders set status = current_user || ' ' || current_setting('is_superuser')"
  expect(await orderStatusAt(await urlAt(times.paid, { warmupSql }))).toBe("shop app off")
  const account = await serverWith({ BITFAB_BRANCH_ROLE: "postgres" })
  expect(await orderStatusAt(await urlAt(times.paid, { warmupSql }, account))).toMatch(
    /warmup.* off$/,
  )
})

test("fails with a code when the warm-up does, or the role does not exist", async () => {
  expect((await resolveAt(times.paid, { warmupSql: "select * from odrers" })).leaseError).toEqual({
    code: "warmup_failed",
    message: 'warmupSql failed: relation "odrers" does not exist',
  })
  const account = await serverWith({ BITFAB_BRANCH_ROLE: "shop" })
  expect((await resolveAt(times.paid, undefined, account)).leaseError).toEqual({
    code: "branch_create_failed",
    message: 'role "shop" does not exist',
  })
})

test("refuses an instant before the backup, rather than serve its newer data", async () => {
  expect((await resolveAt(times.beforeBackups)).leaseError.code).toBe("snapshot_too_old")
})

test("refuses an instant that the archive has not passed, until the fix it names is made", async () => {
  await source.setStatus("delivered")
  const time = await moment()
  expect((await resolveAt(time)).leaseError).toEqual({
    code: "snapshot_too_new",
    message: expect.stringContaining("pg_switch_wal()"),
  })
  await source.archiveNow()
  expect(await orderStatusAt(await urlAt(time))).toBe("delivered")
})

test("takes the newest backup that had finished, and an older one for an instant during it", async () => {
  const slowBackup = source.backUp("a", "--max-rate=10M")
  await vi.waitFor(() => statSync(join(source.backups, "a/backup_label")), { timeout: 20_000 })
  await sleep(20)
  const during = await moment()
  await source.setStatus("returned")
  await slowBackup
  const after = await moment()
  await source.archiveNow()
  expect(await orderStatusAt(await urlAt(during))).toBe("delivered")

  const onlyNewer = await serverWith({ BITFAB_BRANCH_BACKUP_DIR: join(source.backups, "a") })
  expect((await resolveAt(during, undefined, onlyNewer)).leaseError.code).toBe("snapshot_too_old")

  // With the older backup's first WAL file gone, only the newer one can serve.
  const label = readdirSync(source.archive).find((name) => name.endsWith(".backup"))
  const segment = join(source.archive, label.slice(0, 24))
  renameSync(segment, `${segment}.gz`)
  onTestFinished(() => renameSync(`${segment}.gz`, segment))
  expect(await orderStatusAt(await urlAt(after))).toBe("returned")
  expect((await resolveAt(times.paid)).leaseError.message).toContain(`lacks ${label.slice(0, 24)}`)
})

test("never shares a tablespace with the source or the backup", async () => {
  const live = source.newFolder("tablespace")
  const beforeCreation = await moment()
  await source.setStatus("kept")
  await source.query(`create tablespace fast location '${live}'`)
  await source.query("alter table orders set tablespace fast")
  const created = await moment()
  await source.archiveNow()
  expect(await orderStatusAt(await urlAt(beforeCreation))).toBe("returned")
  expect((await resolveAt(created)).leaseError.message).toContain("A tablespace was created after")

  await source.backUp("c", `--tablespace-mapping=${live}=${join(source.backups, "c-fast")}`)
  const time = await moment()
  await source.archiveNow()
  await queryPostgres(await urlAt(time), "update orders set status = 'lost'")
  await release(server, leases.pop()[1])
  expect(await orderStatusAt(await urlAt(time))).toBe("kept")
  expect(await orderStatusAt(source.url)).toBe("kept")

  const apart = await serverWith({ BITFAB_BRANCH_BACKUP_DIR: join(source.backups, "c") })
  expect((await resolveAt(time, undefined, apart)).leaseError.message).toContain(
    "has a tablespace outside",
  )
})

test.each([
  ["ARCHIVE_DIR", "/no/such/folder", "must be a folder that"],
  ["BIN_DIR", "/no/such/folder", "must name the folder that holds postgres"],
  ["OS_USER", "root", "must name an ordinary user"],
  ["OS_USER", "no-such-user", "names no user here"],
])("does not start with %s=%s", async (name, value, fault) => {
  const setting = `BITFAB_BRANCH_${name}`
  await expect(serverWith({ [setting]: value })).rejects.toThrow(`${setting} ${fault}`)
})
