import type { HttpClient, RouteInput } from "@bitfab/api"
import type { Tracer } from "@bitfab/core"
import { warn } from "../output/warn"
import { toOutcome } from "./item-outcome"
import type { ItemToStore } from "./run-items"

type PairOutcome = RouteInput<"POST /replay/outcomes">["outcomes"][number]

/** A small part of the tracer's queue, which leaves the rest to the items that are running. */
const MAX_QUEUED_BYTES = 8 * 1024 * 1024
const MAX_REQUEST_OUTCOMES = 1000
const MAX_REQUEST_CHARACTERS = 500_000

function* inRequests(outcomes: PairOutcome[]): Generator<PairOutcome[]> {
  let request: PairOutcome[] = []
  let characters = 0
  for (const outcome of outcomes) {
    request.push(outcome)
    characters += JSON.stringify(outcome).length
    if (characters < MAX_REQUEST_CHARACTERS && request.length < MAX_REQUEST_OUTCOMES) continue
    yield request
    request = []
    characters = 0
  }
  if (request.length > 0) yield request
}

/**
 * Sends ended items to the server in the background. Items that end while one group is being sent
 * form the next group, so a fast run batches its requests and a slow one is never delayed.
 */
export class ItemStore {
  /** Set once an item could not be stored. The run cannot be completed after that. */
  failure: { cause: unknown } | undefined
  #waiting: ItemToStore[] = []
  /** A waiting item still holds its recording, so they are measured in batches of recordings. */
  #waitingBatches = 0
  readonly #sending = new Set<Promise<void>>()

  constructor(
    readonly client: Tracer,
    readonly http: HttpClient,
    readonly experimentId: string,
    readonly onStored: (ended: ItemToStore) => void,
  ) {}

  add(ended: ItemToStore, batchSize: number): void {
    this.#waitingBatches += 1 / batchSize
    this.#waiting.push(ended)
    this.#sendNextGroup()
  }

  /** Holds a worker back while too much is still on its way. */
  async hasRoom(): Promise<void> {
    const isFull = (): boolean =>
      this.#waitingBatches >= 1 || this.client.deliveryStats.queuedBytes > MAX_QUEUED_BYTES
    while (this.#sending.size > 0 && isFull()) await Promise.race(this.#sending)
  }

  async drained(): Promise<void> {
    // No more items are coming, so the last group has nothing to wait for.
    this.#sendGroup()
    while (this.#sending.size > 0) await Promise.all(this.#sending)
  }

  #sendNextGroup(): void {
    // A large group may follow the one on its way, so that the server never waits for the client.
    const maxGroups = this.#waitingBatches >= 0.5 ? 2 : 1
    if (this.#sending.size < maxGroups) this.#sendGroup()
  }

  #sendGroup(): void {
    if (this.#waiting.length === 0) return
    const group = this.#waiting.splice(0)
    this.#waitingBatches = 0
    const sending = this.#send(group)
      .catch((cause: unknown) => {
        this.failure ??= { cause }
      })
      .then(() => {
        this.#sending.delete(sending)
        for (const ended of group) this.onStored(ended)
        this.#sendNextGroup()
      })
    this.#sending.add(sending)
  }

  async #send(group: ItemToStore[]): Promise<void> {
    if (this.failure) return
    const closed = await Promise.all(group.map((ended) => this.#closeTrace(ended)))
    const outcomes = closed.filter((outcome) => outcome !== undefined)
    const unconfirmed = outcomes.filter(({ traceId }) => traceId).length
    if (unconfirmed > 0) {
      warn(`${unconfirmed} replay trace(s) did not arrive whole, and will show as incomplete.`)
    }
    const { experimentId } = this
    for (const request of inRequests(outcomes)) {
      const input = { experimentId, outcomes: request }
      await this.http.request("POST /replay/outcomes", input, { retries: 3 })
    }
  }

  /** Resolves to the outcome if no trace carried it, so that it must be sent by itself. */
  async #closeTrace({
    item,
    trace,
    dbSnapshotUsage,
  }: ItemToStore): Promise<PairOutcome | undefined> {
    const outcome = toOutcome(item, this.client.codec)
    const fields = { replay_outcome: outcome, db_snapshot_usage: dbSnapshotUsage }
    if (trace && (await trace.close({ fields }))) {
      item.traceId = trace.traceId
      return undefined
    }
    const { originalTraceId, attempt } = item
    return { originalTraceId, attempt, traceId: trace?.traceId, outcome }
  }
}
