// Each feature through each interface, on an input and on one ten times as large. It needs Chromium.
import { startFakeJudge, startPostgres } from "@bitfab/test-support"
import type { Browser } from "playwright-core"
import { launchChromium } from "../../../e2e/support/chromium"
import type { SuiteOptions } from "../harness/suite"
import { printTable } from "../harness/table"
import { withServer } from "../server/server-process"
import { timeAgainst, timeCodeChange } from "./git"
import { timeLongRun } from "./long-run"
import { timeMasking } from "./masking"
import { timeProduction } from "./production"
import { timeConversations, timeSeal } from "./replays"
import { timeReports } from "./reports"
import { Trial } from "./trial"

type Part = (trial: Trial) => Promise<void>

const PARTS: Record<string, Part> = {
  masking: timeMasking,
  "code-change": timeCodeChange,
  production: timeProduction,
  "long-run": timeLongRun,
  seal: timeSeal,
  conversations: timeConversations,
  reports: timeReports,
  against: timeAgainst,
}

/** Runs a part against a new server. */
async function measure(
  part: Part,
  scale: number,
  browser: Browser,
  postgres = false,
): Promise<Trial["figures"]> {
  const judge = await startFakeJudge()
  const cluster = postgres ? await startPostgres() : undefined
  return withServer(
    async (server) => {
      const trial = new Trial(server, browser, scale)
      await part(trial)
      return trial.figures.set("The server's peak memory, in MB", await server.stop())
    },
    { ...judge.env, BITFAB_DATABASE_URL: cluster?.url },
  ).finally(() => Promise.all([judge.close(), cluster?.remove()]))
}

export async function run({ quick, part, postgres }: SuiteOptions): Promise<void> {
  const scale = quick ? 2 : 10
  const browser = await launchChromium()
  try {
    for (const name of part ?? Object.keys(PARTS)) {
      const timePart = PARTS[name]
      if (!timePart) throw new Error(`The parts are ${Object.keys(PARTS).join(", ")}.`)
      const small = await measure(timePart, 1, browser, postgres)
      const large = await measure(timePart, scale, browser, postgres)
      printTable(
        `Features: ${name}, on ${postgres ? "PostgreSQL" : "SQLite"}, in milliseconds`,
        ["Job", "As named", `${scale} times as large`, "Ratio"],
        [...small].map(([job, few]) => {
          const many = large.get(job) ?? Number.NaN
          return [job, few, many, (many / few).toFixed(1)]
        }),
      )
    }
  } finally {
    await browser.close()
  }
}
