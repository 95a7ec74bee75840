import { tooBusy } from "./errors"

const MAX_WAITING = 500
const MAX_WAIT_MS = 10_000

/** Bounds the bytes that requests hold at once. They wait their turn in order, but not for long. */
export class ByteBudget {
  readonly #waiting = new Set<() => void>()
  #inUse = 0

  constructor(private readonly limit: number) {}

  get inUse(): number {
    return this.#inUse
  }

  /** Counts bytes that are held already, or with a negative number gives them back. */
  add(bytes: number): void {
    this.#inUse += bytes
    for (const admit of this.#waiting) {
      if (this.#inUse >= this.limit) return
      admit()
    }
  }

  /** The last request admitted may exceed the limit, so that a large one is never starved. */
  take(bytes: number): Promise<void> {
    if (this.#inUse < this.limit) return Promise.resolve(this.add(bytes))
    if (this.#waiting.size >= MAX_WAITING) return Promise.reject(tooBusy())
    return new Promise((resolve, reject) => {
      const admit = (): void => {
        clearTimeout(patience)
        this.#waiting.delete(admit)
        this.#inUse += bytes
        resolve()
      }
      const patience = setTimeout(() => {
        this.#waiting.delete(admit)
        reject(tooBusy())
      }, MAX_WAIT_MS)
      this.#waiting.add(admit)
    })
  }
}
