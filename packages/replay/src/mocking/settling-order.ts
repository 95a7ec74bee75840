import { nextTurn } from "../timing"

interface Waiting {
  endedAtUs: number
  settle(): void
}

/**
 * Lets mocked calls that overlap settle in the order in which their originals ended. One settles in
 * each turn, so that a call which it leads to can still take its place ahead of the others.
 */
export class SettlingOrder {
  /** The next to settle is the last. */
  readonly #waiting: Waiting[] = []
  #isSettling = false

  turnOf(endedAtUs: number): Promise<void> {
    return new Promise((settle) => {
      const at = this.#waiting.findIndex((other) => other.endedAtUs <= endedAtUs)
      this.#waiting.splice(at === -1 ? this.#waiting.length : at, 0, { endedAtUs, settle })
      if (!this.#isSettling) void this.#settleAll()
    })
  }

  async #settleAll(): Promise<void> {
    this.#isSettling = true
    while (this.#waiting.length > 0) {
      await nextTurn()
      this.#waiting.pop()?.settle()
    }
    this.#isSettling = false
  }
}
