import { randomUUID } from "node:crypto"
import { BitfabApi } from "@bitfab/api"
import { ingestTrace, ingestTraces, startTestServer } from "@bitfab/test-support"
import { afterAll, expect, test } from "vitest"
import { approved, replayOf, saveOne } from "../../../test/scoring"

const server = await startTestServer()
afterAll(() => server.close())
const { api } = server

const stored = async (traceId: string) => (await api.traces.getAssertions(traceId)).assertions
const many = (count: number) =>
  Array.from({ length: count }, (_, at) => ({ assertion: `Claim ${at}` }))

test("a new assertion is pending, by an agent, about the whole trace, and not checked", async () => {
  const { traceId } = await ingestTrace(server)
  const [saved] = await api.traces.saveAssertions({
    traceId,
    assertions: [{ assertion: "Books it" }],
  })
  expect(saved).toMatchObject({
    traceId,
    assertion: "Books it",
    source: "agent",
    approvalState: "pending",
    approvedBy: null,
    targetOnEvaluatedTrace: null,
    assignee: null,
    rewrite: { status: "not_checked" },
  })
  expect(await api.traces.getAssertions(traceId)).toEqual({
    assertions: [{ ...saved, rewrite: null }],
    inheritedFrom: null,
    generation: null,
  })
})

test("a person can be named as the source", async () => {
  const { traceId } = await ingestTrace(server)
  const saved = await api.traces.saveAssertions({ traceId, assertions: many(1), source: "human" })
  expect(saved[0]?.source).toBe("human")
})

test("the call that writes an assertion never approves it", async () => {
  const { traceId } = await ingestTrace(server)
  const entry = { assertion: "Books it", approvalState: "approved" }
  expect((await saveOne(server, traceId, entry)).approvalState).toBe("pending")
})

test("an edit keeps what it omits, and null clears", async () => {
  const { traceId, rootSpanId: spanId } = await ingestTrace(server)
  await api.http.request("POST /organizationMembers", { email: "reviewer@example.com" })
  const category = await api.categories.save({ title: "Booking" })
  const fields = {
    passCriteria: "It books",
    failCriteria: "It does not",
    humanNote: "Asked twice",
    category_id: category.id,
    targetOnEvaluatedTrace: { kind: "span", name: "book", occurrence: 0 },
    check: { kind: "noError" },
    justification: [{ spanId, text: "Why" }],
    categoryJustification: [{ spanId, text: "Why there" }],
  } satisfies Partial<Parameters<typeof saveOne>[2]>
  const entry = { assertion: "Books it", assigneeEmail: "Reviewer@example.com", ...fields }
  const { id } = await saveOne(server, traceId, entry)

  const assignee = {
    id: expect.any(String),
    email: "reviewer@example.com",
    fullName: null,
    imageUrl: null,
  }
  expect(await saveOne(server, traceId, { id, assertion: "Books the 9am" })).toMatchObject({
    ...fields,
    assignee,
  })
  const cleared = Object.fromEntries(Object.keys(fields).map((key) => [key, null]))
  await saveOne(server, traceId, { id, ...cleared, assigneeEmail: null })
  expect(await stored(traceId)).toMatchObject([
    { ...cleared, assertion: "Books the 9am", assignee: null },
  ])
})

test("changing the category clears its justification, unless a new one comes with it", async () => {
  const { traceId, rootSpanId: spanId } = await ingestTrace(server)
  const [first, second] = await Promise.all(
    ["A", "B"].map((title) => api.categories.save({ title })),
  )
  const categoryJustification = [{ spanId, text: "Fits" }]
  const { id } = await saveOne(server, traceId, {
    assertion: "x",
    category_id: first?.id,
    categoryJustification,
  })
  const moved = await saveOne(server, traceId, { id, category_id: second?.id })
  expect(moved.categoryJustification).toBeNull()
  const back = await saveOne(server, traceId, { id, category_id: first?.id, categoryJustification })
  expect(back.categoryJustification).toEqual(categoryJustification)
})

test("callers who add to one trace at once do not overwrite each other", async () => {
  const { traceId } = await ingestTrace(server)
  await Promise.all(many(20).map((entry) => saveOne(server, traceId, entry)))
  expect(await stored(traceId)).toHaveLength(20)
})

test("a batch answers with one flat list in the order of the request", async () => {
  const traces = await ingestTraces(server, [{}, {}, {}])
  const saved = await api.traces.saveAssertionsAll({
    updates: traces.map(({ traceId, rootSpanId: spanId }) => ({
      traceId,
      assertions: [
        { assertion: "Departs before 9am", justification: [{ spanId, text: "Booked the 06:15" }] },
        { assertion: "Costs under $300" },
      ],
    })),
  })
  expect(saved.map((each) => [each.traceId, each.assertion])).toEqual(
    traces.flatMap(({ traceId }) => [
      [traceId, "Departs before 9am"],
      [traceId, "Costs under $300"],
    ]),
  )
})

test("a batch skips an assertion that its trace already has, even when two callers race", async () => {
  const traceIds = (await ingestTraces(server, [{}, {}, {}])).map(({ traceId }) => traceId)
  const entry = (expected) => ({
    assertion: "Refunds",
    check: { kind: "called" as const, span: "refund", with: expected },
  })
  const updates = (expected) =>
    traceIds.map((traceId) => ({ traceId, assertions: [entry(expected)] }))
  const send = (expected) =>
    api.http.request("POST /traces/assertions", { updates: updates(expected) })
  const raced = await Promise.all([send({ a: 1, b: 2 }), send({ b: 2, a: 1 })])
  expect(raced.map(({ skipped }) => skipped).sort()).toEqual([0, 3])

  const [kept, archived, rejected] = raced[0].assertions
  await api.traces.archiveAssertions({ traceId: archived.traceId, assertionIds: [archived.id] })
  await api.traces.reviewAssertions({ assertionIds: [rejected.id], approvalState: "rejected" })
  const again = await api.traces.saveAssertionsAll({ updates: updates({ a: 1, b: 2 }) })
  expect(again.map(({ skipped }) => skipped)).toEqual([true, undefined, undefined])
  expect(again[0]).toMatchObject({ id: kept.id, version: kept.version })
  expect((await send({ a: 2 })).skipped).toBe(0)

  await api.traces.saveAssertions({ traceId: kept.traceId, assertions: [entry({ a: 2 })] })
  expect(await stored(kept.traceId)).toHaveLength(3)
})

test("one bad entry fails the whole batch, names the cause and writes nothing", async () => {
  const { traceId } = await ingestTrace(server)
  const other = await ingestTrace(server)
  const foreign = await saveOne(server, other.traceId, { assertion: "Elsewhere" })
  const strayId = randomUUID()
  const faults = [
    [{ assigneeEmail: "nobody@example.com" }, "nobody@example.com is not a member"],
    [{ category_id: strayId }, `no category with the id ${strayId}`],
    [{ justification: [{ spanId: other.rootSpanId, text: "x" }] }, `is not on trace ${traceId}`],
    [{ id: foreign.id }, `has no assertion ${foreign.id}`],
    [{ code: "return true" }, "code: is not supported"],
    [{ assertion: " " }, "must not be blank"],
    [{ assertion: undefined }, "needs its wording"],
    [{ targetOnEvaluatedTrace: { kind: "span", spanId: strayId } }, "targetOnEvaluatedTrace.name"],
    [{ check: { kind: "called", span: "a", whith: {} } }, 'Unrecognized key: "whith"'],
    [{ check: { kind: "called", span: "a", min: 2, max: 1 } }, "min must not be above max"],
    [{ check: { kind: "output" } }, "needs equals, contains or includes"],
    [{ check: { kind: "budget" } }, "needs maxTokens"],
  ] as const
  for (const [fault, message] of faults) {
    const updates = [
      { traceId: other.traceId, assertions: many(1) },
      { traceId, assertions: [{ assertion: "Good" }, { assertion: "Bad", ...fault } as never] },
    ]
    await expect(api.traces.saveAssertionsAll({ updates })).rejects.toThrow(message)
  }
  expect([await stored(traceId), await stored(other.traceId)]).toMatchObject([
    [],
    [{ id: foreign.id }],
  ])
})

test("a batch takes 500 traces, 50 assertions each and 1,000 in all, and no more", async () => {
  const traces = await ingestTraces(server, Array(501).fill({}))
  const save = (traceCount: number, each: number) =>
    api.traces.saveAssertionsAll({
      updates: traces
        .slice(0, traceCount)
        .map(({ traceId }) => ({ traceId, assertions: many(each) })),
    })
  await expect(save(501, 1)).rejects.toThrow("500")
  await expect(save(1, 51)).rejects.toThrow("50")
  await expect(save(21, 48)).rejects.toThrow("at most 1000 assertions in total")
  expect(await save(500, 2)).toHaveLength(1000)
  expect(await save(1, 50)).toHaveLength(50)
})

test("an empty batch sends no request", async () => {
  const offline = new BitfabApi({ ...server.config, fetch: () => expect.unreachable() })
  expect(await offline.traces.saveAssertionsAll({ updates: [] })).toEqual([])
})

test("a replay, and a replay of it, read the original's assertions and cannot be written to", async () => {
  const { traceId } = await ingestTrace(server)
  const id = await approved(server, traceId, { assertion: "Books it" })
  const replay = await replayOf(server, traceId)
  const second = await ingestTrace(server, {
    replay: { experimentId: replay.experimentId, originalTraceId: replay.traceId },
  })
  for (const { traceId: replayId } of [replay, second]) {
    expect(await api.traces.getAssertions(replayId)).toMatchObject({
      assertions: [{ id, traceId }],
      inheritedFrom: traceId,
    })
    const refusal = { status: 400, message: expect.stringContaining(`original trace, ${traceId}`) }
    const own = { traceId: replayId, assertionIds: [id] }
    await expect(saveOne(server, replayId, { assertion: "No" })).rejects.toMatchObject(refusal)
    await expect(api.traces.archiveAssertions(own)).rejects.toMatchObject(refusal)
    await expect(api.traces.generateAssertions(replayId)).rejects.toMatchObject(refusal)
  }
})

test("archiving hides assertions from every read, keeps their rows, and is all or nothing", async () => {
  const account = await server.newAccount()
  const { traces } = account.api
  const { traceId } = await ingestTrace(account)
  const [gone, kept] = (await traces.saveAssertions({ traceId, assertions: many(2) })).map(
    ({ id }) => id,
  ) as [string, string]
  expect(await traces.archiveAssertions({ traceId, assertionIds: [gone] })).toEqual([gone])

  const elsewhere = await saveOne(account, (await ingestTrace(account)).traceId, { assertion: "x" })
  for (const bad of [gone, elsewhere.id, randomUUID()]) {
    await expect(traces.archiveAssertions({ traceId, assertionIds: [kept, bad] })).rejects.toThrow(
      bad,
    )
  }
  await expect(saveOne(account, traceId, { id: gone, assertion: "Back" })).rejects.toThrow(
    "archived",
  )
  expect((await traces.getAssertions(traceId)).assertions).toMatchObject([{ id: kept }])
  const queue = await account.api.http.request("GET /assertions", { approvalStates: ["pending"] })
  expect(queue.assertions.map(({ id }) => id)).toEqual([elsewhere.id, kept])
  const audit = server.services.db
    .selectFrom("assertions")
    .select("archivedAt")
    .where("id", "=", gone)
  expect(await audit.execute()).toEqual([{ archivedAt: expect.any(String) }])
})

test("another organization's trace is not found", async () => {
  const { traceId } = await ingestTrace(await server.newAccount())
  await expect(api.traces.getAssertions(traceId)).rejects.toMatchObject({ status: 404 })
  await expect(saveOne(server, traceId, { assertion: "x" })).rejects.toMatchObject({ status: 404 })
})

test("with no judge, generation and evidence fail at once and name the setting", async () => {
  const { traceId } = await ingestTrace(server)
  const { id } = await saveOne(server, traceId, { assertion: "Books it" })
  await expect(api.traces.generateAssertions(traceId)).rejects.toMatchObject({
    name: "AssertionGenerationError",
    traceId,
    message: expect.stringContaining("BITFAB_JUDGE_PROVIDER"),
  })
  await expect(api.verdicts.generateEvidence(traceId, id)).rejects.toThrow("BITFAB_JUDGE_PROVIDER")
  expect((await api.traces.getAssertions(traceId)).generation).toBeNull()
})
