import { once } from "node:events"
import { createRequire } from "node:module"
import {
  type PostgresCluster,
  queryPostgres,
  startPostgres,
  startRedis,
} from "@bitfab/test-support"
import { Redis } from "ioredis"
import pg from "pg"
import { createClient } from "redis"
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest"
import { connectionsSettled } from "../../src/network"
import { BLOCKED, beneath, guard, here, newItem } from "./guarded"

describe("pg", () => {
  let cluster: PostgresCluster
  beforeAll(async () => {
    cluster = await startPostgres()
    await queryPostgres(cluster.url, "create table refunds (by text)")
  })
  afterAll(() => cluster.remove())

  const INSERT = "insert into refunds values ($1)"
  const takeRefunds = async () =>
    (await queryPostgres(cluster.url, "delete from refunds returning by")).map(({ by }) => by)
  function newPool(options: pg.PoolConfig = {}) {
    const pool = new pg.Pool({ connectionString: cluster.url, ...options })
    onTestFinished(() => pool.end())
    return pool
  }

  test.each(["used", "new"])(
    "a %s pool writes nothing, names the line, and serves others",
    async (age) => {
      const pool = newPool()
      if (age === "used") await pool.query("select 1")
      const item = newItem()
      guard()
      const [query, at] = item.run(() => [pool.query(INSERT, ["item"]), here()] as const)
      await expect(query).rejects.toThrow(BLOCKED)
      expect(item.blocked).toMatchObject([
        { kind: "socket", host: `127.0.0.1:${cluster.port}`, at },
      ])
      await pool.query(INSERT, ["other"])
      await newItem({ allow: ["127.0.0.1"] }).run(() => pool.query(INSERT, ["allowed"]))
      expect(await takeRefunds()).toEqual(["other", "allowed"])
    },
  )

  test("a full pool judges each query as the code that made it", async () => {
    const pool = newPool({ max: 1 })
    const item = newItem()
    guard()
    const results = await Promise.allSettled([
      item.run(() => pool.query(INSERT, ["first read"]), "all"),
      item.run(() => pool.query(INSERT, ["item"])),
      pool.query(INSERT, ["other"]),
      item.run(() => pool.query(INSERT, ["item"])),
      item.run(() => pool.query(INSERT, ["second read"]), "all"),
    ])
    expect(results.map(({ status }) => status === "fulfilled")).toEqual([
      true,
      false,
      true,
      false,
      true,
    ])
    expect(await takeRefunds()).toEqual(["first read", "other", "second read"])
  })

  test("a shared client refuses every form of query, and stays connected", async () => {
    const client = new pg.Client(cluster.url)
    await client.connect()
    onTestFinished(() => client.end())
    const item = newItem()
    guard(() => item.rules)
    const read = beneath("all", () => client.query("select $1::int / 0", [1]))
    await expect(
      client.query(INSERT, ["item"]).finally(() => read.catch(() => {})),
    ).rejects.toThrow(BLOCKED)
    await expect(read).rejects.toThrow("division by zero")
    const error = await new Promise((resolve) => client.query(INSERT, ["item"], resolve))
    expect(String(error)).toMatch(BLOCKED)
    await expect(once(client.query(new pg.Query(INSERT, ["item"])), "end")).rejects.toThrow(BLOCKED)
    await beneath("all", () => client.query(INSERT, ["read"]))
    expect(await beneath("all", takeRefunds)).toEqual(["read"])
    expect(item.blocked).toHaveLength(3)
  })

  test("a pool's handshake at import and its goodbye when idle fail no item", async () => {
    const item = newItem()
    let started = false
    guard(() => (started ? item.rules : undefined))
    const pool = newPool({ idleTimeoutMillis: 500 })
    const removed = once(pool, "remove")
    const warmedUp = pool.query("select 1")
    await connectionsSettled()
    started = true
    await Promise.all([warmedUp, removed])
    expect(item.blocked).toEqual([])
  })

  test("a copy that is loaded under the guard is guarded", async () => {
    guard()
    const require = createRequire(import.meta.url)
    const file = require.resolve("pg/lib/client.js")
    const first = require.cache[file]
    delete require.cache[file]
    const client: pg.Client = new (require(file))(cluster.url)
    require.cache[file] = first
    await client.connect()
    await expect(newItem().run(() => client.query(INSERT, ["item"]))).rejects.toThrow(BLOCKED)
    expect((await client.query("select 1")).rowCount).toBe(1)
    await client.end()
  })
})

describe("Redis", () => {
  let port: number
  beforeAll(async () => {
    const server = await startRedis()
    port = server.port
    return server.close
  })

  function newIoredis() {
    const client = new Redis(port, "127.0.0.1").on("error", () => {})
    onTestFinished(() => client.disconnect())
    return client
  }

  test("node-redis sends no blocked command, even in a batch with others", async () => {
    const client = await createClient({ url: `redis://127.0.0.1:${port}` }).connect()
    onTestFinished(() => client.destroy())
    const item = newItem()
    guard()
    const other = client.rPush("node-redis", "other")
    const [blocked, at] = item.run(() => [client.rPush("node-redis", "item"), here()] as const)
    await expect(blocked).rejects.toThrow(BLOCKED)
    await other
    const batch = () => client.multi().rPush("node-redis", "item")
    await expect(item.run(() => batch().exec())).rejects.toThrow(BLOCKED)
    await expect(item.run(() => batch().execAsPipeline())).rejects.toThrow(BLOCKED)
    expect(await item.run(() => client.lRange("node-redis", 0, -1), "all")).toEqual(["other"])
    expect(item.blocked[0]).toMatchObject({ host: `127.0.0.1:${port}`, at })
  })

  test("node-redis fails to connect, and does not try for ever", async () => {
    const item = newItem()
    guard()
    const connect = () => createClient({ url: `redis://127.0.0.1:${port}` }).connect()
    await expect(item.run(connect)).rejects.toThrow(BLOCKED)
    expect(item.blocked).toHaveLength(1)
    await item.run(async () => (await connect()).close(), "all")
  })

  test("ioredis sends no blocked command, and keeps its connection", async () => {
    const client = newIoredis()
    const id = await client.client("ID")
    const item = newItem()
    guard()
    await expect(item.run(() => client.rpush("ioredis", "item"))).rejects.toThrow(BLOCKED)
    await expect(item.run(() => client.multi().rpush("ioredis", "item").exec())).rejects.toThrow(
      BLOCKED,
    )
    await client.rpush("ioredis", "other")
    expect(await item.run(() => client.lrange("ioredis", 0, -1), "all")).toEqual(["other"])
    expect(await client.client("ID")).toBe(id)
  })

  test("ioredis does not send a blocked command once it can connect after all", async () => {
    const item = newItem()
    const release = guard()
    const client = item.run(newIoredis)
    await expect(item.run(() => client.set("late", "item"))).rejects.toThrow(BLOCKED)
    await once(client, "error")
    release()
    expect(await client.get("late")).toBeNull()
    expect(await newItem().run(() => newIoredis().get("late"), "all")).toBeNull()
  })
})
