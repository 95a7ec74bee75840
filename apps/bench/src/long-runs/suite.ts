import { prepareWorker } from "../harness/peers"
import type { SuiteOptions } from "../harness/suite"
import { printTable } from "../harness/table"
import { withServer } from "../server/server-process"
import { type LibraryName, PEERS } from "../tracing/libraries"
import { percent } from "../tracing/run-job"
import { startSink } from "../tracing/sink"
import { distinctBytes } from "./agent"
import type * as Replaying from "./replaying-worker"
import type * as Sending from "./sending-worker"

const REPLAYS = { unchanged: "Unchanged, all mocked", changed: "New prompt, live model" } as const

async function compareSending(lengths: number[], stepsInAll: number): Promise<void> {
  const worker = await prepareWorker<Sending.Job, Sending.Report>(
    new URL("sending-worker.ts", import.meta.url),
  )
  async function measure(library: LibraryName, steps: number) {
    const sink = await startSink()
    try {
      const runs = Math.ceil(stepsInAll / steps)
      const { spans, cpuMsPerRun } = await worker({ library, steps, runs }, sink.env)
      const delivered = percent(sink.received(), spans)
      return { cpuMsPerRun, bytes: sink.wireBytes() / runs, delivered }
    } finally {
      await sink.close()
    }
  }
  for (const steps of lengths) {
    const rows: (string | number)[][] = []
    for (const library of ["Bitfab", ...PEERS] as const) {
      const { bytes, cpuMsPerRun, delivered } = await measure(library, steps)
      rows.push([library, bytes / 1e6, bytes / distinctBytes(steps), cpuMsPerRun, delivered])
    }
    printTable(
      `A run of ${steps} steps with ${distinctBytes(steps) / 1e6} MB of distinct text, sent after each step`,
      ["Library", "MB on the wire", "÷ distinct text", "Added CPU ms", "Delivered"],
      rows,
    )
  }
}

async function measureReplays(sizes: { steps: number; runs: number }[]): Promise<void> {
  const worker = await prepareWorker<Replaying.Job, Replaying.Report>(
    new URL("replaying-worker.ts", import.meta.url),
  )
  const rows: (string | number)[][] = []
  await withServer(async ({ config }) => {
    const env = { BITFAB_SERVICE_URL: config.serviceUrl, BITFAB_API_KEY: config.apiKey }
    for (const size of sizes) {
      for (const task of ["record", "unchanged", "changed"] as const) {
        const { succeeded, peakMb, cpuMs } = await worker({ ...size, task }, env)
        if (succeeded !== size.runs)
          throw new Error(`Only ${succeeded} of ${size.runs} were stored.`)
        if (task !== "record") rows.push([REPLAYS[task], size.runs, size.steps, peakMb, cpuMs])
      }
    }
  })
  printTable(
    "Replaying long runs at once, in one process",
    ["Agent", "Runs", "Steps", "Peak RSS MB", "CPU ms"],
    rows,
  )
}

/** What an agent that resends its history costs to send, and to replay. */
export async function run({ quick }: SuiteOptions): Promise<void> {
  await compareSending(quick ? [10, 50, 200] : [10, 50, 200, 2000], quick ? 200 : 2000)
  await measureReplays([{ steps: 200, runs: 10 }, ...(quick ? [] : [{ steps: 2000, runs: 1 }])])
}
