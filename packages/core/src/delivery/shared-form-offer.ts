import { monotonicMs } from "../runtime/clock"
import { warn } from "../runtime/warn"

const REFUSAL_MS = 60_000

/** Whether the server takes the shared form, as far as its answers have shown. */
export class SharedFormOffer {
  /** Undefined until an answer has said. */
  isOffered: boolean | undefined
  private refusedUntilMs = 0

  /** Takes the `sharedForm` of an answer to a request that was stored. */
  hear(sharedForm: unknown): void {
    this.isOffered = sharedForm === 1 && monotonicMs() >= this.refusedUntilMs
  }

  /** An older server may share the address, or a proxy may block the path, so offers must wait. */
  refuse(pathAndCause: string): void {
    if (this.refusedUntilMs === 0) {
      warn(
        `Spans could not be sent to ${pathAndCause}. While that lasts, repeated text is sent each time, and values over 3 MB may become stubs. Check that your proxy passes that path, and that every server is upgraded.`,
      )
    }
    this.isOffered = false
    this.refusedUntilMs = monotonicMs() + REFUSAL_MS
  }
}
