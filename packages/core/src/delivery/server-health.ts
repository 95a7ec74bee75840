import { monotonicMs } from "../runtime/clock"
import type { Failure } from "./outcome"

const FIRST_BACKOFF_MS = 100
const MAX_BACKOFF_MS = 5000
const MAX_RETRY_AFTER_MS = 300_000

/** What recent requests say about the server, and when to try it next. */
export class ServerHealth {
  /** The latest failure, until a request succeeds. */
  failure: Failure | undefined
  lastSuccessMs = 0
  /** When the oldest request that is still without a good answer began. */
  unansweredSinceMs: number | undefined
  private failures = 0
  private backoffUntilMs = 0
  private retryAfterUntilMs = 0

  /** How long until the next request may start. */
  get pauseMs(): number {
    return Math.max(this.backoffUntilMs, this.retryAfterUntilMs) - monotonicMs()
  }

  requestStarted(): void {
    this.unansweredSinceMs ??= monotonicMs()
  }

  answered(othersInFlight: boolean): void {
    this.lastSuccessMs = monotonicMs()
    this.unansweredSinceMs = othersInFlight ? this.lastSuccessMs : undefined
    this.failure = undefined
    this.hurry()
  }

  failed(failure: Failure): void {
    const now = monotonicMs()
    this.failure = failure
    if (failure.retryAfterMs !== undefined) {
      const waitMs = Math.min(Math.max(failure.retryAfterMs, FIRST_BACKOFF_MS), MAX_RETRY_AFTER_MS)
      this.retryAfterUntilMs = Math.max(this.retryAfterUntilMs, now + waitMs)
    } else if (now >= this.backoffUntilMs) {
      // Requests that fail together count once.
      const backoffMs = Math.min(FIRST_BACKOFF_MS * 2 ** this.failures++, MAX_BACKOFF_MS)
      this.backoffUntilMs = now + backoffMs * (0.5 + Math.random() / 2)
    }
  }

  /** Someone is waiting, so our own backoff starts over. A pause that the server asked for stands. */
  hurry(): void {
    this.failures = 0
    this.backoffUntilMs = 0
  }
}
