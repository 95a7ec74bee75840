import { ingestTrace, startFakeJudge } from "@bitfab/test-support"
import { afterAll, expect, test } from "vitest"
import { button, expectText, region, submitDialog, useWebApp } from "./browser"
import { agentRun, saveAssertions } from "./fixtures"

let judge = null
const app = useWebApp(async () => {
  judge = await startFakeJudge()
  return { env: judge.env }
})
afterAll(() => judge.close())

async function storedAssertions({ api }, traceId) {
  return (await api.traces.getAssertions(traceId)).assertions
}

test("the queue is worked by keyboard: approve, reject, undo", async () => {
  const account = await app.server.newAccount()
  const { traceId } = await ingestTrace(account, agentRun("Where is order 7?"))
  for (const assertion of ["Third", "Second", "First"]) {
    await saveAssertions(account, traceId, [{ assertion }])
  }
  const states = async () => {
    const stored = await storedAssertions(account, traceId)
    return Object.fromEntries(stored.map((row) => [row.assertion, row.approvalState]))
  }
  const page = await app.open(account, "/review")
  const selected = region(page, "Selected assertion").getByRole("heading").first()
  await expectText(selected, "First")

  await page.keyboard.press("j")
  await expectText(selected, "Second")
  await page.keyboard.press("a")
  await expectText(selected, "Third")
  await page.keyboard.press("r")
  await expect.poll(states).toEqual({ First: "pending", Second: "approved", Third: "rejected" })

  await button(page, "Undo").click({ trial: true })
  await page.keyboard.press("u")
  await expectText(selected, "Third")
  await expect.poll(states).toEqual({ First: "pending", Second: "approved", Third: "pending" })

  // Letters typed in a dialog are text, not decisions.
  await page.keyboard.press("e")
  await page.getByLabel("What should be true").clear()
  await page.keyboard.type("a rare jar")
  await submitDialog(page, "Save assertion")
  expect(await states()).toEqual({ First: "pending", Second: "approved", "a rare jar": "pending" })
})

test("an assertion is filed and assigned from the queue", async () => {
  const account = await app.server.newAccount()
  const { traceId } = await ingestTrace(account, agentRun("Where is order 7?"))
  await saveAssertions(account, traceId, [{ assertion: "It is polite" }])
  await account.api.categories.save({ title: "Tone" })
  await account.api.http.request("POST /organizationMembers", { email: "second@example.com" })
  const page = await app.open(account, "/review")
  await page.getByLabel("Category", { exact: true }).selectOption({ label: "Tone" })
  await expectText(page.getByRole("listbox"), "Tone")
  await page.getByLabel("Assignee", { exact: true }).selectOption("second@example.com")
  await expect
    .poll(() => storedAssertions(account, traceId))
    .toMatchObject([{ category: { title: "Tone" }, assignee: { email: "second@example.com" } }])
})

test("a check is written in the form, approved, decided, and overruled by a person", async () => {
  const trace = await ingestTrace(app.server, agentRun("Where is order 7?"))
  const page = await app.open(app.server, `/traces/${trace.traceId}?tab=assertions`)
  await button(page, "New assertion").click()
  await page.getByLabel("What should be true").fill("It looks the order up")
  await page.getByLabel("Decided by").selectOption("called")
  await page.getByLabel("Span name").fill("lookUpOrder")
  await page.getByLabel("With", { exact: true }).fill("{orderId: 7}")
  await button(page, "Save assertion").click()
  await expectText(page.getByRole("alert"), "is not valid JSON")
  await page.getByLabel("With", { exact: true }).fill('{"orderId": 7}')
  await submitDialog(page, "Save assertion")

  await button(page, "Approve").click()
  await expectText(page.getByRole("tabpanel"), /^Pass\b/m)
  const check = { kind: "called", span: "lookUpOrder", with: { orderId: 7 } }
  const approved = [{ check, source: "human", approvalState: "approved" }]
  expect(await storedAssertions(app.server, trace.traceId)).toMatchObject(approved)

  await button(page, "Edit assertion").click()
  await submitDialog(page, "Save assertion")
  expect(await storedAssertions(app.server, trace.traceId)).toMatchObject(approved)

  await page.getByRole("link", { name: "lookUpOrder" }).click()
  await expectText(region(page, "Output"), 'state: "sent"')
  await page.goBack()

  await button(page, "Give verdict").click()
  await page.getByLabel("Fail", { exact: true }).check()
  await page.getByLabel("Why").fill("It was the wrong order.")
  await submitDialog(page, "Save verdict")
  expect(await app.server.api.verdicts.get(trace.traceId)).toMatchObject({ verdict: "fail" })
})

test("generated assertions appear when the judge has drafted them", async () => {
  const { traceId } = await ingestTrace(app.server, agentRun("Where is order 7?"))
  const page = await app.open(app.server, `/traces/${traceId}?tab=assertions`)
  await button(page, "Generate").click()
  await submitDialog(page, "Generate")
  await expectText(page.getByRole("tabpanel"), /The run answers the request.*Pending/s)
})

test("a scenario is made from a trace, judged, and flagged into its queue", async () => {
  const account = await app.server.newAccount()
  const { traceId } = await ingestTrace(account, agentRun("Where is order 7?"))
  const page = await app.open(account, `/traces/${traceId}`)
  await button(page, "Make scenario").click()
  await submitDialog(page, "Make scenario")
  await expectText(region(page, "Trigger"), "Where is order 7?")

  const records = [{ kind: "message", asOf: "run", text: "Where is order 7?" }]
  const sources = { coverage: { message: true, email: false } }
  await account.api.http.request("POST /scenarios", { traceId, records, sources })
  await page.reload()
  await button(page, "Judge this run").click()
  await page.getByLabel("Fail", { exact: true }).check()
  await page.getByLabel("Note", { exact: true }).fill("It should give a date.")
  await submitDialog(page, "Save verdict")
  await expectText(
    region(page, "Records"),
    /Read in full\s+message\s+Not known to be whole\s+email/,
  )
  await expectText(region(page, "Assertions"), "The run answers the request")

  await button(page, "Flag as needing updating").click()
  await page.getByLabel("What is wrong or missing").fill("The history is cut short.")
  await submitDialog(page, "Save")
  await page.goto(`${app.server.url}/scenarios?queue=needs_updating`)
  await expectText(page.getByRole("table"), /The history is cut short.*Needs updating.*Fail/s)
})
