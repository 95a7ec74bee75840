import { ingestTrace, startEndpoint } from "@bitfab/test-support"
import axe from "axe-core"
import { afterAll, beforeAll, expect, test } from "vitest"
import { button, expectText, useWebApp } from "./browser"
import { fillEveryPage } from "./fixtures"

const app = useWebApp()
let lure = null

beforeAll(async () => {
  lure = await startEndpoint(() => ({}))
})
afterAll(() => lure.close())

/** Shows a page of the app once everything on it has loaded. */
async function visit(page, path) {
  await page.goto(app.server.url + path, { waitUntil: "networkidle" })
  await page.getByRole("heading", { level: 1 }).waitFor()
  await expect.poll(() => page.getByRole("status", { name: "Loading" }).count()).toBe(0)
  expect(await page.getByRole("alert").allInnerTexts(), path).toEqual([])
}

async function seriousViolations(page) {
  await page.evaluate(axe.source)
  const { violations } = await page.evaluate(() => window.axe.run())
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`))
}

test("markup in a trace stays text on every page, even with no policy to stop it", async () => {
  const markup = `<img src="${lure.url}/a" onerror="ran=1"><script>ran=1</script> ![](${lure.url}/b) [x](javascript:ran=1)`
  const account = await app.server.newAccount()
  const paths = await fillEveryPage(account, markup)
  const page = await app.open(account, "/", { bypassCSP: true })

  for (const path of paths) {
    await visit(page, path)
    expect(await page.locator("main").textContent(), path).toContain('<img src="')
    const live = page.locator("main :is(img, script, iframe, a:not([href^='/']))")
    expect(await live.count(), path).toBe(0)
    expect(await page.evaluate(() => window.ran), path).toBeUndefined()
  }
  expect(lure.requestCount()).toBe(0)
})

test("the policy stops markup and outside requests that do get into the page", async () => {
  const page = await app.open(app.server, "/settings", { allowsViolations: true })
  const outcomes = await page.evaluate(async (url) => {
    const image = Object.assign(new Image(), { src: url })
    const attempts = [
      async () => document.body.insertAdjacentHTML("beforeend", "<b>markup</b>"),
      () => fetch(url, { mode: "no-cors" }),
      () => image.decode(),
    ]
    return (await Promise.allSettled(attempts.map((run) => run()))).map(({ status }) => status)
  }, lure.url)
  expect(outcomes).toEqual(["rejected", "rejected", "rejected"])
  expect(lure.requestCount()).toBe(0)
})

test.each(["light", "dark"])(
  "axe finds no serious violation in the %s theme",
  async (colorScheme) => {
    const account = await app.server.newAccount()
    const page = await app.newPage({ colorScheme })
    await page.goto(app.server.url)
    await page.getByLabel("API key").fill(account.config.apiKey)
    expect(await seriousViolations(page), "sign-in").toEqual([])
    await page.keyboard.press("Enter")
    await page.getByText("Send your first trace").waitFor()
    expect(await seriousViolations(page), "first trace").toEqual([])

    for (const path of [...(await fillEveryPage(account, "Where is my order?")), "/settings"]) {
      await visit(page, path)
      expect.soft(await seriousViolations(page), path).toEqual([])
    }

    await visit(page, "/review")
    await button(page, "Edit").click()
    await page.getByLabel("Decided by").selectOption("called")
    expect(await seriousViolations(page), "dialog").toEqual([])
  },
)

test("on a phone, every page shows its title, and no button is off the screen", async () => {
  const account = await app.server.newAccount()
  const paths = await fillEveryPage(account, "Where is my order? It has been three weeks now.")
  const page = await app.open(account, "/", { viewport: { width: 390, height: 800 } })
  for (const path of [...paths, "/settings"]) {
    await visit(page, path)
    const faults = await page.evaluate(() => {
      const title = document.querySelector("h1")
      const offScreen = [...document.querySelectorAll("button, select, nav li a")].filter(
        (control) => control.role !== "tab" && control.getBoundingClientRect().right > innerWidth,
      )
      const main = document.querySelector("main")
      return [
        ...(title.scrollWidth > title.clientWidth ? ["The title is cut"] : []),
        ...(main.scrollWidth > main.clientWidth ? ["The page scrolls sideways"] : []),
        ...offScreen.map((control) => control.outerHTML),
      ]
    })
    expect.soft(faults, path).toEqual([])
  }
})

test("a missing record, an unknown page and a lost server each say so", async () => {
  const { traceId } = await ingestTrace(app.server)
  const page = await app.open(app.server, `/traces/${crypto.randomUUID()}`)
  await expectText(page.getByRole("alert"), "was not found")
  await page.goto(`${app.server.url}/settings/nothing`)
  await expectText(page.locator("main"), "There is no such page")

  await page.route("**/api/sdk/traces/**", (route) => route.abort())
  await page.goto(`${app.server.url}/traces/${traceId}`)
  await expectText(page.getByRole("alert"), "Could not reach")
  await page.unrouteAll()
  await button(page, "Try again").click()
  await page.getByRole("tree").waitFor()
})
