import { randomUUID } from "node:crypto"
import { BitfabApi } from "@bitfab/api"
import { contract } from "@bitfab/api/contract"
import {
  sampleInput,
  startFakeJudge,
  startTestServer,
  storeEveryKindOfRecord,
} from "@bitfab/test-support"
import { afterAll, describe, expect, test } from "vitest"
import { createApp } from "./app"

const SECRET = "othersecret"
const judge = await startFakeJudge()
const server = await startTestServer({ env: judge.env })
const { db } = server.services
afterAll(() => Promise.all([server.close(), judge.close()]))

async function filledAccount(marker, traceId) {
  const account = await server.newAccount()
  return { ...account, ids: await storeEveryKindOfRecord(account, marker, traceId) }
}

// Clients choose trace ids, so one organization holds the very id that the caller's trace has.
const sharedTraceId = randomUUID()
const stranger = await filledAccount(SECRET)
const twin = await filledAccount(SECRET, sharedTraceId)
const reader = await filledAccount("own", sharedTraceId)

// A search waits for the index, which would otherwise change these rows in the background.
for (const { api } of [stranger, twin]) {
  await api.http.request("POST /traces/list", { searchQuery: SECRET })
}

const tables = (await db.introspection.getTables()).filter(({ columns }) =>
  columns.some(({ name }) => name === "organizationId"),
)

async function othersRows() {
  await expect
    .poll(() => db.selectFrom("jobs").select("id").execute(), { interval: 10 })
    .toEqual([])
  const owners = [stranger.organizationId, twin.organizationId]
  const rows = {}
  for (const { name } of tables) {
    const found = await db
      .selectFrom(name)
      .selectAll()
      .where("organizationId", "in", owners)
      .execute()
    rows[name] = found.map((row) => JSON.stringify(row)).sort()
  }
  return rows
}

function answerOf(api, route, input) {
  return api.http.request(route, input).then(
    (body) => ({ status: 200, body }),
    ({ status, message }) => ({ status, body: message }),
  )
}

describe.each(Object.keys(contract))("%s", (route) => {
  test("refuses a missing key and a wrong one", async () => {
    const input = sampleInput(route, stranger.ids)
    for (const config of [{ cookieAuth: true }, { apiKey: "bf_wrong" }]) {
      const api = new BitfabApi({ serviceUrl: server.url, ...config })
      expect((await answerOf(api, route, input)).status).toBe(401)
    }
  })

  test("neither reads nor changes another organization's records", async () => {
    const { api, ids } = route.startsWith("GET")
      ? reader
      : await filledAccount("own", sharedTraceId)
    const before = await othersRows()
    const own = sampleInput(route, ids)
    const oneForeignId = [
      ...Object.entries(stranger.ids),
      ["baselineExperimentId", stranger.ids.experimentId],
    ].map(([name, id]) => sampleInput(route, { ...ids, [name]: id }))
    const foreign = new Set(
      [sampleInput(route, stranger.ids), ...oneForeignId].map((input) => JSON.stringify(input)),
    )
    foreign.delete(JSON.stringify(own))

    for (const input of foreign) {
      const { status, body } = await answerOf(api, route, JSON.parse(input))
      expect([200, 400, 404], input).toContain(status)
      expect(JSON.stringify(body), input).not.toContain(SECRET)
    }
    if (route.includes("/:")) {
      const { status, body } = await answerOf(api, route, sampleInput(route, stranger.ids))
      expect(status === 404 || body.span === null, JSON.stringify(body)).toBe(true)
    }

    // With the caller's own ids the same input works, so the refusals above were about the ids.
    const { status, body } = await answerOf(api, route, own)
    if (status === 200) contract[route].output.parse(body)
    else expect(body).toMatch(/already completed|Seed a fresh run|not started against a base/)
    expect(JSON.stringify(body)).not.toContain(SECRET)
    expect(await othersRows()).toEqual(before)
  })
})

test("outside the contract, only health, signing in and the web app answer without a key", async () => {
  const open = new Set()
  for (const { method, path } of createApp(server.services).routes) {
    if (path.includes("*")) continue
    const url = server.url + path.replace(/:\w+/g, randomUUID())
    const { status } = await fetch(url, { method: method === "ALL" ? "POST" : method })
    if (status !== 401) open.add(`${method} ${path}`)
  }
  expect([...open].sort()).toEqual([
    "DELETE /api/session",
    "GET /",
    "GET /healthz",
    "POST /api/session",
  ])
})
