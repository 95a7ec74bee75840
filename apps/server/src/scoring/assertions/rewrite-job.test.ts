import { ingestTrace, rewriteAnswer } from "@bitfab/test-support"
import { expect, test } from "vitest"
import { approve, approved, gate, saveOne, startJudgedServer } from "../../../test/scoring"
import { now } from "../../base/db/columns"

const { server, judge } = await startJudgedServer()
const { traces } = server.api
const { db } = server.services

const SENT = "Books a good flight and is polite"
const notes = {
  changes: ["Named the flight"],
  separateAssertions: ["Is polite"],
  unresolved: ["Which day?"],
}
const rewriting = () => ({ answer: rewriteAnswer("Books the 06:15", notes) })

async function save() {
  const { traceId } = await ingestTrace(server)
  const [saved] = await traces.saveAssertions({ traceId, assertions: [{ assertion: SENT }] })
  return { traceId, saved, id: saved?.id as string }
}

async function afterTheCheck(traceId: string) {
  await expect.poll(() => db.selectFrom("jobs").select("id").execute()).toEqual([])
  return (await traces.getAssertions(traceId)).assertions
}

/** Saves, and holds the model's answer back until `open` is called. */
async function saveAndHold() {
  const answering = gate()
  judge.reply = ({ asks }) => (asks === "rewrite" ? answering.opened.then(rewriting) : undefined)
  const held = await save()
  await expect.poll(() => judge.requests.length).toBe(1)
  return { ...held, open: answering.open }
}

test("a save returns the text as sent, and the rewrite follows in place", async () => {
  judge.reply = rewriting
  const { traceId, saved, id } = await save()
  expect(saved).toMatchObject({ assertion: SENT, rewrite: { status: "pending" } })
  expect(await afterTheCheck(traceId)).toMatchObject([
    {
      id,
      assertion: "Books the 06:15",
      rewrite: { status: "rewritten", sentAssertion: SENT, error: null, ...notes },
    },
  ])
})

test("well-formed text is unchanged", async () => {
  expect(await afterTheCheck((await save()).traceId)).toMatchObject([
    { assertion: SENT, rewrite: { status: "unchanged", changes: [] } },
  ])
})

test.each([
  [{ status: 400 }, "HTTP 400"],
  [{ answer: rewriteAnswer(" ") }, "blank"],
])("a check that fails (%j) leaves the text as sent, and says why", async (reply, cause) => {
  judge.reply = () => reply
  expect(await afterTheCheck((await save()).traceId)).toMatchObject([
    { assertion: SENT, rewrite: { status: "check_failed", error: expect.stringContaining(cause) } },
  ])
})

test("nothing is checked when skipped, for a check, for approved text, or with no text", async () => {
  const { traceId } = await ingestTrace(server)
  const skipped = await saveOne(server, traceId, { assertion: SENT })
  const approvedId = await approved(server, traceId, { assertion: SENT })
  const saved = await traces.saveAssertions({
    traceId,
    assertions: [
      { assertion: SENT, check: { kind: "noError" } },
      { id: approvedId, assertion: SENT, humanNote: "Only a note" },
      { id: skipped.id, passCriteria: "A booking" },
    ],
  })
  expect([skipped, ...saved]).toMatchObject(Array(4).fill({ rewrite: { status: "not_checked" } }))
  expect(await afterTheCheck(traceId)).toMatchObject(
    Array(3).fill({ assertion: SENT, rewrite: null }),
  )
})

test("an assertion approved while the model answers keeps its wording and its approval", async () => {
  const { traceId, id, open } = await saveAndHold()
  await approve(server, traceId, id)
  open()
  expect(await afterTheCheck(traceId)).toMatchObject([
    { assertion: SENT, approvalState: "approved", rewrite: { status: "unchanged" } },
  ])
})

test.each([{ assertion: "My own words" }, { check: { kind: "noError" } }] as const)(
  "an assertion edited (%j) while the model answers keeps the edit",
  async (edit) => {
    const { traceId, id, open } = await saveAndHold()
    await saveOne(server, traceId, { id, ...edit })
    open()
    expect(await afterTheCheck(traceId)).toMatchObject([{ assertion: SENT, ...edit }])
  },
)

test("a check unfinished 15 minutes after the save has failed, and a late answer changes nothing", async () => {
  const { traceId, id, open } = await saveAndHold()
  const rewriteStartedAt = now(-15 * 60_000 - 1)
  await db.updateTable("assertions").set({ rewriteStartedAt }).where("id", "=", id).execute()
  const failed = [{ assertion: SENT, rewrite: { status: "check_failed" } }]
  expect((await traces.getAssertions(traceId)).assertions).toMatchObject(failed)
  open()
  expect(await afterTheCheck(traceId)).toMatchObject(failed)
})
