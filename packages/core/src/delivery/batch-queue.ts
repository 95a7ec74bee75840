import { MAX_QUEUE_BYTES } from "../limits"
import { isClosing, type TraceHeader, type TraceRecord, wholeWeight } from "./records"

/** Records that travel together. */
export interface Batch {
  /** Batches are numbered in the order they were begun. */
  readonly number: number
  readonly records: TraceRecord[]
  weight: number
  /** What it would weigh if its records shared nothing. */
  wholeWeight: number
  /** The traces that have a large record in it. */
  readonly largeTraces: Set<TraceHeader>
  spans: number
  /** How often the server has failed on it while storing other batches. */
  strikes: number
  failedAtMs: number
}

// Leaves room for escapes and multi-byte text under the 3 MB wire limit.
const FULL_BATCH_WEIGHT = 1_500_000
// Bounds the work of one attempt, should the server want every copy.
const FULL_WHOLE_WEIGHT = 48_000_000
const LARGE_RECORD_WEIGHT = 32_768
// Kept for closing records, whose span counts let the server mark a trace that has gaps.
const CLOSING_RESERVE = 4 * 1024 * 1024

/** Whether a batch has no room for a record of these weights. */
function isFull(batch: Batch, weight: number, whole: number): boolean {
  return batch.weight + weight > FULL_BATCH_WEIGHT || batch.wholeWeight + whole > FULL_WHOLE_WEIGHT
}

/** Holds records in batches, within the memory cap, until they are settled. */
export class BatchQueue {
  /** The weight of everything held, in flight or not. */
  weight = 0
  spans = 0
  /** The number of the newest batch. */
  newest = 0
  private open: Batch | undefined
  private readonly waiting: Batch[] = []
  /** In order of number, as a Set keeps insertion order. */
  private readonly unsettled = new Set<Batch>()

  get isEmpty(): boolean {
    return this.unsettled.size === 0
  }

  get hasFullBatch(): boolean {
    return this.waiting.length > 0
  }

  /** Returns false if there is no room. */
  add(record: TraceRecord, maxRecords: number): boolean {
    const isSpan = record.operation === "external_span"
    const room = MAX_QUEUE_BYTES - (isClosing(record) ? 0 : CLOSING_RESERVE) - this.weight
    if (record.weight > room && !record.trace.isAwaited) return false
    const whole = wholeWeight(record)
    if (this.open && isFull(this.open, record.weight, whole)) this.seal()
    const batch = this.open ?? this.begin()
    batch.records.push(record)
    batch.weight += record.weight
    batch.wholeWeight += whole
    if (whole > LARGE_RECORD_WEIGHT) batch.largeTraces.add(record.trace)
    this.weight += record.weight
    if (isSpan) {
      batch.spans++
      this.spans++
    }
    if (batch.records.length >= maxRecords || isFull(batch, 1, 1)) this.seal()
    return true
  }

  /** The next batch to send. One that is still filling is given only if numbered up to `dueUpTo`. */
  take(dueUpTo: number, mayStart: (batch: Batch) => boolean): Batch | undefined {
    if (this.open && this.open.number <= dueUpTo) this.seal()
    const index = this.waiting.findIndex(mayStart)
    return index < 0 ? undefined : this.waiting.splice(index, 1)[0]
  }

  /** A failed batch goes to the back, so that it cannot hold up the others. */
  putBack(batch: Batch): void {
    this.waiting.push(batch)
  }

  /** Every batch that is not settled, whether it is filling, waiting or in flight. */
  get held(): Batch[] {
    return [...this.unsettled]
  }

  holds(batch: Batch): boolean {
    return this.unsettled.has(batch)
  }

  settle(batch: Batch): void {
    this.unsettled.delete(batch)
    this.weight -= batch.weight
    this.spans -= batch.spans
  }

  isSettledUpTo(number: number): boolean {
    const [oldest] = this.unsettled
    return !oldest || oldest.number > number
  }

  /** Gives up on everything, and returns it. */
  clear(): Batch[] {
    const batches = this.held
    for (const batch of batches) this.settle(batch)
    this.open = undefined
    this.waiting.length = 0
    return batches
  }

  private begin(): Batch {
    this.open = {
      number: ++this.newest,
      records: [],
      weight: 0,
      wholeWeight: 0,
      largeTraces: new Set(),
      spans: 0,
      strikes: 0,
      failedAtMs: 0,
    }
    this.unsettled.add(this.open)
    return this.open
  }

  private seal(): void {
    if (this.open) this.waiting.push(this.open)
    this.open = undefined
  }
}
