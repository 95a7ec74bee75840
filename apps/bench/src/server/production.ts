// Coverage and the overview on each database. It needs PostgreSQL installed, and starts a cluster of its own.
import { setTimeout } from "node:timers/promises"
import type { BitfabApi } from "@bitfab/api"
import { ingestTraces, type TraceSketch } from "@bitfab/test-support"
import { startPostgres } from "../../../e2e/support/postgres"
import type { SuiteOptions } from "../harness/suite"
import { printTable } from "../harness/table"
import { latinText } from "../tracing/text"
import { medianMs } from "./reads"
import { withServer } from "./server-process"
import { awaitIndex } from "./traffic"

const ROUNDS = 6
const TRACES_PER_BATCH = 100
const FAILS_ONE_IN = 50
const DATASET_TRACES = 1000
const traceFunctionKey = "support"

/** Four of twelve tools, a model call, and one of 20,000 durations. Some throw, and some have no price. */
function sketch(n: number): TraceSketch {
  const usage = { model: n % 97 ? "gpt-4o" : "house-model", inputTokens: 900, outputTokens: 40 }
  const tools = [5, 7, 11, 12].map((kinds) => ({
    name: `tool${n % kinds}`,
    output: latinText(100),
  }))
  return {
    key: traceFunctionKey,
    input: [latinText(200)],
    error: n % FAILS_ONE_IN ? undefined : "Timed out",
    durationMs: 500 + ((n * 7919) % 20_000),
    children: [{ name: "chat", type: "llm", usage }, ...tools],
  }
}

/** Gives the id of a dataset of the oldest traces. */
async function fill(api: BitfabApi, traces: number): Promise<string> {
  const { dataset } = await api.datasets.save({ traceFunctionKey, name: "Cases" })
  const rule = { name: "No error", check: { kind: "noError" }, live: true } as const
  await api.graders.save({ traceFunctionKey, ...rule })
  for (let from = 0; from < traces; from += TRACES_PER_BATCH) {
    const sketches = Array.from({ length: TRACES_PER_BATCH }, (_, at) => sketch(from + at))
    const ids = (await ingestTraces({ api }, sketches)).map(({ traceId }) => traceId)
    if (from < DATASET_TRACES) await api.datasets.addTraces(dataset.id, ids)
  }
  await awaitIndex(api)
  while ((await api.traces.count({ failedGrader: true })).total < traces / FAILS_ONE_IN) {
    await setTimeout(1000)
  }
  return dataset.id
}

async function timeReads(api: BitfabApi, traces: number): Promise<Map<string, number>> {
  const datasetId = await fill(api, traces)
  const overview = async (interval: "hour" | "day", periods: number): Promise<unknown[]> => {
    const read = await api.traces.overview({ traceFunctionKey, interval, periods })
    return read.total.runs === traces ? read.periods : []
  }
  const reads = {
    "Coverage of the newest 1,000": async () => (await api.datasets.coverage(datasetId)).groups,
    "Coverage of the newest 10,000": async () =>
      (await api.datasets.coverage(datasetId, { limit: 10_000 })).groups,
    "Overview by hour, of all": () => overview("hour", 24),
    "Overview by day, of all": () => overview("day", 90),
    "List page of unknown cost": async () =>
      (await api.traces.list({ traceFunctionKey, seeded: false, cost: "unknown" })).traces,
  }
  const times = new Map<string, number>()
  for (const [name, read] of Object.entries(reads)) {
    times.set(name, await medianMs(name, read, ROUNDS))
  }
  return times
}

export async function run({ quick }: SuiteOptions): Promise<void> {
  const traces = quick ? 10_000 : 100_000
  const measure = (postgresUrl?: string): Promise<Map<string, number>> =>
    withServer(({ api }) => timeReads(api, traces), { BITFAB_DATABASE_URL: postgresUrl })
  const sqlite = await measure()
  const cluster = await startPostgres()
  const postgres = await measure(cluster.url).finally(cluster.remove)
  printTable(
    `Coverage and the overview with ${traces.toLocaleString("en-US")} traces, in median milliseconds`,
    ["Read", "SQLite", "PostgreSQL"],
    [...sqlite].map(([name, ms]) => [name, ms, postgres.get(name) ?? 0]),
  )
}
