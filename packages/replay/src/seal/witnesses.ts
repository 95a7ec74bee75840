import { warnOnce } from "@bitfab/core/integration"
import { MockMissError } from "../errors"
import type { FidelityLog } from "../mocking/fidelity-log"
import type { FidelityMiss, UnrecordedCall } from "../types/results"
import type { TrafficLog } from "./network-rules"

/** The part of an item's log that hears of stray calls. */
export interface Witness extends Pick<FidelityLog, "wentOut" | "assumed"> {
  miss(miss: FidelityMiss): unknown
}

type News = (log: Witness) => void

/**
 * The items that a stray call counts against. Nothing tells whose it was, so it counts against every
 * item that is running. One that the app made as it loaded counts against all of them.
 */
export class Witnesses implements TrafficLog {
  readonly firstMiss = undefined
  hasAskedModel = false
  readonly #running = new Set<Witness>()
  readonly #fromStartUp: News[] = []
  #isStartingUp = true

  endStartUp(): void {
    this.#isStartingUp = false
  }

  add(log: Witness): () => void {
    for (const news of this.#fromStartUp) news(log)
    this.#running.add(log)
    return () => void this.#running.delete(log)
  }

  /** No item's trace has the call's span. */
  miss({ spanId: _stray, ...miss }: FidelityMiss): MockMissError {
    const isUnseen = !this.#isStartingUp && this.#running.size === 0
    if (isUnseen) warnOnce(`stray:${miss.name}`, `While no item was running, ${miss.message}`)
    this.#tell((log) => log.miss(miss))
    return new MockMissError(miss)
  }

  wentOut(call?: UnrecordedCall): void {
    this.#tell((log) => log.wentOut(call))
  }

  assumed(): void {
    this.#tell((log) => log.assumed())
  }

  #tell(news: News): void {
    if (this.#isStartingUp) this.#fromStartUp.push(news)
    for (const log of this.#running) news(log)
  }
}
