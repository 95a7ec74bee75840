import { startTestServer } from "@bitfab/test-support"
import { afterAll, beforeAll, expect, onTestFinished } from "vitest"
import { launchChromium } from "../../support/chromium"
import { startTlsProxy } from "../../support/tls-proxy"

/** Set by the "proxied" test project, in which browsers reach the server through nginx. */
export const isProxied = process.env.BITFAB_TEST_TLS_PROXY !== undefined

/** The server as a browser sees it from behind the proxy. Its API clients still go to it directly. */
async function behindProxy(server) {
  const proxy = await startTlsProxy(server.url)
  return {
    ...server,
    url: proxy.url,
    signInLink: async (path) => (await server.signInLink(path)).replace(server.url, proxy.url),
    close: () => proxy.close().then(server.close),
  }
}

/**
 * One server and one Chromium for a test file. Every page fails its test if it throws, breaks the
 * Content-Security-Policy, or asks another host for anything.
 */
export function useWebApp(serverOptions = async () => ({})) {
  let browser = null
  const app = {
    server: null,

    /** A page with no session. `origin` is for a test that starts a server of its own. */
    async newPage({ allowsViolations = false, origin = app.server.url, ...options } = {}) {
      const context = await browser.newContext({
        viewport: { width: 1366, height: 800 },
        ignoreHTTPSErrors: isProxied,
        ...options,
      })
      const page = await context.newPage()
      const faults = []
      page.on("pageerror", (error) => faults.push(error.stack))
      page.on("console", (message) => {
        if (/Content.Security.Policy|Trusted/i.test(message.text())) faults.push(message.text())
      })
      page.on("request", (request) => {
        if (new URL(request.url()).origin !== origin) faults.push(request.url())
      })
      onTestFinished(async () => {
        await context.close()
        if (!allowsViolations) expect(faults).toEqual([])
      })
      return page
    },

    /** A page of the app, signed in to an account. */
    async open(account, path, options = {}) {
      const page = await app.newPage(options)
      const data = { apiKey: account.config.apiKey }
      await page.request.post(`${app.server.url}/api/session`, { data })
      await page.goto(app.server.url + path)
      return page
    },
  }

  beforeAll(async () => {
    const server = await startTestServer(await serverOptions())
    app.server = isProxied ? await behindProxy(server) : server
    browser = await launchChromium()
  })
  afterAll(async () => {
    await browser?.close()
    await app.server?.close()
  })
  return app
}

export function button(scope, name) {
  return scope.getByRole("button", { name, exact: true })
}

export function region(page, name) {
  return page.getByRole("region", { name, exact: true })
}

/** Waits until an element shows this text. */
export function expectText(locator, text) {
  const shown = expect.poll(() => locator.innerText())
  return text instanceof RegExp ? shown.toMatch(text) : shown.toContain(text)
}

/** Submits the open dialog and waits until it has closed. */
export async function submitDialog(page, label) {
  await button(page.locator("[data-modal]"), label).click()
  await page.locator("[data-modal]").waitFor({ state: "detached" })
}
