import { randomUUID } from "node:crypto"
import { ingestTrace, startTestServer } from "@bitfab/test-support"
import { afterAll, expect, test } from "vitest"
import { approved, replayOf, settledVerdicts } from "../../../test/scoring"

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
