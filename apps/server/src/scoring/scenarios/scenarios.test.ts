import { randomUUID } from "node:crypto"
import { draftsAnswer, ingestTrace, startFakeJudge, startTestServer } from "@bitfab/test-support"
import { afterAll, describe, expect, test } from "vitest"
import { approved } from "../../../test/scoring"

const judge = await startFakeJudge()
const server = await startTestServer({ env: judge.env })
const { api } = server
afterAll(() => Promise.all([server.close(), judge.close()]))

const save = async (input, { http } = api) =>
  (await http.request("POST /scenarios", input)).scenario
const review = async (input) => (await api.http.request("POST /scenarios/review", input)).scenario
const fact = (quote, source) => ({ role: "fact", kind: "note", quote, source })
const data = {
  hasHistory: true,
  topic: "Rebooking",
  history: [fact("Prefers mornings")],
  missing: [],
}
const sketch = {
  name: "Move my flight",
  input: ["Move my flight to 9am"],
  children: [{ name: "calendar", output: JSON.stringify({ title: 'The "big" meeting' }) }],
}

async function traceWithScenario(account = server) {
  const trace = await ingestTrace(account, sketch)
  return { ...trace, scenario: await save({ traceId: trace.traceId, data }, account.api) }
}

describe("creating", () => {
  test("a trace with no scenario is a 404 to read and to edit", async () => {
    const { traceId } = await ingestTrace(server)
    await expect(api.traces.getScenario(traceId)).rejects.toMatchObject({ status: 404 })
    await expect(api.traces.saveScenario({ traceId, data })).rejects.toMatchObject({ status: 404 })
    await expect(save({ traceId, name: "Only a name" })).rejects.toMatchObject({ status: 404 })
  })

  test("generating builds one from the spans, and leaves alone one that is there", async () => {
    const generate = async ({ traceId }) =>
      (await api.http.request("POST /traces/:traceId/scenario/generate", { traceId })).generation
    const bare = await ingestTrace(server, sketch)
    const { status, scenarioId: id } = await generate(bare)
    expect(status).toBe("started")
    const built = await api.traces.getScenario(bare.traceId)
    expect(built).toMatchObject({ id, trigger: { content: "Move my flight to 9am" } })
    expect(await generate(bare)).toMatchObject({ status: "already_generated", scenarioId: id })
    expect(await api.traces.getScenario(bare.traceId)).toEqual(built)
  })

  test("with nothing sent, the trigger is the root input and the data is empty", async () => {
    const { traceId, rootSpanId } = await ingestTrace(server, sketch)
    expect(await save({ traceId })).toMatchObject({
      name: "Move my flight",
      sourceTraceId: traceId,
      trigger: { content: "Move my flight to 9am", sources: [{ spanId: rootSpanId }] },
      data: { history: [] },
      actualOutcome: { actions: [{ name: "calendar", failed: false }] },
    })
  })

  test.each([
    [[{ ticket: { id: 7, tags: ["late"] } }], "ticket:\n  id: 7\n  tags:\n    1. late"],
    [[{ messages: [{ role: "user", content: "Hi" }], locale: "fr" }], "Hi\n\nlocale: fr"],
    [
      [
        [
          { role: "user", content: "Hi" },
          { role: "assistant", content: "Hello" },
        ],
      ],
      "user: Hi\n\nassistant: Hello",
    ],
  ])("the input %j reads as text", async (input, content) => {
    const { traceId } = await ingestTrace(server, { input })
    expect((await save({ traceId })).trigger.content).toBe(content)
  })

  test("the outcome of a run that threw has its error and its failed call, and can be saved again", async () => {
    const children = [
      { name: "plan", type: "llm" },
      { name: "pay", input: [{ usd: 5 }], error: "Declined" },
    ]
    const { traceId } = await ingestTrace(server, { error: "No payment", children })
    const { actualOutcome } = await save({ traceId })
    expect(actualOutcome).toMatchObject({
      summary: "The run threw: No payment",
      actions: [{ name: "pay", details: { usd: 5 }, result: "Declined", failed: true }],
    })
    expect(await save({ traceId, actualOutcome })).toMatchObject({ actualOutcome })
  })

  test("one made from a trace whose assertions are approved waits for a verdict", async () => {
    const { traceId } = await ingestTrace(server, sketch)
    await approved(server, traceId, { assertion: "Does not throw", check: { kind: "noError" } })
    expect((await save({ traceId })).review.status).toBe("needs_label")
    expect((await review({ traceId, verdict: true })).review.status).toBe("done")
  })

  test("filing a trace makes a placeholder, which keeps its categories when filled in", async () => {
    const { traceId } = await ingestTrace(server, sketch)
    const category = await api.categories.save({ title: "Travel" })
    await api.http.request("POST /traces/:traceId/categories", {
      traceId,
      categoryIds: [category.id],
    })
    expect((await api.traces.getScenario(traceId)).extractor).toBe("none")
    expect(await save({ traceId, data })).toMatchObject({
      extractor: "caller",
      categories: [{ title: "Travel" }],
    })
  })
})

describe("editing", () => {
  test("a field that is sent replaces its value, the others stay, and summaries follow", async () => {
    const { traceId, scenario } = await traceWithScenario()
    const trigger = { ...scenario.trigger, from: "a traveler", content: "Can I leave earlier?" }
    await api.traces.saveScenario({ traceId, trigger, description: "A change of plan" })
    const saved = await api.traces.saveScenario({
      traceId,
      data: { ...data, history: [], missing: ["Seat"] },
    })
    expect(saved).toMatchObject({ trigger, description: "A change of plan", name: scenario.name })
    expect(saved.triggerSummary).toBe("from a traveler\nCan I leave earlier?")
    expect(saved.dataSummary).toBe("Topic: Rebooking\nMissing: Seat")
    expect(await api.traces.getScenario(traceId)).toEqual(saved)
  })

  test("twenty appends made at the same time all land, after what was saved", async () => {
    const { traceId } = await traceWithScenario()
    const added = Array.from({ length: 20 }, (_, index) => `item ${index}`)
    await Promise.all(
      added.map((item) =>
        api.traces.saveScenario({
          traceId,
          appendData: { history: [fact(item)], missing: [item] },
        }),
      ),
    )
    const { history, missing } = (await api.traces.getScenario(traceId)).data
    expect(missing.toSorted()).toEqual(added.toSorted())
    expect(history.map(({ quote }) => quote)).toEqual(["Prefers mornings", ...missing])
  })

  test("the actual outcome is kept when left out, and cleared by null", async () => {
    const { traceId } = await traceWithScenario()
    const action = {
      name: "send_sms",
      details: { to: "+15555550100" },
      result: "sent",
      failed: false,
      at: null,
    }
    await api.traces.saveScenario({
      traceId,
      actualOutcome: { summary: "Texted", actions: [action] },
    })
    const renamed = await api.traces.saveScenario({ traceId, name: "Renamed" })
    expect(renamed.actualOutcome).toEqual({ summary: "Texted", actions: [action], source: null })
    expect(
      (await api.traces.saveScenario({ traceId, actualOutcome: null })).actualOutcome,
    ).toBeNull()
  })

  test("categories are replaced as a set, sorted by title, and drop out when deleted", async () => {
    const { traceId } = await traceWithScenario()
    const [zebra, apple] = await Promise.all(
      ["Zebra", "Apple"].map((title) => api.categories.save({ title })),
    )
    const titles = ({ categories }) => categories.map(({ title }) => title)
    expect(
      titles(await api.traces.saveScenario({ traceId, categoryIds: [zebra.id, apple.id] })),
    ).toEqual(["Apple", "Zebra"])
    await api.categories.delete(apple.id)
    expect(titles(await api.traces.getScenario(traceId))).toEqual(["Zebra"])
    expect(titles(await api.traces.saveScenario({ traceId, categoryIds: [] }))).toEqual([])
  })

  test("a source may cite only the scenario's own trace", async () => {
    const { traceId, rootSpanId } = await traceWithScenario()
    const other = await ingestTrace(server)
    const citing = (spanId) => ({
      history: [fact("9am", { spanId, sourceField: "input", text: "9am" })],
    })
    await api.traces.saveScenario({ traceId, appendData: citing(rootSpanId) })
    await expect(
      api.traces.saveScenario({ traceId, appendData: citing(other.rootSpanId) }),
    ).rejects.toThrow(other.rootSpanId)
    expect((await api.traces.getScenario(traceId)).data.history).toHaveLength(2)
  })

  const missingId = randomUUID()
  test.each([
    [{ data, appendData: { missing: ["x"] } }, "not both"],
    [{ appendData: {} }, "at least one history entry"],
    [{}, "at least one of"],
    [{ name: "Changed", categoryIds: [missingId] }, missingId],
  ])("%j is refused, and changes nothing", async (changes, cause) => {
    const { traceId, scenario } = await traceWithScenario()
    await expect(api.traces.saveScenario({ traceId, ...changes })).rejects.toMatchObject({
      status: 400,
      message: expect.stringContaining(cause),
    })
    expect(await api.traces.getScenario(traceId)).toEqual(scenario)
  })
})

describe("records", () => {
  const seen = { kind: "calendar_event", asOf: "run", text: "At ten", quote: 'The "big" meeting' }
  const unseen = { kind: "email", asOf: "now", text: "The meeting moved" }

  test("each is traced to the span that saw it, and coverage counts only as of the run", async () => {
    const { traceId, spanIds } = await ingestTrace(server, sketch)
    const coverage = { calendar_event: true, email: { complete: true, asOf: "now" }, memory: false }
    expect(await save({ traceId, records: [seen, unseen], sources: { coverage } })).toMatchObject({
      extractor: "root input",
      records: [{ source: { spanId: spanIds.calendar, sourceField: "output" } }, { source: null }],
      fullyReadKinds: ["calendar_event"],
    })
    expect(await save({ traceId, records: [] })).toMatchObject({ records: [], sources: null })
  })

  test("they go alone, by trace id, and never on a replay", async () => {
    const { traceId, scenario } = await traceWithScenario()
    await expect(save({ traceId, records: [seen], name: "x" })).rejects.toThrow("Records go alone")
    await expect(save({ scenarioId: scenario.id, records: [seen] })).rejects.toThrow(
      "need a traceId",
    )
    await expect(save({ scenarioId: scenario.id, traceId, name: "x" })).rejects.toThrow("not both")
    const replay = await ingestTrace(server, { raw: { input_source_trace_id: traceId } })
    await expect(save({ traceId: replay.traceId, records: [seen] })).rejects.toThrow("is a replay")
    await expect(api.traces.getScenario(replay.traceId)).rejects.toMatchObject({ status: 404 })
  })
})

describe("review", () => {
  const statusOf = async (traceId) => (await api.traces.getScenario(traceId)).review.status

  test("a flagged scenario returns to the inbox once fixed, and is done once accepted", async () => {
    const account = await server.newAccount()
    const [{ traceId }, second] = [
      await traceWithScenario(account),
      await traceWithScenario(account),
    ]
    const list = (input) => account.api.http.request("GET /scenarios", input)
    const tracesIn = async (queue) =>
      (await list({ queue })).scenarios.map((each) => each.sourceTraceId)

    await save({ traceId, needsUpdatingNote: "The topic is wrong" }, account.api)
    expect(await tracesIn("needs_updating")).toEqual([traceId])
    await save({ traceId, data, needsUpdatingResolution: "Mended" }, account.api)
    expect(await tracesIn("inbox")).toEqual([second.traceId, traceId])
    await account.api.http.request("POST /scenarios/review", { traceId, verdict: true })

    const first = await list({ limit: 1 })
    expect(first.counts).toEqual({
      inbox: 1,
      needs_label: 1,
      needs_review: 0,
      needs_updating: 0,
      done: 1,
    })
    const next = await list({ limit: 1, cursor: first.nextCursor })
    expect(next).toMatchObject({ scenarios: [{ review: { status: "done" } }], nextCursor: null })
  })

  test("a note becomes at most four pending assertions, and approving them finishes it", async () => {
    const { traceId } = await traceWithScenario()
    judge.reply = (request) =>
      request.asks === "drafts"
        ? { answer: draftsAnswer(request, ["a", "b", "c", "d", "e"]) }
        : undefined
    const started = await review({
      traceId,
      verdict: false,
      note: "It should ask first",
      draftAssertions: true,
    })
    expect(started.review.status).toBe("drafting")
    await expect.poll(() => statusOf(traceId)).toBe("needs_review")

    const { draftAssertionIds: assertionIds } = (await api.traces.getScenario(traceId)).review
    expect(assertionIds).toHaveLength(4)
    await api.traces.reviewAssertions({ traceId, assertionIds, approvalState: "approved" })
    expect(await statusOf(traceId)).toBe("done")
  })

  test("a failed drafting keeps the note and says why", async () => {
    const { traceId } = await traceWithScenario()
    judge.reply = () => ({ status: 400, message: "No such model" })
    await review({ traceId, note: "It should ask first", draftAssertions: true })
    await expect.poll(() => statusOf(traceId)).toBe("drafting_failed")
    expect((await api.traces.getScenario(traceId)).review).toMatchObject({
      note: "It should ask first",
      draftError: expect.stringContaining("No such model"),
    })
  })
})

test("a review names its author, and null clears its note", async () => {
  const { traceId } = await traceWithScenario()
  await review({ traceId, verdict: false, note: "Too slow" })
  expect((await review({ traceId, verdict: true })).review.note).toBe("Too slow")
  expect((await review({ traceId, note: null })).review).toMatchObject({
    verdict: true,
    note: null,
    reviewedBy: { fullName: "Owner" },
  })
})

test("an edit or a review of an older version is refused, with the present text", async () => {
  const { traceId, scenario } = await traceWithScenario()
  const outdated = { traceId, expectedVersion: scenario.version }
  const { version } = await review({ ...outdated, verdict: false, note: "Too slow" })
  const refusal = { status: 409, message: expect.stringContaining('"Too slow"') }
  await expect(review({ ...outdated, verdict: true })).rejects.toMatchObject(refusal)
  await expect(api.traces.saveScenario({ ...outdated, name: "Mine" })).rejects.toMatchObject(
    refusal,
  )
  expect(await save({ traceId, expectedVersion: version, name: "Mine" })).toMatchObject({
    name: "Mine",
  })
})
