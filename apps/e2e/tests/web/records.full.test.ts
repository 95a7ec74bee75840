import { ingestTrace, ingestTraces } from "@bitfab/test-support"
import { expect, test } from "vitest"
import { button, expectText, region, submitDialog, useWebApp } from "./browser"
import { agentRun, approveAssertions } from "./fixtures"

const app = useWebApp()
const heading = (page) => page.getByRole("heading", { level: 1 })

test("editing a category says how many approvals it would reset, and a rename resets none", async () => {
  const account = await app.server.newAccount()
  const { traceId } = await ingestTrace(account, agentRun("Where is order 7?"))
  const { id } = await account.api.categories.save({ title: "Tone", description: "Kind\r\nwords " })
  await approveAssertions(account, traceId, [{ assertion: "Is polite", category_id: id }])
  const page = await app.open(account, "/categories")
  async function edit(label, text) {
    await button(page, "Edit").click()
    await expectText(page.locator("[data-modal]"), "sends 1 approved assertion back")
    await page.getByLabel(label).fill(text)
    await submitDialog(page, "Save category")
    return (await account.api.traces.getAssertions(traceId)).assertions[0].approvalState
  }
  expect(await edit("Title", "Manners")).toBe("approved")
  expect(await edit("Description", "Says please")).toBe("pending")
})

test("a new dataset never takes over another, and a mistaken one is archived", async () => {
  const account = await app.server.newAccount()
  await ingestTrace(account, agentRun("Where is order 7?"))
  const golden = { traceFunctionKey: "agent", name: "Golden", golden: true }
  const { dataset } = await account.api.datasets.save(golden)
  const page = await app.open(account, "/traces")
  await page.getByLabel(/^Select all/).check()
  await button(page, "Add to dataset").click()
  await page.getByLabel("Dataset", { exact: true }).selectOption("")
  await page.getByLabel("Name of the new dataset").fill("Golden")
  await button(page, "Add").click()
  await expectText(page.getByRole("alert"), 'already named "Golden"')

  await page.goto(`${app.server.url}/datasets?fn=agent`)
  await button(page, "New dataset").click()
  await page.locator("[data-modal]").getByLabel("Function").selectOption("agent")
  await page.getByLabel("Name", { exact: true }).fill("Golden")
  await button(page, "Save dataset").click()
  await expectText(page.getByRole("alert"), 'already named "Golden"')
  expect(await account.api.datasets.list()).toEqual([dataset])

  await page.goto(`${app.server.url}/datasets/${dataset.id}`)
  await button(page, "Archive").click()
  await button(page, "Archive dataset").click()
  await button(page, "Restore").waitFor()
  await page.goto(`${app.server.url}/datasets`)
  await page.getByText("No datasets here").waitFor()
  await page.getByLabel("Archived").click()
  await expectText(page.getByRole("table"), /Golden.*Archived/s)
})

test("a scenario made from a trace is readable, waits in the inbox, and leads to the next", async () => {
  const account = await app.server.newAccount()
  const input = [{ ticket: { question: "Where is order 7?" } }]
  const [older, newer] = await ingestTraces(account, [
    agentRun("Older"),
    agentRun("Newer", { input }),
  ])
  await account.api.http.request("POST /scenarios", { traceId: older.traceId })
  await approveAssertions(account, newer.traceId, [
    { assertion: "Ends", check: { kind: "noError" } },
  ])
  const page = await app.open(account, `/traces/${newer.traceId}`)
  await button(page, "Make scenario").click()
  await submitDialog(page, "Make scenario")
  await expectText(region(page, "Trigger"), "ticket:\n  question: Where is order 7?")
  await expectText(region(page, "Actual outcome"), /It was sent\..*lookUpOrder.*state: sent/s)

  await page.goto(`${app.server.url}/scenarios?queue=inbox`)
  await page.getByRole("link", { name: "Newer" }).click()
  await button(page, "Judge this run").click()
  await page.getByLabel("Pass", { exact: true }).check()
  await submitDialog(page, "Save verdict")
  await button(page, "Next").click({ trial: true })
  await page.keyboard.press("j")
  await expectText(heading(page), "Older")
  expect(page.url()).toContain("queue=inbox")
})

test("emptying a scenario's note clears it", async () => {
  const { traceId } = await ingestTrace(app.server, agentRun("Where is order 7?"))
  const { http } = app.server.api
  const { scenario } = await http.request("POST /scenarios", { traceId })
  await http.request("POST /scenarios/review", { traceId, verdict: false, note: "No date" })
  const page = await app.open(app.server, `/scenarios/${scenario.id}`)
  await button(page, "Change verdict").click()
  await page.getByLabel("Note", { exact: true }).clear()
  await submitDialog(page, "Save verdict")
  expect((await app.server.api.traces.getScenario(traceId)).review.note).toBeNull()
})
