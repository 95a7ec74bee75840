import { randomUUID } from "node:crypto"
import { ingestTrace, startTestServer } from "@bitfab/test-support"
import { afterAll, expect, test } from "vitest"
import { approved, saveOne } from "../../../test/scoring"

const server = await startTestServer()
afterAll(() => server.close())
const { api } = server

async function filedAssertion() {
  const category = await api.categories.save({ title: "Tone", description: "How it sounds" })
  const { traceId, rootSpanId: spanId } = await ingestTrace(server)
  const id = await approved(server, traceId, {
    assertion: "Stays polite",
    category_id: category.id,
    categoryJustification: [{ spanId, text: "About tone" }],
  })
  const read = async () => (await api.traces.getAssertions(traceId)).assertions[0]
  return { category, traceId, id, read }
}

test("a category is created, filed under, unfiled and deleted", async () => {
  const { traceId } = await ingestTrace(server)
  const category = await api.categories.save({
    title: "Mandate compliance",
    description: "Checks explicit user instructions",
  })
  expect(category.organizationId).toBe(server.organizationId)
  const [assertion] = await api.traces.saveAssertions({
    traceId,
    assertions: [{ assertion: "Escalates conflicting requests", category_id: category.id }],
  })
  const { id, title, description } = category
  expect(assertion?.category).toEqual({ id, title, description })
  const [unfiled] = await api.traces.saveAssertions({
    traceId,
    assertions: [
      { id: assertion?.id, assertion: assertion?.assertion as string, category_id: null },
    ],
  })
  expect(unfiled).toMatchObject({ category_id: null, category: null })
  expect(await api.categories.delete(id)).toEqual(category)
  await expect(api.categories.get(id)).rejects.toMatchObject({ status: 404 })
})

test("an edit keeps an omitted description, and an empty one clears it", async () => {
  const { id } = await api.categories.save({ title: "Old", description: "Kept" })
  expect(await api.categories.save({ id, title: "New" })).toMatchObject({ id, description: "Kept" })
  await api.categories.save({ id, title: "New", description: "" })
  expect(await api.categories.get(id)).toMatchObject({ title: "New", description: "" })
})

test("categories are listed by title, within their organization", async () => {
  const other = await server.newAccount()
  for (const title of ["safety", "Tone", "Accuracy"]) await other.api.categories.save({ title })
  const listed = await other.api.categories.list()
  expect(listed.map((category) => category.title)).toEqual(["Accuracy", "safety", "Tone"])
  const id = listed[0]?.id as string
  await expect(api.categories.save({ id, title: "Mine" })).rejects.toMatchObject({ status: 404 })
  await expect(api.categories.delete(id)).rejects.toMatchObject({ status: 404 })
})

test("a blank title and an unknown id are refused", async () => {
  await expect(api.categories.save({ title: " " })).rejects.toThrow("title: must not be blank")
  await expect(api.categories.save({ id: randomUUID(), title: "A" })).rejects.toThrow("not found")
})

test("a new title keeps every decision, and a new description reopens only the approvals", async () => {
  const { category, traceId } = await filedAssertion()
  const { id } = category
  const rejected = await saveOne(server, traceId, { assertion: "Is curt", category_id: id })
  await api.traces.reviewAssertions({ assertionIds: [rejected.id], approvalState: "rejected" })
  const read = async () => (await api.traces.getAssertions(traceId)).assertions
  const save = (changes) =>
    api.http.request("POST /categories", { id, title: "Manners", ...changes })

  expect(await save({})).toMatchObject({
    reopenedCount: 0,
    category: { assertionCount: 2, approvedCount: 1 },
  })
  expect(await read()).toMatchObject([{ approvalState: "approved" }, { approvalState: "rejected" }])
  expect(await save({ description: "Whether it says please" })).toMatchObject({ reopenedCount: 1 })
  expect(await read()).toMatchObject([
    { approvalState: "pending", earlierDecisions: [{ approvalState: "approved" }] },
    { approvalState: "rejected" },
  ])
})

test("an edit or a deletion of an older version is refused", async () => {
  const { id, version: expectedVersion } = await api.categories.save({ title: "Old" })
  await api.categories.save({ id, title: "New", expectedVersion })
  await expect(api.categories.save({ id, title: "Old", expectedVersion })).rejects.toThrow(
    'now "New"',
  )
  const deletion = api.http.request("DELETE /categories/:categoryId", {
    categoryId: id,
    expectedVersion,
  })
  await expect(deletion).rejects.toMatchObject({ status: 409 })
})

test("deleting a category leaves its assertions and their verdicts, unfiled", async () => {
  const { category, traceId, id, read } = await filedAssertion()
  await api.verdicts.save({ traceId, assertionId: id, verdict: "pass", annotation: "Polite" })
  await api.categories.delete(category.id)
  expect(await read()).toMatchObject({
    category: null,
    category_id: null,
    categoryJustification: null,
    approvalState: "approved",
  })
  expect((await api.verdicts.get(traceId))?.verdict).toBe("pass")
})
