import type { RouteInput } from "@bitfab/api"
import { ingestTrace, ingestTraces, startTestServer } from "@bitfab/test-support"
import { afterAll, expect, test } from "vitest"
import { approve, approved, replayOf, saveOne } from "../../../test/scoring"

const server = await startTestServer()
afterAll(() => server.close())
const { api } = server
const { id, fullName, email, imageUrl } = (await api.http.request("GET /me", {})).member
const owner = { id, fullName, email, imageUrl }
const category = await api.categories.save({ title: "Booking" })
await api.http.request("POST /organizationMembers", { email: "reviewer@example.com" })

test("a decision is credited to the key's owner, and reopening clears it", async () => {
  const { traceId } = await ingestTrace(server)
  const assertionIds = [(await saveOne(server, traceId, { assertion: "Books it" })).id]
  for (const approvalState of ["approved", "rejected"] as const) {
    expect(
      await api.traces.reviewAssertions({ traceId, assertionIds, approvalState }),
    ).toMatchObject([{ approvalState, approvedBy: owner, approvedAt: expect.any(String) }])
  }
  await api.traces.reviewAssertions({ traceId, assertionIds, approvalState: "pending" })
  expect((await api.traces.getAssertions(traceId)).assertions).toMatchObject([
    { approvalState: "pending", approvedBy: null, approvedAt: null },
  ])
})

test("a review with one id from another trace decides nothing", async () => {
  const [own, other] = await ingestTraces(server, [{}, {}])
  const traceId = own?.traceId as string
  const { id } = await saveOne(server, traceId, { assertion: "Mine" })
  const stray = await saveOne(server, other?.traceId as string, { assertion: "Theirs" })
  await expect(approve(server, traceId, id, stray.id)).rejects.toMatchObject({ status: 404 })
  expect((await api.traces.getAssertions(traceId)).assertions[0]?.approvalState).toBe("pending")
})

test.each([
  ["wording", { assertion: "Books the 9am" }, "pending"],
  ["pass criteria", { passCriteria: "A booking exists" }, "pending"],
  ["fail criteria", { failCriteria: "None exists" }, "pending"],
  ["target", { targetOnEvaluatedTrace: { kind: "output" } }, "pending"],
  ["check", { check: { kind: "output", equals: { a: 1, b: 3 } } }, "pending"],
  ["category", { category_id: category.id }, "pending"],
  ["assignee", { assigneeEmail: "reviewer@example.com" }, "approved"],
  ["note", { humanNote: "Seen twice" }, "approved"],
  ["key order of the check", { check: { kind: "output", equals: { b: 2, a: 1 } } }, "approved"],
] as const)(
  "after a change of its %s (%j), an approved assertion is %s",
  async (_field, edit, state) => {
    const { traceId } = await ingestTrace(server)
    const check = { kind: "output", equals: { a: 1, b: 2 } } as const
    const id = await approved(server, traceId, { assertion: "Books it", check })
    const edited = await saveOne(server, traceId, { id, assertion: "Books it", ...edit })
    expect(edited).toMatchObject({
      approvalState: state,
      approvedBy: state === "approved" ? owner : null,
    })
  },
)

test("an entry may decide on a stored assertion, but not on one that it writes", async () => {
  const { traceId } = await ingestTrace(server)
  const { id } = await saveOne(server, traceId, { assertion: "Books it" })
  const send = (...assertions: RouteInput<"POST /traces/:traceId/assertions">["assertions"]) =>
    api.http.request("POST /traces/:traceId/assertions", { traceId, assertions })
  const approvalState = "approved"

  await expect(send({ assertion: "New", approvalState })).rejects.toThrow("A new assertion may not")
  await expect(send({ id, assertion: "Other", approvalState })).rejects.toThrow("change of content")
  await expect(send({ id, category_id: category.id, approvalState })).rejects.toThrow(
    "change of content",
  )
  await expect(send({ id, assertion: "Other" }, { id, approvalState })).rejects.toThrow(
    "named twice",
  )
  expect((await api.traces.getAssertions(traceId)).assertions).toMatchObject([
    { assertion: "Books it", category: null, approvalState: "pending" },
  ])

  expect((await send({ id, approvalState }, { assertion: "Pays" })).assertions).toMatchObject([
    { id, assertion: "Books it", approvalState, approvedBy: owner },
    { assertion: "Pays", approvalState: "pending" },
  ])
})

test("many traces' assertions are read at once, by state, a replay's through its original", async () => {
  const { traceId } = await ingestTrace(server)
  const id = await approved(server, traceId, { assertion: "In force" })
  await saveOne(server, traceId, { assertion: "A draft" })
  const replay = await replayOf(server, traceId)
  const foreign = await ingestTrace(await server.newAccount())
  const { traces } = await api.http.request("GET /traces/assertions", {
    traceIds: [replay.traceId, foreign.traceId, traceId],
    approvalStates: ["approved"],
  })
  expect(traces).toMatchObject([
    { traceId: replay.traceId, inheritedFrom: traceId, assertions: [{ id }] },
    { traceId, inheritedFrom: null, assertions: [{ id }] },
  ])
})

test("the queue is newest first, and its cursor holds its place while pages are reviewed", async () => {
  const account = await server.newAccount()
  const { traceId } = await ingestTrace(account, { name: "Ticket 7" })
  const assertions = [1, 2, 3, 4, 5].map((number) => ({ assertion: `Claim ${number}` }))
  await account.api.traces.saveAssertions({ traceId, assertions })

  const pages = []
  let cursor: string | null = null
  do {
    const input: RouteInput<"GET /assertions"> = { approvalStates: ["pending"], limit: 2, cursor }
    const page = await account.api.http.request("GET /assertions", input)
    await approve(account, traceId, ...page.assertions.map(({ id }) => id))
    pages.push(page)
    cursor = page.nextCursor
  } while (cursor)
  expect(pages.flatMap((page) => page.assertions.map((each) => each.assertion))).toEqual(
    assertions.map((each) => each.assertion).reverse(),
  )
  expect(pages.map((page) => page.counts)).toEqual([
    { pending: 5, approved: 0, rejected: 0 },
    null,
    null,
  ])
  expect(pages[0]?.assertions[0]).toMatchObject({
    traceName: "Ticket 7",
    traceFunctionKey: "agent",
  })
})

test("the queue and its counts filter by function, category and assignee", async () => {
  const account = await server.newAccount()
  const { http, categories } = account.api
  const { member } = await http.request("POST /organizationMembers", { email: "a@example.com" })
  const { id: categoryId } = await categories.save({ title: "Tone" })
  const chat = await ingestTrace(account, { key: "chat" })
  const mail = await ingestTrace(account, { key: "mail" })
  await saveOne(account, chat.traceId, { assertion: "filed", category_id: categoryId })
  await approved(account, mail.traceId, { assertion: "assigned", assigneeEmail: member.email })

  const list = async (filter: object) => {
    const page = await http.request("GET /assertions", {
      approvalStates: ["pending", "approved"],
      ...filter,
    })
    return [...page.assertions.map((each) => each.assertion), page.counts]
  }
  const filed = ["filed", { pending: 1, approved: 0, rejected: 0 }]
  const assigned = ["assigned", { pending: 0, approved: 1, rejected: 0 }]
  expect(await list({ traceFunctionKey: "chat" })).toEqual(filed)
  expect(await list({ categoryId })).toEqual(filed)
  expect(await list({ assigneeId: "unassigned" })).toEqual(filed)
  expect(await list({ categoryId: "unfiled" })).toEqual(assigned)
  expect(await list({ assigneeId: member.id })).toEqual(assigned)
})
