import { randomUUID } from "node:crypto"
import { ingestTrace, ingestTraces, startTestServer } from "@bitfab/test-support"
import { afterAll, expect, test } from "vitest"

const server = await startTestServer()
afterAll(() => server.close())
const { api } = server

const experimentId = randomUUID()
const [refund, cancel, tokyo] = await ingestTraces(server, [
  {
    name: "Refund order 17",
    metadata: { Tier: "Gold", seats: 3, environment: "prod", nested: { a: 1 } },
    sessionId: "chat-1",
    output: { status: "refunded", cents: 1250 },
    children: [{ name: "lookup", output: "line one\nwarehouse Zürich" }],
  },
  {
    name: "Order refund: 100%_off",
    metadata: { tier: "golden" },
    seeded: true,
    output: `${"a".repeat(40)}!`,
    children: [{ name: "mail", error: "SMTP refused" }],
  },
  { key: "translate", name: "申请退款", input: ["東京の天気はどうですか", "Привет, МИР"] },
])
await ingestTrace(server, {
  name: "replay",
  replay: { experimentId, originalTraceId: refund.traceId },
})
await ingestTrace(await server.newAccount(), { name: "Refund order 17", output: "warehouse" })

const [REFUND, CANCEL, TOKYO] = ["Refund order 17", "Order refund: 100%_off", "申请退款"]
const names = ({ traces }) => traces.map(({ name }) => name)
const list = async (filters) => names(await api.http.request("POST /traces/list", filters))

test.each([
  [{ callerMetadata: { tier: "GOLD" } }, [REFUND]],
  [{ callerMetadata: { tier: "gold", seats: "3" } }, [REFUND]],
  [{ callerMetadata: { tier: "gold", seats: "4" } }, []],
  [{ name: "REFUND" }, [CANCEL, REFUND]],
  [{ name: "refund order" }, [REFUND]],
  [{ name: "refun" }, []],
  [{ name: "退款" }, [TOKYO]],
  [{ name: "refund", traceFunctionKey: "translate" }, []],
  [{ nameContains: "UND OR" }, [REFUND]],
  [{ nameContains: "0%_" }, [CANCEL]],
  [{ nameContains: "r%d" }, []],
  [{ experimentId }, ["replay"]],
])("a search for %j", async (params, expected) => {
  expect(names(await api.traces.search(params))).toEqual(expected)
})

test("a search row holds only strings in its metadata", async () => {
  const { traces } = await api.traces.search({ name: "17" })
  expect(traces[0].callerMetadata).toEqual({ Tier: "Gold", seats: "3", environment: "prod" })
})

test.each([
  {},
  { traceFunctionKey: "agent" },
  { callerMetadata: {} },
  { nameContains: "ab" },
  { name: "a", limit: 101 },
  { callerMetadata: Object.fromEntries([..."abcdefghijk"].map((key) => [key, key])) },
])("a search for %j is refused", async (params) => {
  await expect(api.traces.search(params)).rejects.toMatchObject({ status: 400 })
})

test.each([
  [{}, [TOKYO, CANCEL, REFUND]],
  [{ traceFunctionKey: "agent", includeReplays: true }, ["replay", CANCEL, REFUND]],
  [{ searchQuery: "warehouse ZÜRICH 1250" }, [REFUND]],
  [{ searchQuery: "warehouse smtp" }, []],
  [{ searchQuery: "smtp" }, [CANCEL]],
  [{ searchQuery: "\"smtp* & (refused:'" }, [CANCEL]],
  [{ searchQuery: "smtp OR warehouse" }, []],
  [{ searchQuery: "天気" }, [TOKYO]],
  [{ searchQuery: "気天" }, []],
  [{ searchQuery: "мир" }, [TOKYO]],
  [{ traceFilterRegex: '"cents":1\\d{3}' }, [REFUND]],
  [{ traceFilterRegex: "^(a+)+$" }, []],
  [{ environment: "prod" }, [REFUND]],
  [{ sessionId: "chat-1" }, [REFUND]],
  [{ errorsOnly: true }, [CANCEL]],
  [{ hasDbSnapshot: false }, [CANCEL]],
  [{ status: "pending" }, []],
  [{ createdBefore: "2020-01-01" }, []],
  [{ createdAfter: "1900-01-01", traceIds: [tokyo.traceId] }, [TOKYO]],
  [{ createdAfter: "9999-01-01" }, []],
  [{ originalTraceId: refund.traceId }, ["replay"]],
])("the list for %j", async (filters, expected) => {
  expect(await list(filters)).toEqual(expected)
})

test("a pattern that is not RE2 is refused", async () => {
  await expect(list({ traceFilterRegex: "(a)\\1" })).rejects.toThrow("RE2 syntax")
})

test("the list filters by dataset and by verdict", async () => {
  const { dataset } = await api.datasets.save({ traceFunctionKey: "agent", name: "cases" })
  await api.datasets.addTraces(dataset.id, [cancel.traceId])
  expect(await list({ datasetId: dataset.id })).toEqual([CANCEL])
  const { trace } = await api.http.request("GET /traces/:traceId", { traceId: cancel.traceId })
  expect(trace.datasets).toEqual([{ id: dataset.id, name: "cases" }])

  const target = async ({ traceId }) => {
    const assertions = [{ assertion: "It is polite." }]
    const [{ id }] = await api.traces.saveAssertions({ traceId, assertions })
    await api.traces.reviewAssertions({ traceId, assertionIds: [id], approvalState: "approved" })
    return { traceId, assertionId: id, annotation: "Read it." }
  }
  await api.verdicts.saveHuman({ ...(await target(refund)), verdict: "pass" })
  await api.verdicts.save({ ...(await target(cancel)), verdict: "fail" })
  expect(await list({ verdictResult: true })).toEqual([REFUND])
  expect(await list({ verdictResult: false })).toEqual([CANCEL])
  expect(await list({ verdictSource: "agent" })).toEqual([CANCEL])
  expect(await list({ validated: true })).toEqual([REFUND])
  expect(await list({ validated: false })).toEqual([TOKYO, CANCEL])
})

test("functions are listed with their originals counted", async () => {
  const { functions } = await api.http.request("GET /traceFunctions", {})
  expect(functions).toMatchObject([
    { key: "agent", traceCount: 2 },
    { key: "translate", traceCount: 1 },
  ])
})

test("a patch is searchable at once", async () => {
  const account = await server.newAccount()
  const { traceId } = await ingestTrace(account, { name: "before" })
  expect(names(await account.api.traces.search({ name: "before" }))).toEqual(["before"])
  await account.api.http.request("PATCH /traces/:traceId", { traceId, setName: "after" })
  expect(names(await account.api.traces.search({ name: "before" }))).toEqual([])
  expect(names(await account.api.traces.search({ name: "after" }))).toEqual(["after"])
})

test.each([
  ["no filter", {}, {}],
  ["keywords", { searchQuery: "case" }, {}],
  ["a pattern", { traceFilterRegex: "^ok$" }, {}],
  [
    "keywords, among imports of one instant",
    { searchQuery: "case" },
    { ingestion_type: "imported", started_at: "2026-01-01T00:00:00Z" },
  ],
])("pages cover every match once with %s", async (_name, filters, raw) => {
  const account = await server.newAccount()
  const all = Array.from({ length: 25 }, (_, index) => `case ${index}`)
  await ingestTraces(
    account,
    all.map((name) => ({ name, output: "ok", raw })),
  )
  const seen = []
  let cursor = null
  do {
    const page = await account.api.http.request("POST /traces/list", {
      ...filters,
      cursor,
      limit: 7,
    })
    seen.push(...names(page))
    cursor = page.nextCursor
  } while (cursor)
  if (raw.started_at) expect(seen.sort()).toEqual(all.sort())
  else expect(seen).toEqual(all.reverse())
})
