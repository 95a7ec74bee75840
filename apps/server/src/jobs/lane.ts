import { setTimeout as delay } from "node:timers/promises"
import { type BackgroundTask, repeat } from "../base/background"
import { logFailure } from "../base/log"
import type { Services } from "../base/scope"
import { claimJobs, LEASE_MS, type Lease, renewLeases } from "./lease"
import { JOBS_QUEUED } from "./queue"

const SHORTEST_WAIT_MS = 10
const LONGEST_WAIT_MS = 2000

export interface LaneControl {
  /** Aborts when the server stops, or the lease no longer holds any job. */
  signal: AbortSignal
  /** Starts nothing new for this long. */
  pause(durationMs: number): void
}

/** A queue for some kinds of job, with a concurrency limit of its own. */
interface Lane {
  kinds: string[]
  jobsPerLease: number
  concurrency: number
  /** Finishes or releases the jobs. If it throws, they are run again once the lease has ended. */
  run(services: Services, lease: Lease, control: LaneControl): Promise<void>
}

export function startLane(services: Services, lane: Lane): BackgroundTask {
  const stopping = new AbortController()
  const running = new Map<string, { work: Promise<void>; abort: AbortController }>()
  let alarm = new AbortController()
  let pausedUntil = 0
  const wake = (): void => alarm.abort()
  const pause: LaneControl["pause"] = (durationMs) => {
    pausedUntil = Math.max(pausedUntil, Date.now() + durationMs)
  }

  async function startNext(): Promise<boolean> {
    if (running.size >= lane.concurrency || Date.now() < pausedUntil) return false
    const lease = await claimJobs(services, lane.kinds, lane.jobsPerLease)
    if (lease.jobs.length === 0) return false
    const abort = new AbortController()
    const work = lane
      .run(services, lease, { signal: abort.signal, pause })
      .catch((error: unknown) => logFailure("a job failed", error, { kind: lease.jobs[0]?.kind }))
      .finally(() => {
        running.delete(lease.id)
        wake()
      })
    running.set(lease.id, { work, abort })
    return true
  }

  // Jobs are announced before their transaction commits, and other servers' jobs not at all. So a
  // wake-up is followed by polls, with exponential backoff.
  async function loop(): Promise<void> {
    let waitMs = SHORTEST_WAIT_MS
    while (!stopping.signal.aborted) {
      alarm = new AbortController()
      const started = await startNext().catch((error: unknown) => {
        logFailure("claiming jobs failed", error)
      })
      if (started) continue
      const woken = await delay(waitMs, false, { signal: alarm.signal, ref: false }).catch(
        () => true,
      )
      waitMs = woken ? SHORTEST_WAIT_MS : Math.min(waitMs * 2, LONGEST_WAIT_MS)
      // Waits briefly, so that a burst of jobs is claimed as one lease.
      if (woken) await delay(SHORTEST_WAIT_MS)
    }
  }

  const wakeForOwnKinds = (event: Event): void => {
    if ((event as CustomEvent<string[]>).detail.some((kind) => lane.kinds.includes(kind))) wake()
  }
  services.events.addEventListener(JOBS_QUEUED, wakeForOwnKinds, { signal: stopping.signal })
  const looping = loop()
  const renewal = repeat("renewing job leases", LEASE_MS / 4, async () => {
    const leaseIds = [...running.keys()]
    const held = await renewLeases(services, leaseIds)
    for (const id of leaseIds) if (!held.has(id)) running.get(id)?.abort.abort()
  })
  return {
    async stop(): Promise<void> {
      stopping.abort()
      wake()
      await looping
      const last = [...running.values()]
      for (const { abort } of last) abort.abort()
      await Promise.all([...last.map(({ work }) => work), renewal.stop()])
    },
  }
}
