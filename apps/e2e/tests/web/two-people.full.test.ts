import { colleagueOf, ingestTrace } from "@bitfab/test-support"
import { expect, test } from "vitest"
import { button, expectText, region, submitDialog, useWebApp } from "./browser"
import { agentRun, approveAssertions, saveAssertions } from "./fixtures"

const app = useWebApp()

async function team() {
  const account = await app.server.newAccount()
  const { traceId } = await ingestTrace(account, agentRun("Where is order 7?"))
  const ann = await colleagueOf(account, "Ann")
  const stored = async () => (await account.api.traces.getAssertions(traceId)).assertions
  return { account, ann, traceId, stored, path: `/traces/${traceId}?tab=assertions` }
}

/** In a browser of her own. */
async function reword(ann, path, wording) {
  const page = await app.open(ann, path)
  await button(page, "Edit assertion").click()
  await page.getByLabel("What should be true").fill(wording)
  await submitDialog(page, "Save assertion")
  return page
}

test("words that changed since they were shown are not approved, and the new ones appear", async () => {
  const { account, ann, traceId, stored, path } = await team()
  await saveAssertions(account, traceId, [{ assertion: "Refunds $20" }])
  const page = await app.open(account, "/review")
  const selected = region(page, "Selected assertion").getByRole("heading").first()
  await expectText(selected, "Refunds $20")
  await reword(ann, path, "Refunds $9,000")

  await page.keyboard.press("a")
  await expectText(
    page.getByRole("alert"),
    /"Refunds \$20" was not approved.*reads "Refunds \$9,000"/,
  )
  await expectText(selected, "Refunds $9,000")
  expect(await stored()).toMatchObject([{ approvalState: "pending" }])
  await page.keyboard.press("a")
  await expect.poll(stored).toMatchObject([{ approvalState: "approved" }])
})

test("a note saved from an older form does not undo a colleague's edit, and is not lost", async () => {
  const { account, ann, traceId, stored, path } = await team()
  await saveAssertions(account, traceId, [{ assertion: "Refunds $20" }])
  const page = await app.open(account, path)
  await button(page, "Edit assertion").click()
  await page.getByText("Criteria, target and note").click()
  await page.getByLabel("Note", { exact: true }).fill("Ask billing")
  await reword(ann, path, "Refunds $9,000")

  await button(page, "Save assertion").click()
  await expectText(page.getByRole("alert"), 'now reads "Refunds $9,000"')
  expect(await stored()).toMatchObject([{ humanNote: null }])
  await expect
    .poll(() => page.getByLabel("What should be true").inputValue())
    .toBe("Refunds $9,000")
  await submitDialog(page, "Save assertion")
  expect(await stored()).toMatchObject([{ assertion: "Refunds $9,000", humanNote: "Ask billing" }])
})

function addNote({ api }, traceId, { id }) {
  return api.traces.saveAssertions({ traceId, assertions: [{ id, humanNote: "Ask billing" }] })
}

test("approving again after a refusal approves the refused assertion, not its neighbour", async () => {
  const { account, ann, traceId, stored } = await team()
  const [first] = await saveAssertions(account, traceId, [{ assertion: "A" }, { assertion: "B" }])
  const page = await app.open(account, `/review?assertion=${first.id}`)
  await button(page, "Approve").waitFor()
  await addNote(ann, traceId, first)
  await page.keyboard.press("a")
  await expectText(page.getByRole("alert"), '"A" was not approved')
  await expectText(region(page, "Selected assertion"), "Ask billing")
  await page.keyboard.press("a")
  const states = async () => (await stored()).map((each) => [each.assertion, each.approvalState])
  await expect
    .poll(async () => Object.fromEntries(await states()))
    .toEqual({ A: "approved", B: "pending" })
})

test("a refused form keeps its check, category and assignee, and takes the colleague's note", async () => {
  const { account, ann, traceId, stored, path } = await team()
  await account.api.categories.save({ title: "Money" })
  const [saved] = await saveAssertions(account, traceId, [{ assertion: "Never refunds" }])
  const page = await app.open(account, path)
  await button(page, "Edit assertion").click()
  await page.getByLabel("Decided by").selectOption("notCalled")
  await page.getByLabel("Span name").fill("refund")
  await page.getByLabel("Category", { exact: true }).selectOption({ label: "Money" })
  await page.getByLabel("Assignee").selectOption({ label: "Ann" })
  await addNote(ann, traceId, saved)
  await button(page, "Save assertion").click()
  await expect.poll(() => page.locator("[name=humanNote]").inputValue()).toBe("Ask billing")
  await submitDialog(page, "Save assertion")
  expect(await stored()).toMatchObject([
    {
      check: { kind: "notCalled", span: "refund" },
      category: { title: "Money" },
      assignee: { fullName: "Ann" },
      humanNote: "Ask billing",
    },
  ])
})

test("a refused approval of many keeps its ticks, but for what was reworded", async () => {
  const { account, ann, traceId } = await team()
  const wordings = ["Greets", "Refunds $20"].map((assertion) => ({ assertion }))
  const [, { id }] = await saveAssertions(account, traceId, wordings)
  const page = await app.open(account, "/review")
  await button(page, "Approve many").click()
  await page.getByLabel("Tick all").check()
  const assertions = [{ id, assertion: "Refunds $9,000" }]
  await ann.api.traces.saveAssertions({ traceId, assertions, skipGuidedRewrite: true })
  await button(page, "Approve ticked").click()
  expect(await page.getByLabel("Refunds $9,000 (1 trace)").isChecked()).toBe(false)
  expect(await page.getByLabel("Greets (1 trace)").isChecked()).toBe(true)
})

test("a scenario that a colleague has judged is not judged over unseen", async () => {
  const { account, ann, traceId } = await team()
  const { scenario } = await account.api.http.request("POST /scenarios", { traceId })
  const pages = []
  for (const [who, verdict] of [
    [account, "Pass"],
    [ann, "Fail"],
  ]) {
    const page = await app.open(who, `/scenarios/${scenario.id}`)
    await button(page, "Judge this run").click()
    await page.getByLabel(verdict, { exact: true }).check()
    pages.push(page)
  }
  const [mine, hers] = pages
  await hers.getByLabel("Note", { exact: true }).fill("No date")
  await submitDialog(hers, "Save verdict")
  await button(mine, "Save verdict").click()
  await expectText(mine.getByRole("alert"), 'the verdict fail, with the note "No date"')
  expect((await account.api.traces.getScenario(traceId)).review).toMatchObject({
    verdict: false,
    reviewedBy: { fullName: "Ann" },
  })
  await expect.poll(() => mine.getByLabel("Note", { exact: true }).inputValue()).toBe("No date")
  expect(await mine.getByLabel("Pass", { exact: true }).isChecked()).toBe(true)
})

test("undoing the rejection of a colleague's approval brings their approval back", async () => {
  const { account, ann, traceId, stored, path } = await team()
  await saveAssertions(account, traceId, [{ assertion: "Refunds $20" }])
  const hers = await app.open(ann, path)
  await button(hers, "Approve").click()
  await hers.getByText("Approved by Ann").waitFor()

  const page = await app.open(account, "/review?state=approved")
  await expectText(region(page, "Selected assertion"), "Approved by Ann")
  await page.keyboard.press("r")
  await expect.poll(stored).toMatchObject([{ approvalState: "rejected" }])
  await hers.reload()
  await expectText(hers.getByRole("tabpanel"), /Earlier\s+Approved by Ann.*Rejected by Owner/s)
  await page.keyboard.press("u")
  await expect.poll(stored).toMatchObject([{ approvedBy: { fullName: "Ann" } }])
  await expectText(region(page, "Selected assertion"), "Approved by Ann")
})

test("filing a colleague's approved assertion says what it resets, and is undone", async () => {
  const { account, ann, traceId, stored } = await team()
  await account.api.categories.save({ title: "Money" })
  await approveAssertions(ann, traceId, [{ assertion: "Refunds $20" }])
  const page = await app.open(account, "/review?state=approved")
  await expectText(region(page, "Selected assertion"), "Changing it resets Ann's approval")
  await page.getByLabel("Category", { exact: true }).selectOption({ label: "Money" })
  await expectText(page.getByRole("status"), "Filed, and moved to Pending")
  await expect.poll(stored).toMatchObject([{ approvalState: "pending" }])
  await button(page, "Undo").click()
  await expect.poll(stored).toMatchObject([{ approvedBy: { fullName: "Ann" }, category: null }])
})

test("a member is invited by a link, given a key, renamed and removed", async () => {
  const account = await app.server.newAccount()
  const page = await app.open(account, "/settings")
  const members = region(page, "Members")
  await button(page, "Add member").click()
  await page.getByLabel("Email").fill("ann@example.com")
  await page.getByLabel("Name", { exact: true }).fill("Ann")
  await submitDialog(page, "Add member")
  const hers = await app.newPage()
  await hers.goto(await members.locator("pre").innerText())
  await expectText(hers.getByRole("navigation"), "Ann")

  await button(page, "New key").click()
  await page.getByLabel("Owner").selectOption({ label: "Ann" })
  await submitDialog(page, "Create key")
  const apiKey = await region(page, "API keys").locator("pre").innerText()
  await expectText((await app.open({ config: { apiKey } }, "/")).getByRole("navigation"), "Ann")

  const row = members.getByRole("row", { name: /ann@example/ })
  await button(row, "Edit").click()
  await page.getByLabel("Name", { exact: true }).fill("Ann Lee")
  await submitDialog(page, "Save member")
  await button(row, "Remove").click()
  await expectText(page.locator("[data-modal]"), /Remove Ann Lee\?.*1 API key, signs them out/s)
  await submitDialog(page, "Remove member")
  // Her page is waiting for a first trace, so it finds out by itself.
  await expectText(hers.getByRole("heading", { level: 1 }), "Sign in")
})

test("the first owner is asked for a name and an address", async () => {
  const page = await app.open(await app.server.newAccount(), "/categories")
  await button(page, "Add your name").click()
  await page.getByLabel("Email").fill("omar@example.com")
  await page.getByLabel("Name", { exact: true }).fill("Omar")
  await button(page, "Save member").click()
  await expectText(page.getByRole("navigation"), "Omar")
  expect(await button(page, "Add your name").count()).toBe(0)
})
