import { randomUUID } from "node:crypto"
import { buildTrace, ingestTrace, sendRecords } from "@bitfab/test-support"
import { expect, test } from "vitest"
import { serveFreshAccounts } from "../../../test/fresh-account"
import { otlpRequest, otlpTraceId, tablesHolding } from "../../../test/interchange"
import { approved } from "../../../test/scoring"
import { up as eraseDeletedMisses } from "../../base/db/migrations/008-erase-deleted-misses"

const { server, account } = await serveFreshAccounts()
const request = (...args) => account.api.http.request(...args)

/** An experiment on a customer's trace and on another, and what their replays would send. */
async function startReplays({ misses = false } = {}) {
  const address = `${randomUUID()}@example.com`
  const original = await ingestTrace(account, { input: [address] })
  const other = await ingestTrace(account)
  await approved(account, original.traceId, { assertion: "Works", check: { kind: "noError" } })
  const { experimentId } = await request("POST /replay/start", {
    traceFunctionKey: "agent",
    traceIds: [original.traceId, other.traceId],
    judgeAssertions: true,
    graderNames: ["inCode"],
  })
  const replayOf = ({ traceId, rootSpanId }, text) => {
    const miss = { name: "email", input: [text], message: `No recording for ${text}` }
    const grade = { verdict: "pass", reason: `It wrote to ${text}` }
    const outcome = {
      error: misses ? miss.message : null,
      errorKind: misses ? "miss" : null,
      durationMs: 1,
      fidelity: { mocked: 0, live: 0, misses: misses ? [miss] : [], unused: [miss], masked: [] },
      graderResults: [{ name: "inCode", original: grade, replay: grade }],
    }
    const replay = buildTrace({
      input: [text],
      sessionId: text,
      children: [{ name: "email", input: [text] }],
      replay: { experimentId, originalTraceId: traceId, outcome },
    })
    const spans = replay.records.slice(0, -1)
    for (const { payload } of spans) payload.rawSpan.input_source_span_id = rootSpanId
    return { ...replay, spans, outcome }
  }
  return {
    address,
    experimentId,
    originalTraceId: original.traceId,
    replay: replayOf(original, address),
    otherReplay: replayOf(other, "someone else"),
  }
}

test("the address that a replay missed on goes with the original", async () => {
  const { address, experimentId, originalTraceId, replay } = await startReplays({ misses: true })
  await sendRecords(account, replay.records)
  const results = async () =>
    JSON.stringify(await request("GET /experiments/:experimentId/traces", { experimentId }))
  expect(await results()).toContain(address)
  await account.api.traces.delete([originalTraceId])
  expect(await results()).not.toContain(address)
  expect(await tablesHolding(server, address)).toEqual([])
})

test.each([
  ["before any of it has arrived", 0],
  ["after its first span", 1],
  ["before its closing record", 2],
])("a replay whose original is deleted %s is not stored", async (_when, sentBefore) => {
  const { address, experimentId, originalTraceId, replay, otherReplay } = await startReplays()
  for (const { records } of [replay, otherReplay]) {
    await sendRecords(account, records.slice(0, sentBefore))
  }
  await account.api.traces.delete([originalTraceId])
  // The run may be killed at any of these points, so nothing can wait for its closing record.
  expect(await tablesHolding(server, address)).toEqual([])
  for (let at = sentBefore; at < replay.records.length; at++) {
    await sendRecords(account, [replay.records[at], otherReplay.records[at]])
    expect(await tablesHolding(server, address)).toEqual([])
  }

  expect(await request("GET /traces/:traceId", { traceId: otherReplay.traceId })).toMatchObject({
    trace: { status: "completed", spanCount: 2 },
  })
  expect(await request("POST /replay/complete", { experimentId })).toMatchObject({
    status: "completed",
  })
  await request("GET /experiments/:experimentId/gate", { experimentId })
})

test.each(["before", "after"])(
  "an outcome that is posted with no trace, %s the deletion, keeps no text",
  async (when) => {
    const { address, experimentId, originalTraceId, replay } = await startReplays()
    const outcomes = [
      { originalTraceId, attempt: 0, traceId: replay.traceId, outcome: replay.outcome },
    ]
    if (when === "after") await account.api.traces.delete([originalTraceId])
    expect(await request("POST /replay/outcomes", { experimentId, outcomes })).toEqual({
      stored: 1,
    })
    if (when === "before") await account.api.traces.delete([originalTraceId])
    expect(await tablesHolding(server, address)).toEqual([])
  },
)

test("a function that was named after an imported span goes with its last trace", async () => {
  const name = `GET /users/${randomUUID()}`
  const body = JSON.stringify(otlpRequest([1, 2].map((trace) => ({ trace, id: 1, name }))))
  await account.api.http.send("/api/sdk/import", { method: "POST", body })
  await account.api.traces.delete([otlpTraceId(1)])
  expect(await tablesHolding(server, name)).toContain("traceFunctions")
  await account.api.traces.delete([otlpTraceId(2)])
  expect(await tablesHolding(server, name)).toEqual([])
})

test("upgrading erases the misses that earlier deletions left, and no others", async () => {
  const { db } = server.services
  const [deleted, kept] = [
    await startReplays({ misses: true }),
    await startReplays({ misses: true }),
  ]
  for (const { replay } of [deleted, kept]) await sendRecords(account, replay.records)
  await db
    .updateTable("experimentItems")
    .set({ error: null, fidelity: null })
    .where("experimentId", "=", deleted.experimentId)
    .execute()
  await eraseDeletedMisses(db)
  const counts = JSON.stringify(
    await db.selectFrom("experimentItems").select("fidelityCounts").execute(),
  )
  expect(counts).not.toContain(deleted.address)
  expect(counts).toContain(kept.address)
})

test("a replay that is itself deleted while it runs ends as a dropped trace with no text", async () => {
  const { experimentId, otherReplay } = await startReplays({ misses: true })
  await sendRecords(account, otherReplay.spans.slice(0, 1))
  await account.api.traces.delete([otherReplay.traceId])
  await sendRecords(account, otherReplay.records)
  expect(await request("GET /traces/:traceId", { traceId: otherReplay.traceId })).toMatchObject({
    trace: { status: "dropped", spanCount: 0, sessionId: null },
  })
  const items = await server.services.db
    .selectFrom("experimentItems")
    .selectAll()
    .where("experimentId", "=", experimentId)
    .execute()
  expect(items).toMatchObject([{ traceId: otherReplay.traceId }])
  expect(JSON.stringify(items)).not.toContain("someone else")
})
