import { colleagueOf, ingestTrace, ingestTraces } from "@bitfab/test-support"
import { describe, expect, test } from "vitest"
import { serveFreshAccounts } from "../../../test/fresh-account"
import { approve, replayOf, saveOne, settledVerdicts } from "../../../test/scoring"

const { account } = await serveFreshAccounts()

/** A pending assertion, and what each of two people can do to it. */
async function shared() {
  const { traceId, rootSpanId } = await ingestTrace(account)
  const { id } = await saveOne(account, traceId, { assertion: "Refunds $20" })
  const actions = (who) => ({
    edit: (changes) => saveOne(who, traceId, { id, ...changes }),
    decide: (approvalState, version?) =>
      who.api.traces.reviewAssertions({
        assertionIds: [id],
        approvalState,
        expectedVersions: version && { [id]: version },
      }),
    undo: () => who.api.traces.undoReview({ assertionIds: [id] }),
  })
  const read = async () => (await account.api.traces.getAssertions(traceId)).assertions[0]
  const ann = actions(await colleagueOf(account, "Ann"))
  return { id, traceId, rootSpanId, read, ann, me: actions(account) }
}

describe("a write that names the version it saw", () => {
  test("is refused after a colleague's edit, and quotes the new wording", async () => {
    const { id, traceId, read, ann, me } = await shared()
    const { version } = await read()
    await ann.edit({ assertion: "Refunds $200" })
    const edited = await read()
    const selection = { traceId, assertionIds: [id], expectedVersions: { [id]: version } }
    const writes = [
      () => me.decide("approved", version),
      () => me.edit({ assertion: "Refunds $20", humanNote: "Fine", expectedVersion: version }),
      () => account.api.traces.reviewAssertions({ ...selection, approvalState: "rejected" }),
      () => account.api.traces.archiveAssertions(selection),
      () => account.api.traces.undoReview(selection),
      () =>
        account.api.http.request("POST /traces/:traceId/assertions", {
          traceId,
          assertions: [{ id, approvalState: "approved", expectedVersion: version }],
        }),
    ]
    for (const write of writes) {
      const message = expect.stringContaining('now reads "Refunds $200"')
      await expect(write()).rejects.toMatchObject({ status: 409, message })
    }
    expect(await read()).toEqual(edited)
    expect(await me.decide("approved", edited.version)).toMatchObject([
      { approvalState: "approved" },
    ])
  })

  test("wins once when two people decide at the same moment", async () => {
    const { read, ann, me } = await shared()
    const { version } = await read()
    const decisions = [ann.decide("approved", version), me.decide("rejected", version)]
    const outcomes = await Promise.allSettled(decisions)
    expect(outcomes.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"])
    expect((await read()).earlierDecisions).toEqual([])
  })
})

describe("undo", () => {
  test("restores a colleague's approval, with their name and its time", async () => {
    const { read, ann, me } = await shared()
    const [{ approvedBy, approvedAt }] = await ann.decide("approved")
    expect(await me.decide("rejected")).toMatchObject([
      { earlierDecisions: [{ approvalState: "approved", by: approvedBy, at: approvedAt }] },
    ])
    await me.undo()
    const restored = { approvalState: "approved", approvedBy, approvedAt, earlierDecisions: [] }
    expect(await read()).toMatchObject(restored)
    expect(approvedBy.fullName).toBe("Ann")
  })

  test("takes back a filing, and the decision that it reset", async () => {
    const { read, rootSpanId, ann, me } = await shared()
    const [tone, money] = await Promise.all(
      ["Tone", "Money"].map((title) => account.api.categories.save({ title })),
    )
    const categoryJustification = [{ spanId: rootSpanId, text: "About tone" }]
    await ann.edit({ category_id: tone.id, categoryJustification })
    await ann.decide("approved")
    expect(await me.edit({ category_id: money.id })).toMatchObject({ approvalState: "pending" })
    await me.undo()
    expect(await read()).toMatchObject({
      category_id: tone.id,
      categoryJustification,
      approvedBy: { fullName: "Ann" },
    })
  })

  test("of a new approval leaves the old one lost, so that experiments still miss it", async () => {
    const { traceId, ann, me } = await shared()
    await ann.decide("approved")
    await me.edit({ assertion: "Refunds $200" })
    await me.decide("approved")
    await me.undo()
    const { experimentId } = await replayOf(account, traceId)
    const gate = await account.api.http.request("GET /experiments/:experimentId/gate", {
      experimentId,
    })
    expect(gate.account.notCompared.map(({ reason }) => reason)).toContain("lost-approval")
  })

  test("never credits anyone with what they withdrew, or did not see", async () => {
    const { ann, me } = await shared()
    await expect(me.undo()).rejects.toThrow("has not been decided on")
    await ann.decide("approved")
    await ann.decide("pending")
    await expect(me.undo()).rejects.toThrow("someone else made its last change")
    await ann.decide("approved")
    await me.edit({ assertion: "Refunds $200" })
    await expect(me.undo()).rejects.toThrow("reworded")

    const { id, title } = await account.api.categories.save({ title: "Money" })
    await me.edit({ category_id: id })
    await ann.decide("approved")
    await me.decide("rejected")
    await account.api.categories.save({ id, title, description: "Only fees" })
    await expect(me.undo()).rejects.toThrow("its category has been edited")
  })
})

test("the assertions of many traces are approved in one call, all or nothing", async () => {
  const traces = await ingestTraces(account, [{}, {}, { error: "Lost" }])
  const entry = { assertion: "Does not throw", check: { kind: "noError" as const } }
  const updates = traces.map(({ traceId }) => ({ traceId, assertions: [entry] }))
  const saved = await account.api.traces.saveAssertionsAll({ updates })
  const review = {
    assertionIds: saved.map(({ id }) => id),
    approvalState: "approved" as const,
    expectedVersions: Object.fromEntries(saved.map(({ id, version }) => [id, version])),
  }
  await approve(account, saved[2].traceId, saved[2].id)
  await expect(account.api.traces.reviewAssertions(review)).rejects.toMatchObject({ status: 409 })
  const pending = { approvalStates: ["pending" as const] }
  expect((await account.api.http.request("GET /assertions", pending)).counts.pending).toBe(2)

  delete review.expectedVersions[saved[2].id]
  await account.api.traces.reviewAssertions(review)
  const verdicts = await Promise.all(traces.map(({ traceId }) => settledVerdicts(account, traceId)))
  expect(verdicts.map(({ verdict }) => verdict)).toEqual(["pass", "pass", "fail"])
})
