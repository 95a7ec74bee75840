import { once } from "node:events"
import { existsSync } from "node:fs"
import { type AddressInfo, createServer } from "node:net"
import { join } from "node:path"
import {
  ingestTraces,
  startEndpoint,
  startRedis,
  startTestServer,
  temporaryFolder,
} from "@bitfab/test-support"
import { createClient } from "redis"
import { expect, onTestFinished, test } from "vitest"
import { lineOf, runReplay } from "./command"

const REGISTRY = "clients-registry.ts"

async function startMailServer() {
  let connections = 0
  const server = createServer((socket) => {
    connections++
    socket.destroy()
  })
  await once(server.listen(0, "127.0.0.1"), "listening")
  const url = `smtp://127.0.0.1:${(server.address() as AddressInfo).port}`
  return { url, connections: () => connections, close: () => void server.close() }
}

test.each([
  ["a process for each item", []],
  ["one process", ["--no-isolate"]],
])(
  "with %s, a write by a common client is blocked and fails only its item, even when caught",
  async (_, flags) => {
    const services = await Promise.all([
      startTestServer(),
      startEndpoint(() => ({})),
      startRedis(),
      startMailServer(),
    ])
    for (const { close } of services) onTestFinished(close)
    const [server, shop, redis, smtp] = services
    const folder = temporaryFolder()
    onTestFinished(folder.remove)
    const file = join(folder.path, "made")

    const hostOf = ({ url }) => new URL(url).host
    const cases = [
      ["axios", "caught", `POST ${hostOf(shop)}`],
      ["axios", "ignored", `POST ${hostOf(shop)}`],
      ["redis", "caught", hostOf(redis)],
      ["ioredis", "caught", hostOf(redis)],
      ["nodemailer", "caught", hostOf(smtp)],
      ["exec", "caught", "touch"],
      ["execFileSync", "caught", "touch"],
    ]
    const inputs = [...cases.map((each) => each.slice(0, 2)), ["none"]]
    await ingestTraces(
      server,
      inputs.map((input) => ({ key: "write", input, output: "done" })),
    )

    const env = { SHOP_URL: shop.url, REDIS_URL: redis.url, SMTP_URL: smtp.url, FILE: file }
    const { items } = await runReplay(server, [REGISTRY, "write", "--limit", "8", ...flags], env)

    const reader = await createClient({ url: redis.url }).connect()
    const keys = await reader.keys("*").finally(() => reader.destroy())
    const reached = [shop.requestCount(), keys, smtp.connections(), existsSync(file)]
    expect(reached).toEqual([0, [], 0, false])
    const itemFor = (...input) => items.find((item) => `${item.input}` === `${input}`)
    for (const [client, failure, name] of cases) {
      const { errorKind, fidelity } = itemFor(client, failure)
      expect
        .soft([errorKind, fidelity?.misses[0]?.message], `${client}, ${failure}`)
        .toEqual([
          "miss",
          expect.stringContaining(
            `${name} at ${lineOf(REGISTRY, `  ${client}: async`)} was blocked`,
          ),
        ])
    }
    expect(itemFor("none")).toMatchObject({ error: null, result: "done" })
  },
  600_000,
)
