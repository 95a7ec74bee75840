import { outsideAnySpan } from "../capture/context"
import { MAX_QUEUE_BYTES, MAX_RECORDS_PER_REQUEST, MAX_RECORDS_PER_SHARED_REQUEST } from "../limits"
import { monotonicMs } from "../runtime/clock"
import { type CancelTimer, nextTurn, startTimer } from "../runtime/timers"
import { warn } from "../runtime/warn"
import type { Connection, DeliveryStats } from "../types/tracer"
import { type Batch, BatchQueue } from "./batch-queue"
import { sleepBlocking } from "./blocking-post"
import type { Failure } from "./outcome"
import { readLimit } from "./read-limit"
import type { TraceRecord } from "./records"
import { Sender } from "./sender"
import { ServerHealth } from "./server-health"

const BATCH_DELAY_MS = 1000
const REPORTED_OUTAGE_MS = 30_000
const MAX_STRIKES = 10
const BLOCKING_CONCURRENCY = 8
const QUEUE_FULL = `the ${MAX_QUEUE_BYTES >> 20} MB queue is full, so new spans are dropped until it drains`

/** One tracer's records on their way to the server. */
export class Outbox {
  readonly queue = new BatchQueue()
  readonly health = new ServerHealth()
  /** Called whenever a request ends. */
  readonly listeners = new Set<() => void>()
  /** Counts records of any kind that will never arrive. */
  losses = 0
  private readonly sender: Sender
  private readonly reported = new Set<string | number>()
  private readonly inFlight = new Set<Batch>()
  private deliveredSpans = 0
  private droppedSpans = 0
  private dueUpTo = 0
  private isPumpScheduled = false
  private cancelBatchTimer: CancelTimer | undefined
  private cancelPause: CancelTimer | undefined

  constructor(
    private readonly connection: Connection,
    compress: boolean | undefined,
  ) {
    this.sender = new Sender(connection, compress)
  }

  get stats(): DeliveryStats {
    return {
      queuedSpans: this.queue.spans,
      queuedBytes: this.queue.weight,
      deliveredSpans: this.deliveredSpans,
      droppedSpans: this.droppedSpans,
    }
  }

  /** Returns false if there is no room. */
  add(record: TraceRecord): boolean {
    const { isOffered } = this.sender.offer
    const maxRecords = isOffered ? MAX_RECORDS_PER_SHARED_REQUEST : MAX_RECORDS_PER_REQUEST
    const isQueued = this.queue.add(record, maxRecords)
    if (!isQueued) this.overflow(record)
    else if (this.queue.hasFullBatch && !this.cancelPause) this.schedulePump()
    this.cancelBatchTimer ??= this.startBackgroundTimer(BATCH_DELAY_MS, () => {
      this.cancelBatchTimer = undefined
      // During an outage a batch may as well fill up while it waits.
      if (!this.health.failure) this.sendAll()
    })
    return isQueued
  }

  /** Sends what is queued without waiting for its batch to fill. */
  sendAll(): void {
    this.dueUpTo = this.queue.newest
    this.schedulePump()
  }

  /**
   * Sends everything with no event loop, until a deadline that may move. Batches that were in
   * flight are sent again, since their answers can no longer be read. The server stores each once.
   */
  sendBlocking(deadline: () => number): void {
    const remainingMs = (): number => deadline() - monotonicMs()
    const waiting = this.queue.held
    while (waiting.length > 0 && this.health.pauseMs < remainingMs() && remainingMs() > 0) {
      sleepBlocking(this.health.pauseMs)
      const batches = waiting.splice(0, BLOCKING_CONCURRENCY)
      this.health.requestStarted()
      const failures = this.sender.sendBlocking(
        batches.map(({ records }) => records),
        remainingMs,
      )
      for (const [index, batch] of batches.entries()) {
        const failure = failures[index]
        if (failure?.retry) {
          this.health.failed(failure)
          waiting.push(batch)
        } else this.settle(batch, failure)
      }
    }
  }

  /** Warns, once for each cause, that what is queued has not arrived. */
  reportBacklog(outcome: string, cause = "the server did not answer in time"): void {
    const failure = this.health.failure ?? { cause, retry: true }
    this.report(failure, `${countSpans(this.queue.spans)} ${outcome}`)
  }

  /** Drops everything that is queued. */
  giveUp(): void {
    if (this.queue.isEmpty) return
    this.reportBacklog("could not be delivered")
    for (const batch of this.queue.clear()) this.lose(batch, batch.spans)
    this.sender.cancelRequests()
    this.notify()
  }

  private startBackgroundTimer(delayMs: number, callback: () => void): CancelTimer {
    return outsideAnySpan(() => startTimer(delayMs, callback, { keepsProcessAlive: false }))
  }

  private schedulePump(): void {
    if (this.isPumpScheduled) return
    this.isPumpScheduled = true
    // Outside the span, or a kept-alive socket would hold on to its trace.
    outsideAnySpan(() => nextTurn(() => this.pump()))
  }

  /** Starts one request a turn, so that a backlog never blocks the application for long. */
  private pump(): void {
    this.isPumpScheduled = false
    this.cancelPause?.()
    this.cancelPause = undefined
    const { pauseMs, failure } = this.health
    if (pauseMs > 0) {
      this.cancelPause = this.startBackgroundTimer(pauseMs, () => this.sendAll())
      return
    }
    const concurrency = failure ? 1 : readLimit("BITFAB_OTEL_EXPORT_CONCURRENCY", 32, 64)
    if (this.inFlight.size >= concurrency) return
    const batch = this.queue.take(this.dueUpTo, (next) => !this.awaitsPieceIds(next))
    if (!batch) return
    void this.deliver(batch)
    if (this.queue.hasFullBatch) this.schedulePump()
  }

  /**
   * Whether a batch would repeat pieces that are on their way, and so had better wait for their ids.
   * Once the queue is half full, only one that is mostly repeats waits: sending that would slow the
   * drain and free little.
   */
  private awaitsPieceIds({ number, weight, wholeWeight, largeTraces }: Batch): boolean {
    const allowedRepeats = this.queue.weight > MAX_QUEUE_BYTES / 2 ? weight : 0
    if (this.sender.offer.isOffered === false || wholeWeight - weight <= allowedRepeats)
      return false
    for (const sending of this.inFlight) {
      if (sending.number > number) continue
      for (const trace of largeTraces) if (sending.largeTraces.has(trace)) return true
    }
    return false
  }

  private async deliver(batch: Batch): Promise<void> {
    this.inFlight.add(batch)
    this.health.requestStarted()
    const failure = await this.sender.send(batch.records)
    this.inFlight.delete(batch)
    if (!this.queue.holds(batch)) return this.schedulePump()
    if (failure?.retry && !this.isPoisoned(batch, failure)) this.retry(batch, failure)
    else this.settle(batch, failure)
    this.notify()
    if (!this.queue.isEmpty) this.schedulePump()
  }

  /** Whether the server keeps failing on this batch while it stores others. */
  private isPoisoned(batch: Batch, { status }: Failure): boolean {
    if (status === 500 && this.health.lastSuccessMs > batch.failedAtMs) batch.strikes++
    batch.failedAtMs = monotonicMs()
    return batch.strikes >= MAX_STRIKES
  }

  private retry(batch: Batch, failure: Failure): void {
    this.health.failed(failure)
    this.queue.putBack(batch)
    const outageMs = monotonicMs() - (this.health.unansweredSinceMs ?? Number.POSITIVE_INFINITY)
    if (outageMs > REPORTED_OUTAGE_MS) this.reportBacklog("could not be delivered yet")
  }

  private settle(batch: Batch, failure: Failure | undefined): void {
    // After an outage, the batch that was left to fill is overdue, and the next outage is news.
    if (this.health.failure) {
      this.dueUpTo = this.queue.newest
      if (!failure) this.reported.clear()
    }
    this.queue.settle(batch)
    this.health.answered(this.inFlight.size > 0)
    const lostSpans = failure ? Math.min(failure.rejected ?? batch.spans, batch.spans) : 0
    this.deliveredSpans += batch.spans - lostSpans
    if (failure) {
      this.lose(batch, lostSpans)
      this.report(failure, `${countSpans(lostSpans)} could not be delivered`)
    }
    // A Set's discarded tables still point at the batch until a full collection. Each minor one
    // before that would copy all of its text.
    batch.records.length = 0
  }

  private lose(batch: Batch, spans: number): void {
    for (const record of batch.records) record.trace.lost = true
    this.losses += batch.records.length
    this.droppedSpans += spans
  }

  private overflow(record: TraceRecord): void {
    record.trace.lost = true
    this.losses++
    if (record.operation === "external_span") this.droppedSpans++
    this.report({ cause: QUEUE_FULL, retry: false }, "Spans are not getting through")
  }

  private report({ cause, status }: Failure, what: string): void {
    if (this.reported.has(status ?? cause)) return
    this.reported.add(status ?? cause)
    const server = this.connection.serviceUrl.replace(/\/\/[^/]*@/, "//")
    warn(`${what} to ${server}: ${cause}.`)
  }

  notify(): void {
    for (const listener of this.listeners) listener()
  }
}

function countSpans(count: number): string {
  if (count === 0) return "The end of a trace"
  return count === 1 ? "1 span" : `${count} spans`
}
