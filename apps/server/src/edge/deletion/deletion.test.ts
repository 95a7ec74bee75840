import { createTracer, getCurrentTrace } from "@bitfab/core"
import { ingestTrace, startTestServer, storeEveryKindOfRecord } from "@bitfab/test-support"
import { expect, test, vi } from "vitest"
import { serveFreshAccounts, serveFreshJudge } from "../../../test/fresh-account"
import { exportText, tablesHolding } from "../../../test/interchange"
import { expireTraces } from "./retention"

const judge = await serveFreshJudge()
const { server, account } = await serveFreshAccounts({ env: judge.env })

/** What people wrote about a function or a run, rather than about one trace. */
const NOT_OF_A_TRACE = [
  ...["apiKeys", "categories", "datasets", "experimentCodeChanges", "experimentMetadata"],
  ...["experiments", "graderWordings", "graders", "members", "storedFunctionVersions"],
]

async function traceIds() {
  return (await exportText(account)).match(/(?<="traces","row":{"id":")[^"]+/g) ?? []
}

test("leaves a trace's text in no table, and its experiment readable", async () => {
  const { traceId, experimentId } = await storeEveryKindOfRecord(account, "zebrafinch")
  const { http } = account.api
  const search = () => http.request("POST /traces/list", { searchQuery: "zebrafinch" })
  expect(JSON.stringify(await search())).toContain(traceId)
  expect(await tablesHolding(server, "zebrafinch")).toEqual(
    expect.arrayContaining(["traceSearch", "verdicts", "scenarios", "experimentItems"]),
  )

  expect(await account.api.traces.delete([traceId])).toEqual({
    deletedTraces: 2,
    deletedReplays: 1,
    missingTraceIds: [],
  })
  expect((await tablesHolding(server, "zebrafinch")).sort()).toEqual(NOT_OF_A_TRACE)
  expect((await tablesHolding(server, traceId)).sort()).toEqual([
    "experimentAssertions",
    "experimentItems",
    "experimentResults",
    "experimentSelections",
  ])
  const answers = [
    await search(),
    await http.request("GET /experiments/:experimentId/traces", { experimentId }),
    await http.request("GET /assertions", { approvalStates: ["approved", "pending"] }),
  ]
  expect(JSON.stringify(answers)).not.toContain("zebrafinch")
  await http.request("GET /experiments/:experimentId/overview", { experimentId })
  await http.request("GET /experiments/:experimentId/gate", { experimentId })
  expect((await account.api.traces.delete([traceId])).missingTraceIds).toEqual([traceId])
})

test("deletes a session in the caller's organization only", async () => {
  const other = await server.newAccount()
  const { traceId } = await ingestTrace(account, { sessionId: "chat-1" })
  await ingestTrace(account, { sessionId: "chat-1" })
  const kept = await ingestTrace(account, { sessionId: "chat-2" })
  await ingestTrace(other, { id: traceId, sessionId: "chat-1" })
  const untouched = await exportText(other)
  expect(await account.api.traces.deleteSession("chat-1")).toMatchObject({ deletedTraces: 2 })
  expect(await traceIds()).toEqual([kept.traceId])
  expect(await exportText(other)).toBe(untouched)
})

test.each(["before", "after"])(
  "deletes a run that is still going, which named its session %s its first call",
  async (when) => {
    const tracer = createTracer(account.config)
    const step = tracer.withSpan("support", { name: "step" }, () => "wagtail")
    await tracer.withSpan("support", async () => {
      if (when === "before") getCurrentTrace().setSessionId("chat-1")
      step()
      if (when === "after") getCurrentTrace().setSessionId("chat-1")
      await tracer.flush()
      expect(await account.api.traces.list({ sessionId: "chat-1" })).toMatchObject({
        traces: [{ status: "pending" }],
      })
      expect(await account.api.traces.deleteSession("chat-1")).toMatchObject({ deletedTraces: 1 })
      return step()
    })()
    expect(await tracer.flush()).toBe(true)
    expect(await traceIds()).toEqual([])
    expect(await tablesHolding(server, "wagtail")).toEqual([])
  },
)

test("refuses a request that names nothing", async () => {
  const request = account.api.http.request("POST /traces/delete", {})
  await expect(request).rejects.toThrow("either traceIds or sessionId")
})

test("retention is off by default, and spares what people have put work into", async () => {
  const { traceId, replayTraceId } = await storeEveryKindOfRecord(account, "kept")
  const asserted = await ingestTrace(account)
  await account.api.traces.saveAssertions({
    traceId: asserted.traceId,
    assertions: [{ assertion: "Does not throw", check: { kind: "noError" } }],
  })
  for (let count = 0; count < 60; count++) await ingestTrace(account)
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 31 * 86_400_000 })
  try {
    const recent = await ingestTrace(account)
    await expireTraces(server.services)
    expect(await traceIds()).toHaveLength(64)
    await expireTraces({ ...server.services, env: { BITFAB_RETENTION_DAYS: "30" } })
    expect(await traceIds()).toEqual(
      [traceId, replayTraceId, asserted.traceId, recent.traceId].sort(),
    )
  } finally {
    vi.useRealTimers()
  }
})

test.each(["0", "-1", "30d"])("a retention period of %s stops the start", async (days) => {
  const start = startTestServer({ env: { BITFAB_RETENTION_DAYS: days } })
  await expect(start).rejects.toThrow("BITFAB_RETENTION_DAYS must be")
})
