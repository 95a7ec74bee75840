import { setImmediate, setTimeout } from "node:timers/promises"
import { median } from "../harness/suite"
import { LIBRARIES, type Library, type LibraryName, UNTRACED } from "./libraries"
import { type Call, receiptsIssued, WORKLOADS, type Workload, type WorkloadName } from "./workloads"

export type Job = { library: LibraryName; gzip?: boolean } & (
  | { task: "import" }
  | { task: "cost"; workload: WorkloadName; quick: boolean }
  | { task: "send"; spans: number; pauseMs?: number; flush: boolean }
)

export interface Report {
  setUpMs: number
  /** Traced calls made, each of which the sink should see. */
  spans: number
  cpuUsPerSpan?: number
  addedLatencyUs?: number
}

interface Measurement {
  /** Per span. */
  cpuUs: number
  /** Per call. */
  latencyUs: number
}

const CALLS_PER_TURN = 16
// Only the costliest libraries reach these, and would otherwise take minutes each.
const MAX_WARM_UP_CPU_US = 1_000_000
const MAX_MEASURED_CPU_US = 1_500_000

/** Makes the calls one after another, and adds the time that each took to `latenciesUs`. */
async function makeCalls(
  nextCall: () => Call,
  workload: Workload,
  latenciesUs: number[],
): Promise<void> {
  for (let index = 0; index < workload.callsPerRound; index++) {
    // Built just before its call, as an app does, so a library pays for what it keeps alive.
    const call = nextCall()
    const startedMs = performance.now()
    await call()
    latenciesUs.push((performance.now() - startedMs) * 1000)
    // A server returns to its event loop between requests, which lets background work run.
    if (workload.pauseMs) await setTimeout(workload.pauseMs)
    else if (workload.spansPerCall > 1 || index % CALLS_PER_TURN === 0) await setImmediate()
  }
}

async function runRounds(
  library: Library,
  nextCall: () => Call,
  workload: Workload,
  maxCpuUs: number,
): Promise<Measurement> {
  const latenciesUs: number[] = []
  let cpuUs = 0
  for (let round = 0; round < workload.rounds && cpuUs < maxCpuUs; round++) {
    const before = process.cpuUsage()
    await makeCalls(nextCall, workload, latenciesUs)
    await library.flush()
    const { user, system } = process.cpuUsage(before)
    cpuUs += user + system
  }
  const spans = latenciesUs.length * workload.spansPerCall
  return { cpuUs: cpuUs / spans, latencyUs: median(latenciesUs) }
}

async function measure(library: Library, workload: Workload, rounds: number): Promise<Measurement> {
  const nextCall = workload.build(library.wrap)
  const warmUp = { ...workload, rounds: workload.warmUps ?? rounds, pauseMs: 0 }
  await runRounds(library, nextCall, warmUp, MAX_WARM_UP_CPU_US)
  return runRounds(library, nextCall, { ...workload, rounds }, MAX_MEASURED_CPU_US)
}

async function cost(
  library: Library,
  workload: Workload,
  quick: boolean,
): Promise<Partial<Report>> {
  const rounds = quick ? Math.ceil(workload.rounds / 3) : workload.rounds
  const untraced = await measure(UNTRACED, workload, rounds)
  const untracedSpans = receiptsIssued()
  const traced = await measure(library, workload, rounds)
  return {
    spans: receiptsIssued() - untracedSpans,
    cpuUsPerSpan: traced.cpuUs - untraced.cpuUs,
    addedLatencyUs: traced.latencyUs - untraced.latencyUs,
  }
}

async function perform(job: Job, library: Library): Promise<Partial<Report>> {
  if (job.task === "import") return {}
  if (job.task === "cost") return cost(library, WORKLOADS[job.workload], job.quick)
  for (const call of Array.from({ length: job.spans }, WORKLOADS.small.build(library.wrap))) {
    await call()
    if (job.pauseMs) await setTimeout(job.pauseMs)
  }
  // A library may reject when it fails. What counts is what the sink received.
  if (job.flush) await library.flush().catch(() => {})
  return { spans: job.spans }
}

const job: Job = JSON.parse(process.argv[2] ?? "")
const startedMs = performance.now()
const library = await LIBRARIES[job.library].setUp({ gzip: job.gzip ?? false })
library.wrap("first", async () => {})
const setUpMs = performance.now() - startedMs
const report: Report = { setUpMs, spans: 0, ...(await perform(job, library)) }
// Last of all, since a library may print as the process ends.
process.on("exit", () => console.log(JSON.stringify(report)))
