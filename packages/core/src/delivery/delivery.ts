import { monotonicMs } from "../runtime/clock"
import { nodeBuiltin } from "../runtime/node-builtin"
import { shared } from "../runtime/shared"
import { type CancelTimer, startTimer } from "../runtime/timers"
import type { Connection, DeliveryStats } from "../types/tracer"
import { Outbox } from "./outbox"
import type { Exporter, TraceRecord } from "./records"

/** How long to wait for a server that stores nothing, when the caller set no time-out. */
const PATIENCE_MS = 5000
// Each a little short of the promised 5 s and 1 s, which include the time it takes to exit.
const EXIT_PATIENCE_MS = 4700
const EXIT_MIN_WAIT_MS = 800

/** Every delivery with work in hand or a loss to report, from every copy of the package. */
const active = shared("deliveries", () => {
  const deliveries = new Set<Delivery>()
  const host = nodeBuiltin("node:process")
  host?.on("beforeExit", () => {
    for (const delivery of deliveries) delivery.drainBeforeExit()
  })
  host?.on("exit", () => {
    const startedMs = monotonicMs()
    for (const delivery of deliveries) delivery.drainAtExit(startedMs)
  })
  return deliveries
})

/** Sends what every tracer in this process has recorded. Resolves to whether all of it arrived. */
export async function flushTraces(timeoutMs?: number): Promise<boolean> {
  const results = await Promise.all([...active].map((delivery) => delivery.flush(timeoutMs)))
  return results.every(Boolean)
}

/** An outbox, and the ways of waiting for it: a flush, a close, and the end of the process. */
export class Delivery implements Exporter {
  /** Ends a span that is waiting on its reader, when no more reading can come. */
  readonly unread = new Set<() => void>()
  private readonly outbox: Outbox
  private readonly finalizing = new Map<Promise<unknown>, () => void>()
  /** A replay closes hundreds of traces in one go, and they share one wait. */
  private lastDrain: { newest: number; timeoutMs?: number; sent: Promise<boolean> } | undefined
  private reportedLosses = 0
  private isActive = false

  constructor(connection: Connection, compress: boolean | undefined) {
    this.outbox = new Outbox(connection, compress)
    this.outbox.listeners.add(() => this.retireIfIdle())
  }

  get stats(): DeliveryStats {
    return this.outbox.stats
  }

  add(record: TraceRecord): boolean {
    this.activate()
    return this.outbox.add(record)
  }

  /** Makes flushes wait for `work`, which ends a span. `giveUp` ends it if `work` never does. */
  waitFor(work: Promise<unknown>, giveUp: () => void): void {
    this.activate()
    this.finalizing.set(work, giveUp)
    void work.then(() => {
      this.finalizing.delete(work)
      this.outbox.notify()
    })
  }

  addUnread(end: () => void): void {
    this.activate()
    this.unread.add(end)
  }

  /** Resolves to whether everything recorded since the last flush has arrived. */
  async flush(timeoutMs?: number): Promise<boolean> {
    const lossesBefore = this.reportedLosses
    const deadline = this.deadlineFor(timeoutMs)
    const work = [...this.finalizing.keys()]
    const finalized = await this.until(() => !work.some((w) => this.finalizing.has(w)), deadline)
    this.outbox.health.hurry()
    const sent = await this.sendQueued(deadline)
    this.reportedLosses = this.outbox.losses
    this.retireIfIdle()
    return finalized && sent && this.outbox.losses === lossesBefore
  }

  /** Resolves to whether what is queued now was sent in time, whatever the server made of it. */
  drain(timeoutMs?: number): Promise<boolean> {
    const { newest, isEmpty } = this.outbox.queue
    const last = this.lastDrain
    if (!isEmpty && last?.newest === newest && last.timeoutMs === timeoutMs) return last.sent
    const sent = this.sendQueued(this.deadlineFor(timeoutMs))
    this.lastDrain = { newest, timeoutMs, sent }
    void Promise.resolve().then(() => {
      this.lastDrain = undefined
    })
    return sent
  }

  async close(timeoutMs: number): Promise<boolean> {
    this.endUnread()
    const delivered = await this.flush(timeoutMs)
    this.outbox.giveUp()
    return delivered
  }

  /** For a script that ends by running out of work. */
  drainBeforeExit(): void {
    const { queue } = this.outbox
    if (!this.prepareToExit()) return
    this.outbox.sendAll()
    const deadline = this.exitDeadline(monotonicMs())
    void this.until(() => queue.isEmpty, deadline).then(() => this.outbox.giveUp())
  }

  /** For `process.exit()` or an uncaught error, after which no callback runs. */
  drainAtExit(exitStartedMs: number): void {
    if (!this.prepareToExit()) return
    let cause: string | undefined
    try {
      this.outbox.sendBlocking(this.exitDeadline(exitStartedMs))
    } catch {
      cause = "no worker thread could start. Await flushTraces() before process.exit()"
    }
    if (!this.outbox.queue.isEmpty) this.outbox.reportBacklog("could not be delivered", cause)
  }

  /** Ends the spans that wait on work which will never run. Returns whether anything is queued. */
  private prepareToExit(): boolean {
    this.endUnread()
    for (const giveUp of this.finalizing.values()) giveUp()
    this.finalizing.clear()
    this.outbox.health.hurry()
    return !this.outbox.queue.isEmpty
  }

  /** The deadline moves on while the server is storing batches. */
  private exitDeadline(exitStartedMs: number): () => number {
    const { health } = this.outbox
    const startedMs = monotonicMs()
    return () => {
      const soonest = Math.max(startedMs, health.lastSuccessMs) + EXIT_MIN_WAIT_MS
      if (health.failure?.refused) return soonest
      // Time spent waiting for another tracer's server counts, so that the waits do not add up.
      const waitedMs = health.lastSuccessMs > startedMs ? 0 : startedMs - exitStartedMs
      const unansweredSinceMs = (health.unansweredSinceMs ?? startedMs) - waitedMs
      return Math.max(soonest, unansweredSinceMs + EXIT_PATIENCE_MS)
    }
  }

  private endUnread(): void {
    // Newest first, so that a span ends before the one that contains it.
    for (const end of [...this.unread].reverse()) end()
  }

  private async sendQueued(deadline: () => number): Promise<boolean> {
    const { queue } = this.outbox
    if (queue.isEmpty) return true
    const { newest } = queue
    this.outbox.sendAll()
    const sent = await this.until(() => queue.isSettledUpTo(newest), deadline)
    if (!sent) this.outbox.reportBacklog("could not be delivered yet")
    return sent
  }

  private deadlineFor(timeoutMs: number | undefined): () => number {
    const startedMs = monotonicMs()
    if (timeoutMs !== undefined) return () => startedMs + timeoutMs
    const { health } = this.outbox
    // Bounded, or a steady flow of other spans would extend the wait for ever.
    const latest = startedMs + PATIENCE_MS * 12
    return () => Math.min(Math.max(startedMs, health.lastSuccessMs) + PATIENCE_MS, latest)
  }

  /** Keeps the process alive until `isDone`, or until a deadline that may move. */
  private until(isDone: () => boolean, deadline: () => number): Promise<boolean> {
    return new Promise((resolve) => {
      let cancelTimer: CancelTimer | undefined
      const check = (): void => {
        cancelTimer?.()
        const remainingMs = deadline() - monotonicMs()
        if (!isDone() && remainingMs > 0) {
          cancelTimer = startTimer(remainingMs, check, { keepsProcessAlive: true })
          return
        }
        this.outbox.listeners.delete(check)
        resolve(isDone())
      }
      this.outbox.listeners.add(check)
      check()
    })
  }

  private activate(): void {
    if (!this.isActive) active.add(this)
    this.isActive = true
  }

  /** Lets a tracer that is no longer used be collected. */
  private retireIfIdle(): void {
    const isBusy = !this.outbox.queue.isEmpty || this.finalizing.size > 0 || this.unread.size > 0
    if (isBusy || this.outbox.losses > this.reportedLosses) return
    active.delete(this)
    this.isActive = false
  }
}
