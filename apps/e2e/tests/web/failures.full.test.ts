import { ingestTrace } from "@bitfab/test-support"
import { expect, test } from "vitest"
import { button, expectText, useWebApp } from "./browser"
import { agentRun, saveAssertions } from "./fixtures"

const app = useWebApp()

async function openPendingAssertion() {
  const account = await app.server.newAccount()
  const { traceId } = await ingestTrace(account, agentRun("Where is order 7?"))
  await saveAssertions(account, traceId, [{ assertion: "It is polite" }])
  const page = await app.open(account, `/traces/${traceId}?tab=assertions`)
  await button(page, "Approve").waitFor()
  return page
}

const loseServer = (page) => page.route("**/api/**", (route) => route.abort())

test("generating with no judge says what is missing", async () => {
  const page = await openPendingAssertion()
  await button(page, "Generate").click()
  await button(page.locator("[data-modal]"), "Generate").click()
  await expectText(page.getByRole("alert"), "BITFAB_JUDGE")
})

test("with the server gone, a write and signing out each say that they failed", async () => {
  const page = await openPendingAssertion()
  await loseServer(page)
  await button(page, "Approve").click()
  const failure = page.getByRole("dialog", { name: "Failed" })
  await expectText(failure, '"It is polite" was not approved. Could not reach the server')
  await button(page, "Dismiss").click()
  await failure.waitFor({ state: "detached" })
  await button(page, "Sign out").click()
  await expectText(failure, "You are still signed in. Could not reach")
})

test("a refresh that fails keeps the page, and says so until one works", async () => {
  const account = await app.server.newAccount()
  await ingestTrace(account, agentRun("Where is order 7?"))
  const page = await app.open(account, "/traces")
  await page.getByRole("table").waitFor()
  await loseServer(page)
  await button(page, "Refresh").click()
  const notice = page.getByRole("status").filter({ hasText: "may be out of date" })
  await expectText(notice, "Could not reach the server")
  await expectText(page.getByRole("table"), "Where is order 7?")
  await page.unrouteAll()
  await button(page, "Try again").click()
  await notice.waitFor({ state: "detached" })
})

test("a write after the session has ended leads to signing in, and back", async () => {
  const page = await app.open(app.server, "/categories")
  await button(page, "New category").click()
  await page.getByLabel("Title").fill("Tone")
  await page.context().clearCookies()
  await button(page, "Save category").click()
  await expectText(page.getByRole("status"), "You have been signed out")
  expect(await page.locator("body").innerText()).not.toContain("Authorization")
  await page.getByLabel("API key").fill(app.server.config.apiKey)
  await page.keyboard.press("Enter")
  await expectText(page.getByRole("heading", { level: 1 }), "Categories")
})

test("a refused field is named by its label", async () => {
  const page = await openPendingAssertion()
  await button(page, "New assertion").click()
  await page.getByLabel("What should be true").fill("x".repeat(10_001))
  await button(page, "Save assertion").click()
  await expectText(page.getByRole("alert"), /^What should be true: must have at most 10,000 char/)
})

test("rows that a filter is about to replace cannot be acted on", async () => {
  const account = await app.server.newAccount()
  await account.api.graders.save({ traceFunctionKey: "a", name: "Polite", evaluationFocus: "Tone" })
  const page = await app.open(account, "/graders")
  await page.getByRole("link", { name: "Polite" }).waitFor()
  await page.route("**/api/sdk/graders?*", () => {})
  await page.getByLabel("Search graders").fill("brief")
  await page.getByRole("status", { name: "Loading" }).waitFor({ state: "attached" })
  expect(await page.locator("[inert] table").count()).toBe(1)
})
