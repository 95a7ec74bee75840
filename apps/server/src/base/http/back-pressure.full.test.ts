import {
  buildTrace,
  envelope,
  INGEST_PATH,
  startPostgres,
  startTestServer,
} from "@bitfab/test-support"
import { sql } from "kysely"
import { expect, onTestFinished, test } from "vitest"
import { gate } from "../../../test/scoring"
import { inTransaction } from "../scope"

test("when the database falls behind, what does not fit gets a 429, and the rest is stored", async () => {
  const cluster = await startPostgres({ fsync: "off" })
  onTestFinished(() => cluster.remove())
  const server = await startTestServer({
    databaseUrl: cluster.url,
    env: { BITFAB_METRICS_TOKEN: "operator" },
  })
  onTestFinished(() => server.close())
  const headers = { authorization: `Bearer ${server.config.apiKey}` }
  const send = () => {
    const body = envelope(buildTrace({ output: "x".repeat(1_000_000) }).records)
    return fetch(server.url + INGEST_PATH, { method: "POST", headers, body })
  }

  const [locked, caughtUp] = [gate(), gate()]
  const blocking = inTransaction(server.services, async ({ db }) => {
    await sql`lock table spans`.execute(db)
    locked.open()
    await caughtUp.opened
  })
  await locked.opened
  const sending = Array.from({ length: 40 }, send)
  const first = await Promise.race(sending)
  const asOperator = { headers: { authorization: "Bearer operator" } }
  const metrics = await (await fetch(`${server.url}/metrics`, asOperator)).text()
  caughtUp.open()
  await blocking

  expect([first.status, first.headers.get("retry-after")]).toEqual([429, "1"])
  expect(Number(metrics.match(/^bitfab_request_bytes_in_flight (\d+)/m)[1])).toBeLessThan(14e6)
  const statuses = (await Promise.all(sending)).map(({ status }) => status)
  expect(new Set(statuses)).toEqual(new Set([200, 429]))
  const { traces } = await server.api.http.request("POST /traces/list", { limit: 50 })
  expect(traces).toHaveLength(statuses.filter((status) => status === 200).length)
  expect((await send()).status).toBe(200)
})
