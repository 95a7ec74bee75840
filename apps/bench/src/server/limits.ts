import { setTimeout } from "node:timers/promises"
import type { Suite } from "../harness/suite"
import { printTable } from "../harness/table"
import { AT_A_LIMIT, type LargeRequest, PAST_A_LIMIT } from "./large-requests"
import { withServer } from "./server-process"

const SMALL_HEAP = { NODE_OPTIONS: "--max-old-space-size=512" }
const HEALTH_INTERVAL_MS = 20
const QUICK_CASES = 2

async function timeMs(work: () => Promise<Response>): Promise<[number, number]> {
  const startedAt = performance.now()
  const response = await work()
  await response.arrayBuffer()
  return [performance.now() - startedAt, response.status]
}

function measure({ path, body, headers }: LargeRequest): Promise<number[]> {
  return withServer(async ({ config, stop }) => {
    const authorization = `Bearer ${config.apiKey}`
    const init = { method: "POST", body, headers: { ...headers, authorization } }
    let isAnswered = false
    const answer = timeMs(() => fetch(config.serviceUrl + path, init)).finally(() => {
      isAnswered = true
    })
    let slowestHealthMs = 0
    while (!isAnswered) {
      const [healthMs] = await timeMs(() => fetch(`${config.serviceUrl}/healthz`))
      slowestHealthMs = Math.max(slowestHealthMs, healthMs)
      await setTimeout(HEALTH_INTERVAL_MS)
    }
    const [answerMs, status] = await answer
    return [status, answerMs, slowestHealthMs, await stop()]
  }, SMALL_HEAP)
}

export const run: Suite = async ({ quick }) => {
  const header = ["Request", "Status", "Answered in, ms", "Slowest /healthz, ms", "Peak memory, MB"]
  const groups = { "Past a limit": PAST_A_LIMIT, "At a limit": AT_A_LIMIT }
  for (const [title, requests] of Object.entries(groups)) {
    const rows: (string | number)[][] = []
    for (const [name, make] of Object.entries(requests).slice(quick ? -QUICK_CASES : 0)) {
      rows.push([name, ...(await measure(make()))])
    }
    printTable(`${title}, with a 512 MB heap`, header, rows)
  }
}
