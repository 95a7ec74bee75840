import { once } from "node:events"
import { createServer } from "node:http"
import type { AddressInfo } from "node:net"
import { dirname } from "node:path"
import { ingestTraces } from "@bitfab/test-support"
import { interleave, median, type SuiteOptions } from "../harness/suite"
import { printTable } from "../harness/table"
import { withServer } from "../server/server-process"
import { App, RECORDED } from "./app"

type NewApp = (file: string, env?: NodeJS.ProcessEnv) => App

const LOADING_MS = 200
const MODEL_MS = 5000
const ITEMS = 100

/** What isolation adds to each item, less what Node needs to start and load the app by itself. */
async function cpuRow(app: App, items: number, rounds: number): Promise<number[]> {
  // This fills tsx's cache.
  await app.replay(1, [])
  const ways = [
    () => app.load(),
    () => app.replay(items, ["--no-isolate"]),
    () => app.replay(items, []),
  ]
  const samples = await interleave(ways, rounds, async (way) => (await way()).cpuMs)
  const [loading = 0, shared = 0, isolated = 0] = [...samples.values()].map(median)
  const added = (isolated - shared) / items
  return [added, loading, added - loading]
}

async function compareCpu(newApp: NewApp, quick: boolean): Promise<void> {
  const rows: (string | number)[][] = []
  for (const [language, file] of Object.entries({ JavaScript: "app.mjs", TypeScript: "app.mts" })) {
    rows.push([language, ...(await cpuRow(newApp(file), quick ? 5 : 20, quick ? 1 : 5))])
  }
  printTable(
    "CPU of one isolated item, in median milliseconds",
    ["App", "Added by isolation", "Starting Node and loading the app", "Beyond that"],
    rows,
  )
}

async function compareTime(newApp: NewApp, items: number): Promise<void> {
  const model = createServer((_, response) => void setTimeout(() => response.end("{}"), MODEL_MS))
  await once(model.listen(0, "127.0.0.1"), "listening")
  try {
    const { port } = model.address() as AddressInfo
    const app = newApp("app.mts", {
      MODEL_URL: `http://127.0.0.1:${port}/v1/chat/completions`,
      EXTRA_LOADING_MS: `${LOADING_MS}`,
    })
    const shared = (await app.replay(items, ["--no-isolate"])).elapsedMs / 1000
    const isolated = (await app.replay(items, [])).elapsedMs / 1000
    printTable(
      `Items that each wait 5 s for a model, in an app that computes for ${LOADING_MS} ms as it loads`,
      ["Items", "Seconds with --no-isolate", "Isolated", "Ratio"],
      [[items, shared, isolated, isolated / shared]],
    )
  } finally {
    model.close().closeAllConnections()
  }
}

/** What it costs `bitfab-replay` to give each item a process of its own. */
export function run({ quick }: SuiteOptions): Promise<void> {
  return withServer(async ({ api, config, databaseFile }) => {
    await ingestTraces({ api }, Array(ITEMS).fill(RECORDED))
    const newApp: NewApp = (file, env) =>
      new App(dirname(databaseFile), file, {
        PATH: process.env.PATH,
        BITFAB_SERVICE_URL: config.serviceUrl,
        BITFAB_API_KEY: config.apiKey,
        ...env,
      })
    await compareCpu(newApp, quick)
    await compareTime(newApp, quick ? 10 : ITEMS)
  })
}
