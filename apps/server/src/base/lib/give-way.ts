import { performance } from "node:perf_hooks"
import { setTimeout as delay } from "node:timers/promises"

const PROBE_MS = 5
const BUSY = 0.5
/** However busy the thread is, background work keeps a tenth of it, and so is never starved. */
const MAX_WAIT_PER_MS_WORKED = 9
const SATURATED = 0.8
/** Long enough that the gap between two requests of a flood is not taken for its end. */
const LULL_MS = 100

/** Runs one step of background work, then waits while other work keeps the thread busy. */
export async function givingWay(step: () => Promise<void>, signal: AbortSignal): Promise<void> {
  const before = performance.eventLoopUtilization()
  await step()
  const workedMs = performance.eventLoopUtilization(before).active
  const deadline = performance.now() + workedMs * MAX_WAIT_PER_MS_WORKED
  const after = performance.eventLoopUtilization()
  const isBusy = (): boolean => performance.eventLoopUtilization(after).utilization > BUSY
  do await delay(PROBE_MS)
  while (isBusy() && performance.now() < deadline && !signal.aborted)
}

async function isSaturatedFor(ms: number): Promise<boolean> {
  const before = performance.eventLoopUtilization()
  await delay(ms)
  return performance.eventLoopUtilization(before).utilization > SATURATED
}

/** Waits for as long as other work takes nearly all of the thread. For work that can be put off. */
export async function waitForLull(signal: AbortSignal): Promise<void> {
  let probeMs = PROBE_MS
  while (!signal.aborted && (await isSaturatedFor(probeMs))) probeMs = LULL_MS
}
