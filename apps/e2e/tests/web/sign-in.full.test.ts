import { startEndpoint } from "@bitfab/test-support"
import { expect, onTestFinished, test } from "vitest"
import { button, expectText, isProxied, region, submitDialog, useWebApp } from "./browser"

const app = useWebApp()

function heading(page) {
  return page.getByRole("heading", { level: 1 })
}

test("a key signs in to the page that was asked for, and a wrong one is refused", async () => {
  const page = await app.newPage()
  await page.goto(`${app.server.url}/datasets`)
  await page.getByLabel("API key").fill("bf_wrong")
  await page.keyboard.press("Enter")
  await expectText(page.getByRole("alert"), "unknown or revoked")

  await page.getByLabel("API key").fill(app.server.config.apiKey)
  await page.keyboard.press("Enter")
  await expectText(heading(page), "Datasets")
  const [cookie] = await page.context().cookies()
  expect(cookie).toMatchObject({ httpOnly: true, sameSite: "Strict" })
  const stored = await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))
  expect(stored + cookie.value).not.toContain(app.server.config.apiKey)

  await button(page, "Sign out").click()
  await expectText(heading(page), "Sign in")
  await page.reload()
  await expectText(heading(page), "Sign in")
})

test("a link signs in once, stays on its page and leaves no token in the address", async () => {
  const link = await app.server.signInLink("/review?state=approved")
  const page = await app.newPage()
  await page.goto(link)
  await expectText(heading(page), "Review")
  expect(page.url()).toBe(`${app.server.url}/review?state=approved`)

  const second = await app.newPage()
  await second.goto(link)
  await expectText(second.getByRole("alert"), "already used")
  await second.goto(await app.server.signInLink("/review?state=approved"))
  await expectText(heading(second), "Review")
})

test("another origin's page cannot write with a signed-in browser's cookie", async () => {
  const other = await startEndpoint(() => ({}))
  onTestFinished(other.close)
  const account = await app.server.newAccount()
  const page = await app.open(account, "/", { allowsViolations: true })
  await page.goto(other.url)
  const answered = page.waitForResponse("**/api/sdk/categories")
  await page.evaluate((url) => {
    const body = JSON.stringify({ title: "Planted" })
    fetch(url, { method: "POST", mode: "no-cors", credentials: "include", body }).catch(() => {})
  }, `${app.server.url}/api/sdk/categories`)
  // Over TLS the other page is another site too, so the browser does not even send the cookie.
  expect((await answered).status()).toBe(isProxied ? 401 : 403)
  expect(await account.api.categories.list()).toEqual([])
})

test("a key made in the settings works, and revoking it ends its browser session", async () => {
  const page = await app.open(await app.server.newAccount(), "/settings")
  await button(page, "New key").click()
  await page.getByLabel("Name", { exact: true }).fill("Laptop")
  await submitDialog(page, "Create key")
  const apiKey = await region(page, "API keys").locator("pre").innerText()
  const other = await app.open({ config: { apiKey } }, "/categories")
  await expectText(heading(other), "Categories")

  await button(page.getByRole("row", { name: /Laptop/ }), "Revoke").click()
  await submitDialog(page, "Revoke key")
  await other.getByRole("link", { name: "Datasets" }).click()
  await expectText(heading(other), "Sign in")
})

test("the chosen theme outranks the system's, and is remembered", async () => {
  const page = await app.open(app.server, "/settings", { colorScheme: "light" })
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor)
  const light = await background()
  await button(page, "Dark").click()
  await page.reload()
  await heading(page).waitFor()
  expect(await background()).not.toBe(light)
})
