import { execFileSync } from "node:child_process"
import { randomUUID } from "node:crypto"
import { join } from "node:path"
import {
  accountAt,
  bins,
  ingestTrace,
  queryPostgres,
  runNode,
  startNode,
  startPostgres,
  startTestServer,
  temporaryFolder,
  waitForOutput,
  withDatabaseName,
} from "@bitfab/test-support"
import { sql } from "kysely"
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest"
import { gate } from "../../../test/scoring"
import { startServer } from "../../app/start-server"
import { toHttpError } from "../http/errors"
import { logFailure } from "../log"
import { inTransaction } from "../scope"

const cluster = await startPostgres({ fsync: "off", deadlock_timeout: "50ms" })
const folder = temporaryFolder()
const { password } = new URL(cluster.url)
afterAll(async () => {
  await cluster.remove()
  folder.remove()
})

async function emptyDatabase(options = "") {
  const name = `db_${randomUUID().slice(0, 8)}`
  await queryPostgres(cluster.url, `create database ${name} ${options}`)
  return withDatabaseName(cluster.url, name)
}

async function serverOn(databaseUrl) {
  const server = await startTestServer({ databaseUrl })
  onTestFinished(() => server.close())
  return server
}

const open = (databaseUrl) => startServer({ port: 0, dataDir: folder.path, databaseUrl, env: {} })
const bitfab = (args, env) => runNode([bins.bitfab, ...args], { cwd: folder.path, env })

test("servers that start at once on an empty database migrate it once, and make one key", async () => {
  const url = await emptyDatabase()
  const servers = await Promise.all([1, 2, 3, 4, 5].map(() => open(url)))
  onTestFinished(() => Promise.all(servers.map((server) => server.close())))
  const keys = servers.flatMap((server) => server.firstApiKey ?? [])
  expect(keys).toHaveLength(1)
  for (const server of servers) await ingestTrace(accountAt(server.url, keys[0]))
})

test("the commands take the URL, and none prints its password", async () => {
  const url = await emptyDatabase()
  const early = await bitfab(["keys", "list", "--database-url", url])
  expect(early.stderr).toContain("holds no Bitfab tables")

  const serving = startNode([bins.bitfab, "serve", "--port", "0", "--database-url", url])
  onTestFinished(() => void serving.child.kill("SIGKILL"))
  const [, serviceUrl] = await waitForOutput(serving, /BITFAB_SERVICE_URL=(\S+)\n/)
  const created = await bitfab(["keys", "create"], { BITFAB_DATABASE_URL: url })
  await ingestTrace(accountAt(serviceUrl, created.stdout.trim()))
  serving.child.kill()
  const served = await serving.finished
  expect(served.code).toBe(0)
  expect(served.stdout).toContain(`Database: ${url.replace(`:${password}`, "")}\n`)
  expect(JSON.stringify([early, created, served])).not.toContain(password)
})

test("an ordinary user can name the host in the query, and the password in PGPASSWORD", async () => {
  await queryPostgres(cluster.url, "create user ordinary password 'p@ss/word'")
  const { pathname } = new URL(await emptyDatabase("owner ordinary"))
  vi.stubEnv("PGPASSWORD", "p@ss/word")
  onTestFinished(() => vi.unstubAllEnvs())
  const server = await serverOn(
    `postgresql://ordinary@${pathname}?host=127.0.0.1&port=${cluster.port}`,
  )
  const { traceId } = await ingestTrace(server, { name: "Found" })
  expect((await server.api.traces.search({ name: "Found" })).traces).toMatchObject([
    { id: traceId },
  ])
})

test("the longest name and key fit an index entry, and one that does not is a 400", async () => {
  const { api, services } = await serverOn(await emptyDatabase())
  const incompressible = (length, seed) =>
    String.fromCharCode(...Array.from({ length }, (_, at) => 0x4e00 + ((at + seed) ** 2 % 20_011)))
  const dataset = { traceFunctionKey: incompressible(500, 200), name: incompressible(200, 900) }
  expect(await api.http.request("POST /datasets", dataset)).toMatchObject({ dataset })
  const error = await sql`update datasets set name = ${incompressible(1000, 900)}`
    .execute(services.db)
    .catch((thrown) => thrown)
  expect(toHttpError(error, "a route").status).toBe(400)
})

describe("start-up stops with the cause, and without the password", () => {
  test.each([
    ["a wrong password", cluster.url.replace(password, `${password}x`), "password authentication"],
    ["no such database", withDatabaseName(cluster.url, "typo"), '"typo" does not exist'],
    ["another kind of URL", cluster.url.replace("postgres:", "mysql:"), "must look like"],
    ["an unencoded password", cluster.url.replace(password, `1/${password}`), "percent-encoded"],
    ["an empty URL", "", "must look like"],
  ])("%s", async (_name, url, cause) => {
    const { message } = await open(url).catch((error) => error)
    expect(message).toContain(cause)
    expect(message).not.toContain(password)
  })

  test("a database that cannot hold all of Unicode", async () => {
    const url = await emptyDatabase("template template0 encoding 'LATIN1'")
    await expect(open(url)).rejects.toThrow("its encoding is LATIN1")
  })
})

test("a database with no declared encoding, and in a schema of its own, works", async () => {
  const url = await emptyDatabase("template template0 encoding 'SQL_ASCII'")
  await queryPostgres(url, "create schema tracing; create table kysely_migration (name text)")
  const server = await serverOn(`${url}?options=-c%20search_path%3Dtracing`)
  const { traceId } = await ingestTrace(server, { name: "Größe 注文" })
  const { traces } = await server.api.traces.search({ name: "größe 注文" })
  expect(traces).toMatchObject([{ id: traceId, name: "Größe 注文" }])
})

test("while the database is down, start-up fails and a running server answers 503", async () => {
  const url = await emptyDatabase()
  const server = await serverOn(url)
  await ingestTrace(server)
  const list = () => server.api.http.request("POST /traces/list", {})
  await list()
  const headers = { authorization: `Bearer ${server.config.apiKey}` }
  const inTheMiddle = inTransaction(server.services, ({ db }) =>
    sql`select pg_sleep(60)`.execute(db),
  ).catch((error) => error)

  await cluster.stop("immediate")
  try {
    expect((await inTheMiddle).name).toBe("ConnectionError")
    for (const path of ["/healthz", "/api/sdk/datasets"]) {
      const response = await fetch(server.url + path, { headers })
      expect([response.status, response.headers.get("retry-after")]).toEqual([503, "2"])
    }
    const { code, stderr } = await bitfab(["serve", "--port", "0", "--database-url", url])
    expect(code).toBe(1)
    expect(stderr).toMatch(/Cannot open the database at postgres:\/\/postgres@.*ECONNREFUSED/)
  } finally {
    await cluster.start()
  }
  expect((await fetch(`${server.url}/healthz`)).status).toBe(200)
  await ingestTrace(server)
  expect((await list()).traces).toHaveLength(2)
})

test("transactions that deadlock both take effect, once", async () => {
  const { services } = await serverOn(await emptyDatabase())
  await sql`create table counts as select generate_series(0, 1) as id, 0 as n`.execute(services.db)
  const locked = [gate(), gate()]
  let attempts = 0
  const addToBoth = (first) =>
    inTransaction(services, async ({ db }) => {
      attempts++
      await sql`update counts set n = n + 1 where id = ${first}`.execute(db)
      locked[first].open()
      await locked[1 - first].opened
      await sql`update counts set n = n + 1 where id = ${1 - first}`.execute(db)
    })
  await Promise.all([addToBoth(0), addToBoth(1)])
  expect(attempts).toBeGreaterThan(2)
  expect((await sql`select n from counts`.execute(services.db)).rows).toEqual([{ n: 2 }, { n: 2 }])
})

test("a value that PostgreSQL quotes in an error stays out of the log", async () => {
  const { services } = await serverOn(await emptyDatabase())
  const error = await sql`select ${'a "private"\n    at value'}::integer`
    .execute(services.db)
    .catch((thrown) => thrown)
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true)
  logFailure("request failed", error)
  const [[line]] = write.mock.calls
  write.mockRestore()
  expect(JSON.parse(line)).toMatchObject({ code: "22P02", error: expect.stringMatching(/syntax/) })
  expect(line).not.toMatch(/private|value/)
})

test("a backup is a dump that pg_restore turns into a working database", async () => {
  const url = await emptyDatabase()
  const server = await serverOn(url)
  const { traceId } = await ingestTrace(server, { name: "Kept" })
  const file = join(folder.path, "bitfab.dump")
  const env = { BITFAB_DATABASE_URL: url }
  expect((await bitfab(["backup", file], { ...env, PATH: folder.path })).stderr).toContain(
    "pg_dump is not on PATH",
  )
  const { stdout } = await bitfab(["backup", file], { ...env, PATH: cluster.binDir })
  expect(stdout).not.toContain(password)

  const copy = await emptyDatabase()
  execFileSync(join(cluster.binDir, "pg_restore"), ["--dbname", copy, file])
  const restored = await open(copy)
  onTestFinished(() => restored.close())
  const { api } = accountAt(restored.url, server.config.apiKey)
  expect((await api.traces.search({ name: "Kept" })).traces).toMatchObject([{ id: traceId }])
})
