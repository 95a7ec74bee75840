import { randomUUID } from "node:crypto"
import { ingestTrace, sendRecords, startTestServer } from "@bitfab/test-support"
import { afterAll, expect, test } from "vitest"
import { approved, replayOf, settledVerdicts, startExperiment } from "../../../test/scoring"
import { agentRun, asReplayOf, prose, SharingSender } from "../../../test/shared-form"
import { textWindow } from "../../base/lib/text-window"

const server = await startTestServer()
afterAll(() => server.close())

async function diffOf(originals, replays) {
  const original = await ingestTrace(server, { children: originals })
  const { traceId } = await replayOf(server, original.traceId, { children: replays })
  return (await server.api.http.request("GET /traces/:traceId/diff", { traceId })).calls.slice(1)
}

const outline = (calls) =>
  calls.map(({ change, original, replay }) => `${change} ${(replay ?? original).name}`)

test("a call is paired with the recording that answered it, even beside an equal one", async () => {
  const [first, second] = [randomUUID(), randomUUID()]
  const poll = { name: "poll", input: ["A1"] }
  const calls = await diffOf(
    [
      { ...poll, id: first },
      { ...poll, id: second },
    ],
    [{ ...poll, mocked: true, data: { original_span_id: second } }],
  )
  expect(calls.map(({ change, original }) => [change, original.id])).toEqual([
    ["dropped", first],
    ["same", second],
  ])
})

test("without a link, equal arguments pair first, and then names", async () => {
  const lookUp = (order) => ({ name: "lookUp", input: [order] })
  const calls = await diffOf(
    [lookUp("A"), lookUp("B"), { name: "refund" }],
    [lookUp("B"), lookUp("C"), { name: "notify" }],
  )
  expect(outline(calls)).toEqual([
    "same lookUp",
    "changed lookUp",
    "added notify",
    "dropped refund",
  ])
  expect(calls[1].fields).toMatchObject([
    { field: "input", differsAt: 2, original: { text: '["A"]' }, replay: { text: '["C"]' } },
  ])
})

test("what ran inside a mocked call is not dropped, and pairs with no live call", async () => {
  const calls = await diffOf(
    [{ name: "quote", children: [{ name: "chat", input: ["price?"] }] }],
    [
      { name: "quote", mocked: true },
      { name: "chat", input: ["hello"] },
    ],
  )
  expect(outline(calls)).toEqual(["same quote", "added chat", "insideMock chat"])
  expect(calls[2].parentSpanId).toBe(calls[0].id)
})

test("a check looks only inside the recording that answered a mocked call", async () => {
  const [browse, buy] = [randomUUID(), randomUUID()]
  const children = [
    { id: browse, name: "step" },
    { id: buy, name: "step", children: [{ name: "charge" }] },
  ]
  const { traceId } = await ingestTrace(server, { children })
  const check = { kind: "notCalled", span: "charge" } as const
  await approved(server, traceId, { assertion: "Charges nothing", check })
  const outcomeWith = async (original_span_id) => {
    const step = { name: "step", mocked: true, data: { original_span_id } }
    const replay = await replayOf(server, traceId, { children: [step] })
    return (await settledVerdicts(server, replay.traceId)).assertions[0].verdictStatus
  }
  expect([await outcomeWith(browse), await outcomeWith(buy)]).toEqual(["judged", "skipped"])
})

const chatsOf = (trace) =>
  trace.records.filter(({ payload }) => payload.rawSpan?.span_data.type === "llm")
const requestDiff = (traceId) => server.api.http.request("GET /traces/:traceId/diff", { traceId })

test("a history is compared by its text, however it was cut into pieces", async () => {
  const original = agentRun(10)
  await sendRecords(server, original.records)
  const replay = {
    experimentId: await startExperiment(server, [original.traceId]),
    originalTraceId: original.traceId,
  }
  // The first two model calls change places, and the last is asked one thing more.
  const inputs = chatsOf(original).map(({ payload }) => payload.rawSpan.span_data.input[0])
  const asked = [inputs[1], inputs[0], ...inputs.slice(2, 9), [...inputs[9], "And now?"]]
  const rerun = asReplayOf(original, agentRun(10, { replay, asInput: (_, step) => asked[step] }))
  await new SharingSender().send(server, rerun.records)

  const changed = (await requestDiff(rerun.traceId)).calls.filter(({ change }) => change !== "same")
  expect(changed.map(({ fields }) => fields.map(({ field }) => field))).toEqual([
    ["output"],
    ["output"],
    ["input"],
  ])
  const [before, after] = [inputs[9], asked[9]].map((input) => JSON.stringify([input]))
  const differsAt = before.length - 2
  expect(changed[2].fields[0]).toEqual({
    field: "input",
    differsAt,
    original: textWindow(before, differsAt - 50, 200),
    replay: textWindow(after, differsAt - 50, 200),
  })
})

test("linked calls that are stored alike are compared without reading their pieces", async () => {
  const account = await server.newAccount()
  const [id, input] = [randomUUID(), [prose("screen", 20_000)]]
  const original = await ingestTrace(account, { children: [{ id, name: "look", input }] })
  const children = [{ name: "look", input, mocked: true, data: { original_span_id: id } }]
  const { traceId } = await replayOf(account, original.traceId, { children })
  const { db } = server.services
  const removed = await db
    .deleteFrom("pieces")
    .where("organizationId", "=", account.organizationId)
    .executeTakeFirst()
  expect(removed.numDeletedRows).toBeGreaterThan(0)
  const { calls } = await account.api.http.request("GET /traces/:traceId/diff", { traceId })
  expect(outline(calls.slice(1))).toEqual(["same look"])
})

test("runs with too many spans are refused, with the limit", async () => {
  const { traceId } = await replayOf(server, (await ingestTrace(server, {})).traceId)
  const { db } = server.services
  await db.updateTable("traces").set({ spanCount: 100_000 }).where("id", "=", traceId).execute()
  await expect(requestDiff(traceId)).rejects.toMatchObject({
    status: 413,
    message: expect.stringContaining("too many spans: the limit is 100,000"),
  })
})
