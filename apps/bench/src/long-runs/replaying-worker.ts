import { setImmediate } from "node:timers/promises"
import { createTracer } from "@bitfab/core"
import { replay } from "@bitfab/replay"
import type { Wrap } from "../tracing/libraries"
import { buildAgent } from "./agent"

export interface Job {
  task: "record" | "unchanged" | "changed"
  steps: number
  runs: number
}

export interface Report {
  succeeded: number
  peakMb: number
  cpuMs: number
}

const { task, steps, runs }: Job = JSON.parse(process.argv[2] ?? "")
const key = `steps-${steps}`
const tracer = createTracer()
const wrap: Wrap = (name, fn) =>
  tracer.withSpan(key, { name, mockOnReplay: name === "tool" }, fn) as typeof fn

// Sampled, because on Linux a child's `maxRSS` starts at its parent's size.
let peakBytes = 0
function sampleMemory(): Promise<void> {
  peakBytes = Math.max(peakBytes, process.memoryUsage.rss())
  return setImmediate()
}
const agent = buildAgent(wrap, sampleMemory, task === "changed" ? "Be thorough." : undefined)

async function record(): Promise<number> {
  for (let run = 0; run < runs; run++) {
    await wrap("agent", agent)(steps)
    if (!(await tracer.flush(600_000))) return 0
  }
  return runs
}

async function replayAll(): Promise<number> {
  const mock = task === "changed" ? "marked" : "all"
  const { items } = await replay(tracer, key, agent, { limit: runs, maxConcurrency: runs, mock })
  return items.filter((item) => item.traceId && !item.error).length
}

setInterval(sampleMemory, 5).unref()
const before = process.cpuUsage()
const succeeded = await (task === "record" ? record() : replayAll())
const { user, system } = process.cpuUsage(before)
await sampleMemory()
const report: Report = { succeeded, peakMb: peakBytes / 1e6, cpuMs: (user + system) / 1000 }
console.log(`\n${JSON.stringify(report)}`)
