import { randomUUID } from "node:crypto"
import { BitfabApi, BitfabError } from "@bitfab/api"
import { ingestTrace, startTestServer } from "@bitfab/test-support"
import { afterAll, expect, test } from "vitest"
import {
  approve,
  approved,
  replayOf,
  saveOne,
  settledVerdicts,
  startExperiment,
} from "../../../test/scoring"

const server = await startTestServer()
afterAll(() => server.close())
const { api } = server
const { verdicts } = api

const pass = { verdict: "pass", annotation: "It did" } as const
const fail = { verdict: "fail", annotation: "It did not" } as const

async function scoredTrace() {
  const { traceId, rootSpanId } = await ingestTrace(server)
  const assertionId = await approved(server, traceId, { assertion: "Books it" })
  const line = async () => (await verdicts.get(traceId))?.assertions[0]
  return { traceId, assertionId, spanId: rootSpanId, target: { traceId, assertionId }, line }
}

test("a verdict reads back on its assertion and decides the trace", async () => {
  const { traceId, assertionId, spanId, target } = await scoredTrace()
  const evidence = [{ spanId, text: "Booked" }]
  const outcome = await verdicts.save({ ...target, ...pass, confidence: "High", evidence })
  expect(outcome).toEqual({ key: traceId, traceId, action: "set" })
  const shared = { ...pass, verdictStatus: "judged", evidence, approved: false }
  expect(await verdicts.get(traceId)).toMatchObject({
    ...shared,
    passed: 1,
    failed: 0,
    abstained: 0,
    assertions: [
      { ...shared, assertionId, assertion: "Books it", source: "agent", confidence: "High" },
    ],
  })
})

test("evidence is kept when omitted, cleared by null, and must be on the judged trace", async () => {
  const { spanId, target, line } = await scoredTrace()
  const evidence = [{ spanId, text: "Booked" }]
  await verdicts.save({ ...target, ...pass, evidence })
  await verdicts.save({ ...target, ...fail })
  expect(await line()).toMatchObject({ ...fail, evidence })
  await verdicts.save({ ...target, ...fail, evidence: null })
  expect((await line())?.evidence).toBeNull()

  const replay = await replayOf(server, target.traceId)
  await expect(
    verdicts.save({ ...target, traceId: replay.traceId, ...pass, evidence }),
  ).rejects.toThrow(`is not on trace ${replay.traceId}`)
})

test("a replay is addressed by its original, experiment and attempt", async () => {
  const { traceId: originalTraceId, assertionId } = await scoredTrace()
  const experimentId = await startExperiment(server, [originalTraceId], 2)
  const first = await ingestTrace(server, { replay: { experimentId, originalTraceId } })
  const second = await ingestTrace(server, {
    replay: { experimentId, originalTraceId, attempt: 1 },
  })
  const target = { originalTraceId, assertionId }
  expect(
    await verdicts.saveAll(
      [
        { ...target, ...pass },
        { ...target, attempt: 1, ...fail },
      ],
      experimentId,
    ),
  ).toEqual([
    { key: originalTraceId, traceId: first.traceId, action: "set" },
    { key: originalTraceId, traceId: second.traceId, action: "set" },
  ])
  const read = await verdicts.getAll([first.traceId, second.traceId, originalTraceId])
  expect(read.map((each) => each.verdict)).toEqual(["pass", "fail", null])

  const byAlias = { verdicts: [{ ...target, ...pass }], testRunId: experimentId }
  expect(await server.api.http.request("POST /traces/verdicts", byAlias)).toMatchObject({
    verdicts: [{ traceId: first.traceId }],
  })
  await expect(verdicts.save({ ...target, ...pass })).rejects.toThrow("needs the experimentId")
  await expect(verdicts.save({ ...target, attempt: 2, ...pass }, experimentId)).rejects.toThrow(
    "attempt 2",
  )
})

test("every write but an archive needs an assertionId, before any request", async () => {
  const offline = new BitfabApi({ ...server.config, fetch: () => expect.unreachable() }).verdicts
  const update = { traceId: randomUUID(), ...pass } as never
  const writes = [
    offline.save(update),
    offline.saveAll([update]),
    offline.skip(update),
    offline.abstain(update),
    offline.saveHuman(update),
    offline.saveHumanAll([update]),
  ]
  for (const error of await Promise.all(writes.map((write) => write.catch((cause) => cause)))) {
    expect(error).toBeInstanceOf(BitfabError)
    expect(error.message).toContain("has no assertionId")
  }
  const { traceId } = await scoredTrace()
  expect(await verdicts.archive({ traceId })).toMatchObject({ action: "no-active-verdict" })
})

test("one bad update fails its batch, names the cause and writes nothing", async () => {
  const { traceId, target, line } = await scoredTrace()
  const pending = await saveOne(server, traceId, { assertion: "A draft" })
  const other = await scoredTrace()
  const faults = [
    [{ assertionId: pending.id }, "is pending, and only an approved assertion"],
    [{ assertionId: other.assertionId }, "has no assertion"],
    [{ traceId: randomUUID() }, "was not found"],
    [{ annotation: " " }, "annotation"],
    [{ confidence: "Sure" }, "confidence"],
  ] as const
  for (const [fault, message] of faults) {
    const updates = [{ ...target, ...pass }, { ...target, ...pass, ...fault } as never]
    await expect(verdicts.saveAll(updates)).rejects.toThrow(message)
    await expect(verdicts.saveHumanAll(updates)).rejects.toThrow(message)
  }
  await expect(verdicts.save({ ...target, ...pass, skip: true })).rejects.toThrow("exactly one of")
  await expect(verdicts.save({ ...target, ...pass, originalTraceId: traceId })).rejects.toThrow(
    "not both",
  )
  await expect(verdicts.saveAll(Array(201).fill({ ...target, ...pass }))).rejects.toThrow("200")
  expect((await line())?.verdictStatus).toBe("not-judged")
})

test("a skip withholds the verdict with its note, and one without a note clears the old", async () => {
  const { traceId, target, line } = await scoredTrace()
  await verdicts.save({ ...target, ...fail })
  expect(await verdicts.skip({ ...target, annotation: "It crashed" })).toMatchObject({
    action: "skipped",
  })
  const skipped = { verdict: null, verdictStatus: "skipped", annotation: "It crashed" }
  expect(await verdicts.get(traceId)).toMatchObject({
    ...skipped,
    failed: 0,
    assertions: [skipped],
  })
  await verdicts.skip(target)
  expect(await line()).toMatchObject({ ...skipped, annotation: null })
})

test("an abstention counts as a fail, and reads back apart from one", async () => {
  const { traceId, target, line } = await scoredTrace()
  const assertionId = await approved(server, traceId, { assertion: "Pays" })
  await verdicts.save({ traceId, assertionId, ...pass })
  expect(await verdicts.abstain({ ...target, annotation: "No span shows it" })).toMatchObject({
    action: "abstained",
  })
  expect(await line()).toMatchObject({ verdict: "abstained", verdictStatus: "judged" })
  expect(await verdicts.get(traceId)).toMatchObject({
    verdict: "abstained",
    passed: 1,
    failed: 1,
    abstained: 1,
  })
  await verdicts.save({ traceId, assertionId, ...fail })
  expect(await verdicts.get(traceId)).toMatchObject({ ...fail, passed: 0, failed: 2, abstained: 1 })
})

test("a batch applies in order, with one outcome for each update", async () => {
  const { target, line } = await scoredTrace()
  await verdicts.save({ ...target, ...fail })
  const archive = { ...target, archive: true } as const
  const outcomes = await verdicts.saveAll([
    archive,
    archive,
    { ...target, verdict: "abstained" },
    { ...target, ...pass },
  ])
  expect(outcomes.map((each) => each.action)).toEqual([
    "archived",
    "no-active-verdict",
    "abstained",
    "set",
  ])
  expect(await line()).toMatchObject(pass)
  await verdicts.saveAll(
    Array(100)
      .fill([{ ...target, ...pass }, archive])
      .flat(),
  )
  expect(await line()).toMatchObject({ verdict: null, verdictStatus: "not-judged" })
})

test("a person's verdict outranks the agent's, whichever came last, and outlives an archive", async () => {
  const { traceId, target, line } = await scoredTrace()
  expect(await verdicts.saveHuman({ ...target, ...fail })).toEqual({
    ...target,
    verdict: "fail",
    action: "set",
  })
  await verdicts.save({ ...target, ...pass })
  expect(await line()).toMatchObject({ ...fail, source: "human", approved: true })
  await verdicts.archive(target)
  expect(await verdicts.get(traceId)).toMatchObject({ ...fail, approved: true, failed: 1 })
})

test("reads leave out unknown traces, and take any number of ids", async () => {
  const { traceId } = await scoredTrace()
  const foreign = await ingestTrace(await server.newAccount())
  expect(await verdicts.get(foreign.traceId)).toBeNull()
  expect(await verdicts.getAll([])).toEqual([])
  const unknownIds = Array.from({ length: 250 }, () => randomUUID())
  expect(await verdicts.getAll([...unknownIds, traceId])).toMatchObject([{ traceId }])
})

test("with no judge, an assertion awaits its verdict on original and replay, and says why", async () => {
  const { traceId } = await scoredTrace()
  const replay = await replayOf(server, traceId)
  const awaiting = { verdict: null, verdictStatus: "not-judged" }
  const awaitingReason = expect.stringContaining("BITFAB_JUDGE_PROVIDER")
  const expected = { ...awaiting, assertions: [{ ...awaiting, awaitingReason }] }
  expect(await verdicts.getAll([traceId, replay.traceId])).toMatchObject([expected, expected])
})

test("a verdict on an earlier wording is no baseline for the new one, and past runs keep theirs", async () => {
  const { traceId, assertionId, target, line } = await scoredTrace()
  const judgeReplay = async () => {
    const { experimentId, traceId: replayId } = await replayOf(server, traceId)
    await verdicts.save({ traceId: replayId, assertionId, ...pass })
    return async () => (await api.experiments.getRollup(experimentId)).rollup.verdicts
  }
  await verdicts.saveHuman({ ...target, ...fail })
  const before = await judgeReplay()

  await saveOne(server, traceId, { id: assertionId, assertion: "Cancels it" })
  await approve(server, traceId, assertionId)
  expect(await line()).toMatchObject({ assertion: "Cancels it", verdictStatus: "not-judged" })
  const after = await judgeReplay()
  expect(await after()).toMatchObject({ fixed: 0, originalWithoutVerdict: 1 })

  await verdicts.save({ ...target, ...pass })
  expect(await after()).toMatchObject({ stillPassing: 1 })
  expect(await before()).toMatchObject({ fixed: 1 })
})

test("an archived assertion's verdict stays readable, and no longer decides its trace", async () => {
  const { traceId, assertionId, target } = await scoredTrace()
  await verdicts.save({ ...target, ...fail })
  await api.traces.archiveAssertions({ traceId, assertionIds: [assertionId] })
  expect(await verdicts.get(traceId)).toMatchObject({
    verdict: null,
    failed: 0,
    assertions: [{ ...fail, assertion: null, outdated: true }],
  })
})

test("an annotation may hold a NUL and half a surrogate pair", async () => {
  const { spanId, target, line } = await scoredTrace()
  const text = "a\0b\ud83d"
  await verdicts.save({
    ...target,
    verdict: "pass",
    annotation: text,
    evidence: [{ spanId, text }],
  })
  expect(await line()).toMatchObject({ annotation: "a\ufffdb\ufffd", evidence: [{ spanId, text }] })
})

test("a replay that crashed is no pass, though its checks passed before it threw", async () => {
  const account = await server.newAccount()
  const replayed = async (original, replay) => {
    const { traceId } = await ingestTrace(account, original)
    const check = { kind: "notCalled", span: "refund" } as const
    await approved(account, traceId, { assertion: "Does not refund", check })
    return settledVerdicts(account, (await replayOf(account, traceId, replay)).traceId)
  }
  const crashed = await replayed({}, { error: "boom" })
  expect(crashed).toMatchObject({
    verdict: null,
    verdictStatus: "skipped",
    annotation: expect.stringContaining("threw"),
    assertions: [{ verdict: "pass" }],
  })
  const repeated = await replayed({ error: "boom" }, { error: "boom" })
  const failed = await replayed({}, { error: "boom", children: [{ name: "refund" }] })
  expect([repeated.verdict, failed.verdict]).toEqual(["pass", "fail"])

  const listed = (filters) => account.api.traces.list({ includeReplays: true, ...filters })
  const traceIds = [crashed.traceId, repeated.traceId]
  expect((await listed({ traceIds, verdictResult: true })).traces).toMatchObject([
    { id: repeated.traceId },
  ])
  expect((await listed({ traceIds: [crashed.traceId] })).traces).toMatchObject([{ verdict: null }])
})
