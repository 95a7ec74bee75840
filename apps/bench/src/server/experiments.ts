import type { BitfabApi } from "@bitfab/api"
import { ingestTraces, type TraceSketch } from "@bitfab/test-support"
import { median, type SuiteOptions } from "../harness/suite"
import { printTable } from "../harness/table"
import { withServer } from "./server-process"

const ATTEMPTS = 3
const ROUNDS = 9
const TRACES_PER_REQUEST = 500

async function ingest(api: BitfabApi, sketches: TraceSketch[]): Promise<void> {
  for (let from = 0; from < sketches.length; from += TRACES_PER_REQUEST) {
    await ingestTraces({ api }, sketches.slice(from, from + TRACES_PER_REQUEST))
  }
}

/** Two graders score each attempt. About one attempt in five fails, differently for each `seed`. */
async function storeExperiment(api: BitfabApi, limit: number, seed: number): Promise<string> {
  const graderNames = ["accurate", "polite"]
  const start = { traceFunctionKey: "agent", limit, attempts: ATTEMPTS, graderNames }
  const started = await api.http.request("POST /replay/start", start)
  const experimentId = started.experimentId ?? ""
  const replays = started.items.flatMap(({ originalTraceId }, index) =>
    Array.from({ length: ATTEMPTS }, (_, attempt) => {
      const graderResults = graderNames.map((name, grader) => ({
        name,
        original: { verdict: index % 5 ? "pass" : "fail", reason: "As it was recorded." },
        replay: {
          verdict: (index + seed + attempt * 3 + grader * 5) % 11 ? "pass" : "fail",
          reason: "As it was replayed.",
        },
      }))
      const outcome = { error: null, errorKind: null, durationMs: 1, fidelity: null, graderResults }
      return { replay: { experimentId, originalTraceId, attempt, outcome } }
    }),
  )
  await ingest(api, replays)
  await api.http.request("POST /replay/complete", { experimentId })
  return experimentId
}

/** `read` gives how many traces it saw, which must be all of them. */
async function medianMs(traces: number, read: () => Promise<number>): Promise<number> {
  const times: number[] = []
  for (let round = 0; round <= ROUNDS; round++) {
    const startedAt = performance.now()
    const seen = await read()
    times.push(performance.now() - startedAt)
    if (seen !== traces) throw new Error(`A read saw ${seen} traces, not ${traces}.`)
  }
  return median(times.slice(1))
}

async function timeList(api: BitfabApi, count: number, traces: number): Promise<number> {
  await ingest(api, Array(traces).fill({}))
  for (let seed = 0; seed < count; seed++) await storeExperiment(api, traces, seed)
  return medianMs(count * traces, async () => {
    const { experiments } = await api.http.request("GET /experiments/summaries", { limit: count })
    return experiments.reduce((sum, { account }) => sum + account.comparedTraces, 0)
  })
}

async function timePaging(api: BitfabApi, traces: number): Promise<number> {
  const experimentId = await storeExperiment(api, traces, 0)
  return medianMs(traces, async () => {
    let seen = 0
    let cursor: string | null = null
    do {
      const page = await api.experiments.listTraces(experimentId, { limit: 100, cursor })
      seen += page.traces.length
      cursor = page.nextCursor
    } while (cursor)
    return seen
  })
}

export async function run({ quick }: SuiteOptions): Promise<void> {
  const [count, traces] = quick ? [10, 100] : [50, 1000]
  const listMs = await withServer(({ api }) => timeList(api, count, traces))
  const [smallMs, largeMs] = await withServer(async ({ api }) => {
    await ingest(api, Array(5 * traces).fill({}))
    return [await timePaging(api, traces), await timePaging(api, 5 * traces)] as const
  })
  printTable(
    `Experiments of ${ATTEMPTS} attempts, in median milliseconds`,
    ["Read", "Time", "Ratio"],
    [
      [`The list of ${count} experiments of ${traces} traces`, listMs, ""],
      [`Every page of ${traces} traces`, smallMs, ""],
      [`Every page of ${5 * traces} traces`, largeMs, (largeMs / smallMs).toFixed(2)],
    ],
  )
}
