import type { Browser, Page } from "playwright-core"

/** Signed in, with nothing cached. */
export async function withPage<Result>(
  browser: Browser,
  { serviceUrl, apiKey }: { serviceUrl: string; apiKey: string },
  use: (page: Page) => Promise<Result>,
): Promise<Result> {
  const context = await browser.newContext({
    baseURL: serviceUrl,
    viewport: { width: 1366, height: 800 },
  })
  try {
    await context.request.post("/api/session", { data: { apiKey } })
    return await use(await context.newPage())
  } finally {
    await context.close()
  }
}

/** From the start of the navigation to the first frame that holds all of `selectors`, and `text`. */
export async function msUntilUsable(
  page: Page,
  path: string,
  selectors: string[],
  text = "",
): Promise<number> {
  await page.goto(path, { waitUntil: "commit" })
  const elapsed = await page.waitForFunction(
    (wanted) =>
      wanted.selectors.every((selector) => document.querySelector(selector)) &&
      document.body?.textContent.includes(wanted.text) &&
      performance.now(),
    { selectors, text },
  )
  return Number(await elapsed.jsonValue())
}
