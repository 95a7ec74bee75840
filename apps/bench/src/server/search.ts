// Searches on each database. It needs PostgreSQL installed, and starts a cluster of its own.
import type { BitfabApi } from "@bitfab/api"
import { startPostgres } from "../../../e2e/support/postgres"
import type { SuiteOptions } from "../harness/suite"
import { printTable } from "../harness/table"
import { medianMs } from "./reads"
import { withServer } from "./server-process"
import { awaitIndex, deliver, requestBodies } from "./traffic"

const SHAPE = { spansPerTrace: 10, textBytes: 200 }
const ROUNDS = 20
/** A prime, so that each round asks for another trace than the one before. */
const STRIDE = 7919

/** Each gives the query that finds trace `n`, and no other. */
const EXACT_SEARCHES: Record<string, (n: number) => string> = {
  "An id": (n) => `A-${n}`,
  "An address": (n) => `user${n}@example.com`,
  "A phrase": (n) => `"order A-${n} for"`,
}

async function timeSearches(api: BitfabApi, traces: number): Promise<Map<string, number>> {
  const times = new Map<string, number>()
  let n = 0
  for (const [name, queryFor] of Object.entries(EXACT_SEARCHES)) {
    const search = async (): Promise<unknown[]> => {
      n = (n + STRIDE) % traces
      const found = (await api.traces.list({ searchQuery: queryFor(n) })).traces
      const names = found.map((trace) => trace.name).join()
      if (names !== `Ticket ${n}`) throw new Error(`${queryFor(n)} found "${names}".`)
      return found
    }
    times.set(name, await medianMs(name, search, ROUNDS))
  }
  const inEvery = { searchQuery: "resolved" }
  const common = {
    "A word in every trace": async () => (await api.traces.list(inEvery)).traces,
    "Its total": async () => ((await api.traces.count(inEvery)).total === traces ? [traces] : []),
  }
  for (const [name, read] of Object.entries(common))
    times.set(name, await medianMs(name, read, ROUNDS))
  return times
}

function measure(spans: number, postgresUrl?: string): Promise<Map<string, number>> {
  const traces = Math.floor(spans / SHAPE.spansPerTrace)
  return withServer(
    async ({ api }) => {
      await deliver(api, requestBodies(0, traces, SHAPE))
      await awaitIndex(api)
      return timeSearches(api, traces)
    },
    { BITFAB_DATABASE_URL: postgresUrl },
  )
}

export async function run({
  quick,
  spans = quick ? 50_000 : 1_000_000,
}: SuiteOptions): Promise<void> {
  const sqlite = await measure(spans)
  const cluster = await startPostgres()
  const postgres = await measure(spans, cluster.url).finally(cluster.remove)
  printTable(
    `Searching ${spans.toLocaleString("en-US")} spans, in median milliseconds`,
    ["Search", "SQLite", "PostgreSQL"],
    [...sqlite].map(([name, ms]) => [name, ms, postgres.get(name) ?? 0]),
  )
}
