import { monotonicMs } from "@bitfab/core/integration"
import { keepsRealDate } from "./permissions"

/** The date as an item sees it: it starts where the original did, and runs on at the real pace. */
export class ItemClock {
  #offsetMs: number

  constructor(startMs: number) {
    this.#offsetMs = startMs - monotonicMs()
  }

  get nowMs(): number {
    return monotonicMs() + this.#offsetMs
  }

  read(realMs: number): number {
    return keepsRealDate() ? realMs : Math.floor(this.nowMs)
  }

  advanceTo(dateMs: number): void {
    this.#offsetMs = Math.max(this.#offsetMs, dateMs - monotonicMs())
  }
}
