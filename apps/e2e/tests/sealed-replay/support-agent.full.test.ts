import { pathToFileURL } from "node:url"
import { queryPostgres, runNode, startTestServer, type TestServer } from "@bitfab/test-support"
import { afterAll, beforeAll, expect, test } from "vitest"
import { here, lineOf, runReplay } from "./command"
import { startWorld } from "./world"

const TIMEOUT_MS = 600_000

let server: TestServer
let world: Awaited<ReturnType<typeof startWorld>>
beforeAll(async () => {
  ;[server, world] = await Promise.all([startTestServer(), startWorld()])
})
afterAll(() => Promise.all([server.close(), world.close()]))

/** Serves a ticket for each wish, `daysAgo` days ago. An order was 10 days old then, or 35. */
async function record(wishes: string[], { daysAgo = 0, marked = false }) {
  const account = await server.newAccount()
  const env = { ...world.env, MARKED: marked ? "1" : "" }
  const tickets = wishes.map((text, number) => ({
    wish: text.replace("late ", ""),
    orderId: `${number}-${daysAgo + (text.startsWith("late") ? 35 : 10)}`,
    customerId: `c${number % 4}`,
  }))
  const ship = "insert into shipments select id, 'in transit' from unnest($1::text[]) as id"
  await queryPostgres(world.database.url, ship, [tickets.map(({ orderId }) => orderId)])
  const preload = `--import=${pathToFileURL(here("days-ago.mjs"))}`
  const served = await runNode([preload, here("app/serve.ts"), JSON.stringify(tickets)], {
    env: { ...account.env, ...env, DAYS_AGO: `${daysAgo}` },
  })
  expect(served).toMatchObject({ code: 0, stderr: "" })
  await queryPostgres(world.database.url, "update shipments set status = 'delivered'")
  return (flags: string[] = [], more = {}) =>
    runReplay(account, ["app/registry.ts", "support", ...flags], { ...env, ...more })
}

const hostOf = ({ url }) => new URL(url).host

test(
  "with no call marked, a replay writes nothing and names each call to mark",
  async () => {
    const untouched = await world.writes()
    const replay = await record(["refund", "cancel", "escalate", "track"], {})
    const before = await world.writes()
    expect(before).toEqual({ rows: untouched.rows + 2, posts: untouched.posts + 2 })

    const { items, summary } = await replay()
    expect(await world.writes()).toEqual(before)
    expect(items.map(({ errorKind }) => errorKind)).toEqual(Array(4).fill("miss"))
    expect(summary).not.toContain("MockMissError")
    for (const call of [
      `POST ${hostOf(world.shop)} at ${lineOf("app/shop-api.ts", "/refunds")}`,
      `POST ${hostOf(world.helpdesk)} at ${lineOf("app/shop-api.ts", "/tickets")}`,
      `${hostOf(world.database)} at ${lineOf("app/database.ts", "insert into changes")}`,
      `${hostOf(world.database)} at ${lineOf("app/database.ts", "from shipments")}`,
      "wrapFetch",
      'mockOnReplay: "read" or "write"',
    ]) {
      expect(summary).toContain(call)
    }
    for (const { fidelity } of items) {
      expect(fidelity.unrecorded).toContainEqual(
        expect.objectContaining({ name: `GET ${hostOf(world.shop)}` }),
      )
    }
  },
  TIMEOUT_MS,
)

const WISHES = ["refund", "late refund", "cancel", "escalate", "track"]

test.each([0, 40])(
  "with its calls marked, unchanged code replays equal %i days later, ten items at once",
  async (daysAgo) => {
    const replay = await record([...WISHES, ...WISHES], { daysAgo, marked: true })
    const before = await world.writes()

    const { code, items } = await replay(["--limit", "10", "--max-concurrency", "10"])
    expect(await world.writes()).toEqual(before)
    expect(items.map(({ error }) => error)).toEqual(Array(10).fill(null))
    for (const { result, originalOutput, fidelity } of items) {
      expect(result).toEqual(originalOutput)
      expect(fidelity).toMatchObject({ misses: [], unused: [], newActions: [] })
    }
    const texts = items.map(({ result }) => result.text)
    const endings = ["refunded", "too old", "cancelled", "ticket", "in transit"]
    expect(endings.map((end) => texts.filter((text) => text.includes(end)).length)).toEqual(
      Array(5).fill(2),
    )
    expect(code).toBe(0)
  },
  TIMEOUT_MS,
)

test(
  "40 days later a dated prompt still finds its recording, and only the live clock refuses the refund",
  async () => {
    const replay = await record(["refund"], { daysAgo: 40, marked: true })
    const modelCalls = world.model.requestCount()
    const [mocked] = (await replay([], { MOCK_MODELS: "1" })).items
    expect(mocked).toMatchObject({ result: mocked.originalOutput, fidelity: { level: "exact" } })
    expect(world.model.requestCount()).toBe(modelCalls)

    const [live] = (await replay(["--clock", "live"])).items
    expect(live.originalOutput.text).toContain("refunded")
    expect(live.result.text).toContain("too old")
  },
  TIMEOUT_MS,
)
