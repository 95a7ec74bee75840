import { randomBytes, randomUUID } from "node:crypto"
import { createTracer } from "@bitfab/core"
import { replay } from "@bitfab/replay"
import Sqlite from "better-sqlite3"
import type { SuiteOptions } from "../harness/suite"
import { printTable } from "../harness/table"
import { buildAgent, distinctBytes } from "../long-runs/agent"
import type { Wrap } from "../tracing/libraries"
import { type BenchServer, withServer } from "./server-process"
import { awaitIndex, carrier, deliver, toBody } from "./traffic"

const KEY = "support"
const IMAGE_STEPS = 10
/** Past this, a client that sends each call whole would send gigabytes. */
const MAX_WHOLE_STEPS = 200

interface Workload {
  name: string
  steps: number
  runs: number
  /** An image that the agent sends with every call. */
  imageBytes?: number
}

/** What `work` adds to the pages in use, the search index included. */
async function bytesAdded(server: BenchServer, work: () => Promise<void>): Promise<number> {
  const used = (): number => {
    const db = new Sqlite(server.databaseFile, { readonly: true })
    const read = (name: string): number => db.pragma(name, { simple: true }) as number
    const bytes = (read("page_count") - read("freelist_count")) * read("page_size")
    db.close()
    return bytes
  }
  const before = used()
  await work()
  await awaitIndex(server.api)
  return used() - before
}

/** Sends each call whole, in a request of its own, as other clients do. */
function wholeSender({ api }: BenchServer): Wrap {
  const traceId = randomUUID()
  return (name, fn) =>
    (async (...input: Parameters<typeof fn>) => {
      const started_at = new Date().toISOString()
      const span_data = { name, input, output: await fn(...input) }
      const rawSpan = { id: randomUUID(), parent_id: traceId, started_at, span_data }
      const payload = { traceFunctionKey: KEY, traceId, sourceTraceId: traceId, rawSpan }
      await deliver(api, [toBody([carrier("external_span", payload)])].values())
      return span_data.output
    }) as typeof fn
}

function measure({ name, steps, runs, imageBytes = 0 }: Workload): Promise<(string | number)[]> {
  return withServer(async (server) => {
    const tracer = createTracer(server.config)
    const flush = async (): Promise<void> => {
      if (!(await tracer.flush(600_000))) throw new Error("Some spans were not delivered.")
    }
    const wrap: Wrap = (name, fn) => tracer.withSpan(KEY, { name }, fn) as typeof fn
    const image = imageBytes ? randomBytes(imageBytes * 0.75).toString("base64") : undefined
    const recorded = await bytesAdded(server, async () => {
      for (let run = 0; run < runs; run++)
        await wrap("agent", buildAgent(wrap, flush, image))(steps)
      await flush()
    })
    const replayed = await bytesAdded(server, async () => {
      const agent = buildAgent(wrap, async () => {}, image)
      // Otherwise the experiment would also store this checkout's uncommitted changes.
      const options = { limit: runs, mock: "all" as const, codeChangeFiles: null }
      const { items } = await replay(tracer, KEY, agent, options)
      const failed = items.find((item) => item.error || !item.traceId)
      if (failed) throw new Error(`A replay failed: ${failed.error}`)
    })
    const sendWhole = async (): Promise<void> => {
      for (let run = 0; run < runs; run++) await buildAgent(wholeSender(server), flush)(steps)
    }
    const whole = steps > MAX_WHOLE_STEPS || image ? 0 : await bytesAdded(server, sendWhole)
    const distinct = distinctBytes(steps) + imageBytes
    const ratio = (bytes: number): string => (bytes ? (bytes / runs / distinct).toFixed(2) : "-")
    const ratios = [recorded, replayed, whole].map(ratio)
    return [name, distinct / 1e6, recorded / runs / 1e6, ...ratios, await server.stop()]
  })
}

/** What an agent that resends its history takes up in SQLite. Short runs are averaged over several. */
export async function run({ quick }: SuiteOptions): Promise<void> {
  const workloads: Workload[] = [
    ...[10, 50, 200, ...(quick ? [] : [2000])].map((steps) => ({
      name: `${steps} steps`,
      steps,
      runs: Math.ceil((quick ? 400 : 2000) / steps),
    })),
    ...[3.5, 20].map((size) => ({
      name: `${IMAGE_STEPS} steps, a ${size} MB image`,
      steps: IMAGE_STEPS,
      runs: 1,
      imageBytes: size * 1e6,
    })),
  ]
  const rows = []
  for (const workload of workloads) rows.push(await measure(workload))
  printTable(
    "Disk for one run, sent after each step, with its search entry",
    ["Run", "Distinct MB", "Stored MB", "÷ distinct", "A replay", "Sent whole", "Server's peak MB"],
    rows,
  )
}
