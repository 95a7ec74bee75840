import type { HttpClient } from "@bitfab/api"
import { BitfabError } from "@bitfab/core"
import type { EndedItem } from "../item/item-runner"

const MAX_TRACES_PER_REQUEST = 100

/** What this run's live model calls have cost, by the server's prices. A resume starts from nothing. */
export class Spending {
  #totalUsd = 0
  #hasLostCall = false
  readonly #uncounted: EndedItem[] = []
  #counting: Promise<void> = Promise.resolve()

  constructor(
    readonly http: HttpClient,
    readonly maxCostUsd: number,
  ) {}

  /** Takes an item that was sent to the server. It has a trace id only if its trace arrived whole. */
  add({ item, hasAskedModel }: EndedItem): void {
    if (item.traceId) this.#uncounted.push({ item, hasAskedModel })
    else this.#hasLostCall ||= hasAskedModel === true
  }

  /** Throws if a cost is unknown, since the cap would then not hold. */
  count(): Promise<void> {
    this.#counting = this.#counting.then(async () => {
      if (this.#hasLostCall) {
        throw new BitfabError(
          "The trace of an item that called a model did not arrive whole, so maxCostUsd (--max-cost) cannot be kept. Resume the run, or drop the cap.",
        )
      }
      while (this.#uncounted.length > 0) {
        await this.#countBatch(this.#uncounted.splice(0, MAX_TRACES_PER_REQUEST))
      }
    })
    return this.#counting
  }

  /** Throws if no more may be spent. */
  async check(): Promise<void> {
    await this.count()
    if (this.#totalUsd < this.maxCostUsd) return
    throw new BitfabError(
      `Its model calls have cost $${Number(this.#totalUsd.toPrecision(3))}, and maxCostUsd (--max-cost) is $${this.maxCostUsd}. A resume may spend that much again.`,
    )
  }

  async #countBatch(batch: EndedItem[]): Promise<void> {
    const traceIds = batch.map(({ item }) => item.traceId as string)
    const { costs } = await this.http.request("POST /traces/costs", { traceIds }, { retries: 3 })
    for (const { item, hasAskedModel } of batch) {
      const cost = costs[item.traceId as string]
      this.#totalUsd += cost?.costUsd ?? 0
      if (cost?.costUsd === null) {
        const cause = cost.unpricedModel
          ? `The model "${cost.unpricedModel}" has no price for what a call used`
          : "A model call did not report its model or its tokens"
        const fix = cost.unpricedModel
          ? "Give the server its price"
          : "Have it report them (for OpenAI's streams, with stream_options.include_usage)"
        throw new BitfabError(
          `${cause}, so maxCostUsd (--max-cost) cannot be kept. ${fix}, or drop the cap.`,
        )
      }
      if (!cost && hasAskedModel && item.error === null) {
        throw new BitfabError(
          "A model was called, but no span reported its tokens, so maxCostUsd (--max-cost) cannot be kept. Trace the call with a wrapper or an integration, or drop the cap.",
        )
      }
    }
  }
}
