import { colleagueOf, ingestTrace, ingestTraces } from "@bitfab/test-support"
import { expect, test } from "vitest"
import { gate } from "../../../server/test/scoring"
import { button, expectText, region, submitDialog, useWebApp } from "./browser"
import { agentRun, approveAssertions, saveAssertions } from "./fixtures"

const app = useWebApp()

/** Three pending assertions, listed as First, Second, Third. */
async function openQueue(path = "/review", prepare = async (_account) => {}) {
  const account = await app.server.newAccount()
  const { traceId } = await ingestTrace(account, agentRun("Where is order 7?"))
  await saveAssertions(
    account,
    traceId,
    ["Third", "Second", "First"].map((assertion) => ({ assertion })),
  )
  await prepare(account)
  const stored = async () => (await account.api.traces.getAssertions(traceId)).assertions.reverse()
  const states = async () => (await stored()).map(({ approvalState }) => approvalState)
  const page = await app.open(account, path)
  const selected = region(page, "Selected assertion").getByRole("heading").first()
  await expectText(selected, "First")
  return { account, traceId, page, selected, stored, states }
}

test.each(["/review", "/review?assignee=unassigned"])(
  "typing a name into Assignee only assigns, on %s",
  async (path) => {
    const { page, stored, states } = await openQueue(path, async (account) => {
      for (const name of ["Olga", "Omar"]) await colleagueOf(account, name)
    })
    await page
      .getByLabel("Assignee", { exact: true })
      .getByText("Omar")
      .waitFor({ state: "attached" })
    await page.getByLabel("Category", { exact: true }).focus()
    await page.keyboard.press("Tab")
    await page.keyboard.type("Om")
    const assignees = async () => (await stored()).map(({ assignee }) => assignee?.fullName)
    await expect.poll(assignees).toEqual(["Omar", undefined, undefined])
    await expectText(page.getByRole("listbox"), path === "/review" ? "Omar" : /^Second/)
    await page.keyboard.type("ar")

    // Writes are sent in order, so any decision that those keys made is stored before this one.
    await button(page, "Reject").click()
    await expect.poll(states).toEqual(["rejected", "pending", "pending"])
    expect(await stored()).toMatchObject([{ earlierDecisions: [] }, {}, {}])
    expect(await page.getByRole("alert").count()).toBe(0)
  },
)

test("the selected assertion is kept in the address, and comes back after a visit to its trace", async () => {
  const { page, selected, traceId } = await openQueue()
  await page.keyboard.press("j")
  await expectText(selected, "Second")
  await page.getByRole("link", { name: "Open trace" }).click()
  await page.getByRole("tree").waitFor()
  expect(page.url()).toBe(`${app.server.url}/traces/${traceId}`)
  await page.goBack()
  await expectText(selected, "Second")
})

test("a double click approves one assertion", async () => {
  const { page, selected, states } = await openQueue()
  await button(page, "Approve").dblclick({ delay: 80 })
  await expectText(selected, "Second")
  await page.keyboard.press("r")
  await expect.poll(states).toEqual(["approved", "rejected", "pending"])
})

test("when the first of two decisions fails, the error names it and it is back in the list", async () => {
  const { page, selected, states } = await openQueue()
  const { opened, open } = gate()
  await page.route("**/assertions/review", (route) => opened.then(() => route.abort()), {
    times: 1,
  })
  await page.keyboard.press("a")
  await expectText(selected, "Second")
  await page.keyboard.press("a")
  await expectText(selected, "Third")
  open()
  await expectText(page.getByRole("alert"), '"First" was not approved. Could not reach')
  await expect.poll(states).toEqual(["pending", "approved", "pending"])
  await expectText(page.getByRole("listbox"), /First.*Third/s)
})

test("a link to an assertion that has been decided shows that one", async () => {
  const { account, traceId, page, selected } = await openQueue()
  const [{ id }] = await approveAssertions(account, traceId, [{ assertion: "Decided" }])
  await page.goto(`${app.server.url}/review?assertion=${id}`)
  await expectText(selected, "Decided")
  await expectText(region(page, "Selected assertion"), "Approved by Owner")
  await account.api.traces.archiveAssertions({ traceId, assertionIds: [id] })
  await page.reload()
  await expectText(page.getByRole("alert"), "has been archived")
})

test("one assertion is added to many traces, and many are approved and undone in one step", async () => {
  const account = await app.server.newAccount()
  const traces = await ingestTraces(
    account,
    ["A", "B", "C"].map((name) => agentRun(name)),
  )
  await saveAssertions(account, traces[0].traceId, [{ assertion: "Is brief" }])
  const counts = async () =>
    (await account.api.http.request("GET /assertions", { approvalStates: ["pending"] })).counts
  const page = await app.open(account, "/traces")
  async function addToAll(wording, approves) {
    await button(page, "Add assertion").click()
    await page.getByLabel("What should be true").fill(wording)
    await page.getByLabel("Decided by").selectOption("noError")
    await page.getByLabel("Approve it too").setChecked(approves)
    await submitDialog(page, "Add assertion")
  }
  await page.getByLabel(/^Select all/).check()
  await addToAll("Ends well", true)
  await addToAll("Does not throw", false)
  expect(await counts()).toMatchObject({ pending: 4, approved: 3 })

  await page.getByRole("link", { name: "Review", exact: true }).click()
  await button(page, "Approve many").click()
  await page.getByLabel("Does not throw (3 traces)").check()
  await submitDialog(page, "Approve ticked")
  expect(await counts()).toMatchObject({ pending: 1, approved: 6 })
  await page.keyboard.press("u")
  await expect.poll(counts).toMatchObject({ pending: 4, approved: 3 })
})
