import { monotonicMs } from "@bitfab/core/integration"
import { currentPermission } from "./permissions"

/** The date as an item sees it: it starts where the original did, and runs on at the real pace. */
export class ItemClock {
  #offsetMs: number

  constructor(startMs: number) {
    this.#offsetMs = startMs - monotonicMs()
  }

  /** A call that goes out for real keeps `realMs`, since its request may be signed with the date. */
  read(realMs: number): number {
    const permission = currentPermission()
    if (permission === "all" || permission === "model") return realMs
    return Math.floor(monotonicMs() + this.#offsetMs)
  }

  advanceTo(dateMs: number): void {
    this.#offsetMs = Math.max(this.#offsetMs, dateMs - monotonicMs())
  }
}
