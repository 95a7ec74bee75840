import { monotonicMs } from "@bitfab/core/integration"

/** Node has no public way to ask a timer these. */
interface NodeTimer extends NodeJS.Timeout {
  _destroyed: boolean
  _idleTimeout: number
  _repeat: number | null
}

/** The timers that an item has set. Work that it did not wait for often starts from one. */
export class PendingTimers {
  readonly #dueMs = new Map<NodeTimer, number>()
  #prunedSize = 0

  add(timer: object): void {
    const { _repeat, _idleTimeout } = timer as NodeTimer
    if (_repeat) return
    this.#dueMs.set(timer as NodeTimer, monotonicMs() + _idleTimeout)
    if (this.#dueMs.size > 2 * this.#prunedSize + 100) this.hasAnyDueBy(0)
  }

  /** Only a timer that would keep a process alive counts. */
  hasAnyDueBy(deadlineMs: number): boolean {
    for (const timer of this.#dueMs.keys()) if (timer._destroyed) this.#dueMs.delete(timer)
    this.#prunedSize = this.#dueMs.size
    return [...this.#dueMs].some(([timer, dueMs]) => dueMs <= deadlineMs && timer.hasRef())
  }
}
