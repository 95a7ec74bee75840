import { SharedReader } from "@bitfab/core/shared"
import { ingestTrace, sendRecords, startTestServer } from "@bitfab/test-support"
import fc from "fast-check"
import { afterAll, expect, test } from "vitest"
import {
  agentRun,
  asReplayOf,
  expectRecorded,
  prose,
  SharingSender,
  storedPieces,
  withField,
} from "../../../test/shared-form"
import { unpackSkeleton } from "./packed-skeleton"
import { PieceSet } from "./piece-set"
import { storedBytes } from "./stored-bytes"

const server = await startTestServer()
afterAll(() => server.close())

const spansOf = (trace) => trace.records.filter(({ payload }) => payload.rawSpan)
const textOf = async (account) =>
  (await storedPieces(server, account)).map(({ text }) => text).join("")
const occurrences = async (account, phrase) => (await textOf(account)).split(phrase).length - 1

/** The stored pieces that no stored span leads to. */
async function strayPieces(account) {
  const rows = await storedPieces(server, account)
  const spans = await server.services.db
    .selectFrom("spans")
    .innerJoin("tracePools", "tracePools.traceId", "spans.traceId")
    .select(["poolId", "skeleton"])
    .where("spans.organizationId", "=", account.organizationId)
    .where("skeleton", "is not", null)
    .execute()
  const pieces = new PieceSet()
  for (const { id, text } of rows) pieces.texts.set(id, text)
  const used = new Set(
    spans.flatMap(({ poolId, skeleton }) =>
      [...pieces.reach([unpackSkeleton(skeleton)])].map((id) => poolId + id),
    ),
  )
  return rows.filter(({ poolId, id }) => !used.has(poolId + id))
}

async function expectStored(account, records) {
  expect(await expectRecorded(account, records)).toHaveLength(records.length)
  expect(await strayPieces(account)).toEqual([])
}

const STEPS = 8
const action = fc.record({
  trace: fc.nat(2),
  how: fc.constantFrom("shared", "shared", "shared", "shared", "whole", "whole", "delete"),
  records: fc.array(fc.nat(2 * STEPS + 1), { minLength: 1, maxLength: 5 }),
})

test("what is read equals what was recorded, whatever was lost, repeated, shuffled or deleted", async () => {
  let refusals = 0
  const actions = fc.array(action, { minLength: 15, maxLength: 30 })
  const property = fc.asyncProperty(actions, async (actions) => {
    const account = await server.newAccount()
    const original = agentRun(STEPS)
    const changed = (history) => [{ role: "system", content: prose("changed") }, ...history]
    const traces = [
      original,
      asReplayOf(original, agentRun(STEPS)),
      asReplayOf(original, agentRun(STEPS, { asInput: changed })),
    ].map((trace) => ({ ...trace, sender: new SharingSender(), held: new Set() }))
    await sendRecords(account, original.records.slice(0, 1))
    traces[0].held.add(original.records[0])
    for (const { trace: at, how, records: picked } of actions) {
      const { traceId, records: all, sender, held } = traces[at]
      const records = picked.map((index) => all[index])
      if (how === "delete") {
        await account.api.traces.delete([traceId])
        // Lets it be sent again, as a finished trace may be, by a sender whose pieces are gone.
        await server.services.db.deleteFrom("deletedRuns").execute()
        held.clear()
        continue
      }
      await (how === "whole" ? sendRecords(account, records) : sender.send(account, records))
      for (const record of spansOf({ records })) held.add(record)
    }
    await expectStored(
      account,
      traces.flatMap(({ held }) => [...held]),
    )
    await account.api.traces.delete(traces.map(({ traceId }) => traceId))
    expect(await storedPieces(server, account)).toEqual([])
    for (const { sender } of traces) refusals += sender.refusals
  })
  await fc.assert(property, { seed: 22, numRuns: 12, endOnFailure: true })
  expect(refusals).toBeGreaterThan(0)
}, 120_000)

test("a trace and its replay store a message once, however each was sent", async () => {
  const account = await server.newAccount()
  const original = agentRun(12)
  const replay = asReplayOf(original, agentRun(12))
  await sendRecords(account, original.records)
  const sender = new SharingSender()
  for (const record of replay.records) await sender.send(account, [record])
  expect(sender.refusals).toBe(0)
  expect(await occurrences(account, 'order3 says \\"é😀\\" on line 0.')).toBe(1)
  await expectStored(account, [original, replay].flatMap(spansOf))
})

test("deleting a trace erases what only it held, and leaves the rest of its pool whole", async () => {
  const account = await server.newAccount()
  const original = agentRun(8)
  const withSecret = (history) => [...history, prose("zebrafinch")]
  const first = asReplayOf(original, agentRun(8, { asInput: withSecret }))
  const second = asReplayOf(original, agentRun(8))
  for (const trace of [original, first, second]) await sendRecords(account, trace.records)
  expect(await textOf(account)).toContain("zebrafinch")
  await account.api.traces.delete([first.traceId, original.traceId])
  expect(await textOf(account)).not.toContain("zebrafinch")
  await expectStored(account, spansOf(second))
})

test("a dropped trace leaves no piece", async () => {
  const account = await server.newAccount()
  const trace = agentRun(8)
  const closing = trace.records.at(-1)
  await sendRecords(account, spansOf(trace))
  expect(await storedPieces(server, account)).not.toEqual([])
  await sendRecords(account, [{ ...closing, payload: { ...closing.payload, dropped: true } }])
  expect(await storedPieces(server, account)).toEqual([])
})

test("after a reseed each run is whole, and outlives the other", async () => {
  const account = await server.newAccount()
  const [trace, run] = [agentRun(8), agentRun(8, { topic: "fresh", seeded: true })]
  await sendRecords(account, [...trace.records, ...run.records])
  const ids = { traceId: trace.traceId, runTraceId: run.traceId }
  await account.api.http.request("POST /traces/:traceId/reseed", ids)
  await expectStored(account, [trace, run].flatMap(spansOf))
  await account.api.traces.delete([run.traceId])
  await expectStored(account, spansOf(run))
})

test("two organizations that send the same trace share nothing", async () => {
  const [ours, theirs] = [await server.newAccount(), await server.newAccount()]
  const trace = agentRun(8)
  for (const account of [ours, theirs]) await sendRecords(account, trace.records)
  await ours.api.traces.delete([trace.traceId])
  expect(await storedPieces(server, ours)).toEqual([])
  await expectStored(theirs, spansOf(trace))
})

test("a trace of small spans is stored as it came", async () => {
  const account = await server.newAccount()
  await ingestTrace(account, { output: prose("small", 8000) })
  await new SharingSender().send(account, agentRun(2).records)
  expect(await storedPieces(server, account)).toEqual([])
})

test("reads and search see a shared span whole, with every digit of its integers", async () => {
  const account = await server.newAccount()
  const { traceId, records } = agentRun(10)
  const last = records.at(-2)
  const { id: spanId, rawSpan } = last.payload
  const input = `[${JSON.stringify(rawSpan.span_data.input[0]).replace("{", '{"n": 12345678901234567890, ')}]`
  await sendRecords(account, records.with(-2, withField(last, "input", input)))
  const response = await account.api.http.send(`/api/sdk/spans/${spanId}/raw`, { method: "GET" })
  expect(await response.text()).toContain(input.replace(": 1", ":1").replace("0, ", "0,"))
  for (const searchQuery of ["12345678901234567890", "order9", '"order4 says"']) {
    const { traces } = await account.api.http.request("POST /traces/list", { searchQuery })
    expect(traces.map(({ id }) => id)).toEqual([traceId])
  }
})

test("a recording in the shared form is small, and reads as the whole one does", async () => {
  const { api } = await server.newAccount()
  const trace = agentRun(30, { data: { input_meta: { values: { 0: ["undefined"] } } } })
  await sendRecords({ api }, trace.records)
  const read = (shared) =>
    api.http.request("POST /traces/recordings", { traceIds: [trace.traceId], shared })
  const [whole, shared] = [await read(undefined), await read(true)]
  expect(JSON.stringify(shared).length).toBeLessThan(JSON.stringify(whole).length / 5)
  const [{ pieces, ...recording }] = shared.recordings
  const reader = new SharedReader((id) => pieces[id])
  const spans = recording.spans.map(({ shared, ...span }) => ({
    ...span,
    ...(shared && reader.read(shared)),
  }))
  expect({ ...shared, recordings: [{ ...recording, spans }] }).toEqual(whole)
})

test("a recording is limited by what is stored, with its repeats counted once", async () => {
  const account = await server.newAccount()
  const original = agentRun(12)
  const { traceId, records } = original
  await sendRecords(account, records)
  const scope = { ...server.services, organizationId: account.organizationId }
  const bytes = Buffer.byteLength(await textOf(account))
  const replay = agentRun(12, { topic: "other" })
  await sendRecords(account, asReplayOf(original, replay).records)
  expect(await storedBytes(scope, traceId)).toBe(bytes)

  await scope.db
    .updateTable("traces")
    .set({ payloadChars: 1e9 })
    .where("id", "=", traceId)
    .execute()
  const read = (shared) =>
    account.api.http.request("POST /traces/recordings", { traceIds: [traceId], shared })
  await expect(read(false)).rejects.toMatchObject({ status: 413 })
  expect((await read(true)).recordings[0].spans).toHaveLength(25)
})
