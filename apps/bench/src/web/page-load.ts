import { gzipSync } from "node:zlib"
import type { Browser, Page } from "playwright-core"
import { launchChromium } from "../../../e2e/support/chromium"
import { startTestServer, type TestServer } from "../../../e2e/support/test-server"
import { interleave, median, type Suite } from "../harness/suite"
import { printTable } from "../harness/table"
import { msUntilUsable, withPage } from "./browser"
import { recordExperiment, recordTrace } from "./records"

const SMALL = 50
const MAX_RATIO = 3
const MAX_SCRIPT_KB = 300

const SUBJECTS = [
  {
    name: "Trace (spans)",
    record: recordTrace,
    // The tree, and the values of the span selected in it.
    usable: ["[role=treeitem]", "section[aria-label=Output]"],
  },
  {
    name: "Experiment (items)",
    record: recordExperiment,
    usable: ["section[aria-label=Conclusion]", "section[aria-label=Traces] tbody a"],
  },
]

async function gzippedScriptKb(page: Page): Promise<number> {
  const scripts: Promise<Buffer>[] = []
  page.on("response", (response) => {
    if (response.request().resourceType() === "script") scripts.push(response.body())
  })
  await page.goto("/", { waitUntil: "networkidle" })
  await page.getByRole("table").waitFor()
  const bodies = await Promise.all(scripts)
  return bodies.reduce((bytes, body) => bytes + gzipSync(body).length, 0) / 1000
}

async function measure(browser: Browser, server: TestServer, quick: boolean): Promise<void> {
  const large = quick ? 500 : 5000
  const rows: (string | number)[][] = []
  for (const { name, record, usable } of SUBJECTS) {
    const paths = [await record(server, SMALL), await record(server, large)]
    const samples = await interleave(paths, quick ? 1 : 7, (path) =>
      withPage(browser, server.config, (page) => msUntilUsable(page, path, usable)),
    )
    const [few = 0, many = 0] = [...samples.values()].map(median)
    const firstOpening = samples.get(paths[1] as string)?.[0] ?? 0
    rows.push([name, few, many, many / few, firstOpening, `at most ${MAX_RATIO}`])
  }
  const header = [
    "Page",
    `${SMALL}`,
    `${large}`,
    "Ratio",
    `First opening of ${large}`,
    "Target ratio",
  ]
  printTable("Web app: ms until usable, with an empty browser cache", header, rows)

  const scriptKb = await withPage(browser, server.config, gzippedScriptKb)
  const script = [["Traces", scriptKb, `under ${MAX_SCRIPT_KB}`]]
  printTable("Web app: script of the first page", ["Page", "KB gzipped", "Target"], script)
}

export const run: Suite = async ({ quick }) => {
  const browser = await launchChromium()
  const server = await startTestServer()
  try {
    await measure(browser, server, quick)
  } finally {
    await Promise.all([browser.close(), server.close()])
  }
}
