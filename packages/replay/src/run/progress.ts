import { GRACE_MS, settlesWithin } from "../timing"
import type { ReplayOptions } from "../types/options"
import type { ReplayItem, ReplayTotals } from "../types/results"
import type { Pair, ReplayPlan } from "./plan"

/** Keeps the running totals and calls the user's callbacks, whose failures are theirs alone. */
export class Progress {
  readonly #totals: ReplayTotals
  readonly #running = new Set<Promise<unknown>>()
  #started: number

  constructor(
    plan: ReplayPlan,
    readonly options: ReplayOptions,
  ) {
    const { experiment, pairs, carriedOver } = plan
    this.#totals = {
      experimentId: experiment?.experimentId ?? null,
      completed: 0,
      total: pairs.length + carriedOver.length,
      succeeded: 0,
      errored: 0,
    }
    this.#started = carriedOver.length
    for (const item of carriedOver) this.#count(item)
  }

  notify<Event>(callback: ((event: Event) => unknown) | undefined, event: Event): void {
    if (!callback) return
    const call = new Promise((resolve) => resolve(callback(event))).catch(() => {})
    this.#running.add(call)
    void call.then(() => this.#running.delete(call))
  }

  /** More items are to run than the plan had. */
  extend(count: number): void {
    this.#totals.total += count
  }

  itemStarted({ source: { originalTraceId, originalSpanId }, attempt }: Pair): void {
    this.notify(this.options.onItemStart, {
      type: "started" as const,
      ...this.#totals,
      started: ++this.#started,
      item: { originalTraceId, originalSpanId, attempt },
    })
  }

  itemFinished(item: ReplayItem): void {
    this.#count(item)
    this.notify(this.options.onItemFinish, { ...this.#totals, item: { ...item } })
  }

  /** So that a callback which saves a verdict is not cut short by the end of the process. */
  async callbacksEnded(): Promise<void> {
    await settlesWithin(Promise.all(this.#running), GRACE_MS)
  }

  #count(item: ReplayItem): void {
    this.#totals.completed++
    this.#totals[item.error === null ? "succeeded" : "errored"]++
  }
}
