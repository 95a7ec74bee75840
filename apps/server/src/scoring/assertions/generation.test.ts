import { randomUUID } from "node:crypto"
import { AssertionGenerationError, AssertionGenerationTimeoutError } from "@bitfab/api"
import { draftsAnswer, ingestTrace, rootQuote } from "@bitfab/test-support"
import { expect, test } from "vitest"
import { approve, gate, saveOne, startJudgedServer } from "../../../test/scoring"

const { server, judge } = await startJudgedServer()
const { traces, categories } = server.api

function drafting(...wordings: string[]) {
  judge.reply = (request) => ({ answer: draftsAnswer(request, wordings) })
}

test("generation saves pending drafts that cite their spans, and reports them in order", async () => {
  const { traceId, rootSpanId: spanId } = await ingestTrace(server)
  drafting("Books a train", "Says so")
  const guidance = "The agent booked a flight after the user asked for a train."
  const drafts = await traces.generateAssertions(traceId, { guidance })
  const draft = {
    source: "agent",
    approvalState: "pending",
    justification: [{ spanId, text: "agent" }],
  }
  expect(drafts).toMatchObject([
    { ...draft, assertion: "Books a train" },
    { ...draft, assertion: "Says so" },
  ])
  expect(judge.requests).toMatchObject([{ data: { guidance } }])
  expect((await traces.getAssertions(traceId)).generation).toEqual({
    status: "completed",
    error: null,
    assertionIds: drafts.map(({ id }) => id),
    startedAt: expect.any(String),
    finishedAt: expect.any(String),
  })

  drafting("Something else")
  expect(await traces.generateAssertions(traceId, { guidance: "Other" })).toEqual(drafts)
})

test("drafts are filed only under the categories asked for, which must exist", async () => {
  const { traceId } = await ingestTrace(server)
  const wanted = await categories.save({ title: "Mandate" })
  const other = await categories.save({ title: "Tone" })
  const strayId = randomUUID()
  await expect(traces.generateAssertions(traceId, { categoryIds: [strayId] })).rejects.toThrow(
    strayId,
  )
  await expect(
    traces.generateAssertions(traceId, { guidance: "x".repeat(10_001) }),
  ).rejects.toThrow("guidance")
  expect((await traces.getAssertions(traceId)).generation).toBeNull()

  for (const [categoryId, filed] of [
    [wanted.id, wanted.id],
    [other.id, null],
  ] as const) {
    judge.reply = (request) => ({
      answer: draftsAnswer(request, ["Books"], {
        categoryId,
        categoryEvidence: rootQuote(request),
      }),
    })
    const [draft] = await traces.generateAssertions(traceId, {
      categoryIds: [wanted.id],
      regenerate: true,
    })
    expect([draft?.category_id, draft?.categoryJustification !== null]).toEqual([
      filed,
      filed !== null,
    ])
  }
  expect(judge.requests[0]?.data.categories).toMatchObject([{ title: "Mandate" }])
})

test("regenerating archives the old drafts, but nothing that a person wrote, reworded or approved", async () => {
  const { traceId } = await ingestTrace(server)
  drafting("Old draft", "Approved", "To reword")
  const [, kept, reworded] = await traces.generateAssertions(traceId)
  await approve(server, traceId, kept?.id as string)
  const assertions = [{ id: reworded?.id, assertion: "Reworded" }, { assertion: "Written" }]
  await traces.saveAssertions({ traceId, assertions, source: "human", skipGuidedRewrite: true })
  await saveOne(server, traceId, { assertion: "By an agent" })

  drafting("New draft")
  await traces.generateAssertions(traceId, { regenerate: true })
  const wordings = (await traces.getAssertions(traceId)).assertions.map((each) => each.assertion)
  expect(wordings).toEqual(["Approved", "Reworded", "Written", "By an agent", "New draft"])
})

test("calls join the generation that is running, and a timeout does not stop it", async () => {
  const { traceId } = await ingestTrace(server)
  const answering = gate()
  judge.reply = () => answering.opened.then(() => undefined)
  const waits = [false, false, true].map((regenerate) =>
    traces.generateAssertions(traceId, { regenerate, timeoutMs: 50 }).catch((error) => error),
  )
  for (const error of await Promise.all(waits)) {
    expect(error).toBeInstanceOf(AssertionGenerationTimeoutError)
    expect(error.traceId).toBe(traceId)
  }
  expect((await traces.getAssertions(traceId)).generation).toMatchObject({
    status: "running",
    finishedAt: null,
  })
  answering.open()
  expect(await traces.generateAssertions(traceId)).toHaveLength(1)
  expect(judge.requests).toHaveLength(1)
})

test("a failed generation keeps the old drafts, and stays failed until it is regenerated", async () => {
  const { traceId, rootSpanId: spanId } = await ingestTrace(server)
  const [old] = await traces.generateAssertions(traceId)
  judge.reply = (request) => ({
    answer: draftsAnswer(request, ["Invented"], { evidence: [{ spanId, quote: "never said" }] }),
  })
  const error = await traces
    .generateAssertions(traceId, { regenerate: true })
    .catch((cause) => cause)
  expect(error).toBeInstanceOf(AssertionGenerationError)
  expect(error).toMatchObject({ traceId, message: expect.stringContaining("cited anything") })
  expect(await traces.getAssertions(traceId)).toMatchObject({
    assertions: [{ id: old?.id }],
    generation: { status: "failed", assertionIds: [old?.id] },
  })

  drafting("Second try")
  await expect(traces.generateAssertions(traceId)).rejects.toThrow(AssertionGenerationError)
  expect(await traces.generateAssertions(traceId, { regenerate: true })).toMatchObject([
    { assertion: "Second try" },
  ])
})

test("a model that finds nothing to assert yields no drafts", async () => {
  drafting()
  expect(await traces.generateAssertions((await ingestTrace(server)).traceId)).toEqual([])
})
