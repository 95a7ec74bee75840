import { buildTrace, ingestTraces, sendRecords } from "@bitfab/test-support"
import { expect, test } from "vitest"
import { button, expectText, submitDialog, useWebApp } from "./browser"
import { agentRun, saveAssertions, startExperiment } from "./fixtures"

const app = useWebApp()

const listed = (page) => page.locator("tbody td:nth-child(2)").getByRole("link").allInnerTexts()
const total = (page) => page.getByRole("status", { name: "Total" })

async function listOf(sketches, path = "/traces") {
  const account = await app.server.newAccount()
  const traces = await ingestTraces(account, sketches)
  return { account, traces, page: await app.open(account, path) }
}

test("deleting what a search for one address found leaves the other customers", async () => {
  const addresses = ["ann@example.com", "mary.ann@example.com", "ann@example.com.au"]
  const { page, traces } = await listOf(
    addresses.map((to, at) => ({
      name: `Ticket ${at}`,
      children: [{ name: "sendEmail", input: [{ to }] }],
    })),
  )
  await expectText(total(page), "3 traces")
  await page.keyboard.press("/")
  await page.keyboard.type("ann@example.com")
  await expect.poll(() => listed(page)).toEqual(["Ticket 0"])
  expect(await page.locator("mark").allInnerTexts()).toEqual(["ann@example.com"])
  const place = page.getByRole("link", { name: "sendEmail input" })
  expect(await place.getAttribute("href")).toContain(`span=${traces[0].spanIds.sendEmail}`)

  await page.getByLabel("Select all loaded traces").check()
  await button(page, "Delete").click()
  await submitDialog(page, "Delete for good")
  await page.getByRole("searchbox").clear()
  await expect.poll(() => listed(page)).toEqual(["Ticket 2", "Ticket 1"])
})

test("while a search loads, the earlier rows cannot be deleted; then its total is shown", async () => {
  const { page } = await listOf(
    Array.from({ length: 70 }, (_, at) => ({ output: at < 60 ? "late" : "fine" })),
  )
  await expectText(total(page), "70 traces, 50 shown")
  await page.getByLabel("Select all loaded traces").check()
  await page.getByText("More are not loaded").waitFor()

  const held = []
  await page.route("**/traces/list", (route) => held.push(route))
  await page.getByRole("searchbox").fill("late")
  await expectText(total(page), "Searching")
  expect(await button(page, "Delete").count()).toBe(0)
  await expect.poll(() => held.length).toBe(1)
  await held[0].continue()
  await expectText(total(page), "60 traces, 50 shown")
})

test("the dialog says what a deletion takes with it", async () => {
  const account = await app.server.newAccount()
  const [trace] = await ingestTraces(account, [agentRun("Late")])
  const { traceId } = trace
  const call = (route, input) => account.api.http.request(route, input)
  await saveAssertions(account, traceId, [{ assertion: "Is polite" }, { assertion: "Is brief" }])
  await call("POST /scenarios", { traceId })
  const golden = { traceFunctionKey: "agent", name: "Refunds", golden: true }
  await account.api.datasets.addTraces((await call("POST /datasets", golden)).dataset.id, [traceId])
  await (await startExperiment(account, [trace])).arrive(trace, {})

  const page = await app.open(account, `/traces/${traceId}`)
  await button(page, "Delete").click()
  await expectText(
    page.getByRole("dialog"),
    /1 replay\s+2 assertions\s+1 scenario\s+1 member of the golden dataset Refunds/,
  )
})

test("Failed lists the runs that threw, and Incomplete those with spans missing", async () => {
  const { page, account } = await listOf([
    { name: "Threw", error: "Timed out" },
    { name: "Recovered", children: [{ name: "retry", error: "Refused" }] },
  ])
  const { records } = buildTrace({ name: "Lost a span", children: [{ name: "step" }] })
  await sendRecords(account, records.toSpliced(1, 1))
  for (const [label, name] of [
    ["Failed", "Threw"],
    ["Incomplete", "Lost a span"],
  ]) {
    await page.getByLabel("Status").selectOption({ label })
    await expect.poll(() => listed(page)).toEqual([name])
    await expectText(page.locator("tbody"), label)
  }
})

test("the list filters by a tool, a session and metadata", async () => {
  const { page } = await listOf([
    agentRun("Looked up"),
    { name: "In a chat", sessionId: "chat-1" },
    { name: "Gold", metadata: { tier: "gold", city: "Paris, Texas" } },
    { name: "Gold elsewhere", metadata: { tier: "gold", city: "Paris" } },
  ])
  for (const [label, text, name] of [
    ["Tool called", "lookUpOrder", "Looked up"],
    ["Session", "chat-1", "In a chat"],
    ["Metadata", "city=Paris, Texas, tier=gold", "Gold"],
  ]) {
    const field = page.getByLabel(label, { exact: true })
    await field.fill(text)
    await expect.poll(() => listed(page)).toEqual([name])
    await page.reload()
    expect(await field.inputValue()).toBe(text)
    await field.clear()
    await expectText(total(page), "4 traces")
  }
})

test("a trace is found by the list's short id, and found and opened by its 32 digits", async () => {
  const { page, traces } = await listOf([{ name: "Wanted" }, { name: "Other" }])
  const digits = traces[0].traceId.replaceAll("-", "")
  for (const id of [digits.slice(0, 8), digits]) {
    await page.getByRole("searchbox").fill(id)
    await expect.poll(() => page.locator("mark").allInnerTexts()).toEqual([id])
    expect(await listed(page)).toEqual(["Wanted"])
  }
  await page.goto(`${app.server.url}/traces/${digits}`)
  await expectText(page.getByRole("heading", { level: 1 }), "Wanted")
})
