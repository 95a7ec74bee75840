import type { InterceptedCall } from "@bitfab/core"
import type { RecordedCall } from "./call-pool"
import type { Matcher } from "./matcher"

const startOf = ({ span }: RecordedCall): number => span.startedAtUs ?? 0

/**
 * Pairs reads with recordings. The same read gives another result after a write, so a read gets
 * the recording that saw the same writes as it has.
 */
export class ReadPairing {
  /** The recording of each read that was made since the last write, by its name and arguments. */
  readonly #sinceWrite = new Map<string, RecordedCall>()
  readonly #recordedWrites: RecordedCall[]
  /** When the latest of the writes that this replay has repeated took place in the original. */
  #lastWriteUs = Number.NEGATIVE_INFINITY

  constructor(readonly matcher: Matcher) {
    this.#recordedWrites = matcher.recorded.calls.filter(({ span }) => span.isAction)
  }

  noteWrite(counterpart: RecordedCall | undefined): void {
    this.#sinceWrite.clear()
    if (counterpart) this.#lastWriteUs = Math.max(this.#lastWriteUs, startOf(counterpart))
  }

  claim(call: InterceptedCall): RecordedCall | undefined {
    const signature = this.matcher.signatureOf(call)
    const previous = signature === undefined ? undefined : this.#sinceWrite.get(signature)
    const next = this.matcher.find(call)
    if (previous && (!next || this.#isAcrossDroppedWrite(previous, next))) return previous
    const found = next && this.#claimAfterLastWrite(call, next)
    if (found && signature !== undefined) this.#sinceWrite.set(signature, found)
    return found
  }

  #isAcrossDroppedWrite(earlier: RecordedCall, later: RecordedCall): boolean {
    return this.#recordedWrites.some(
      (write) =>
        write.state === "free" &&
        startOf(write) > startOf(earlier) &&
        startOf(write) < startOf(later),
    )
  }

  /** Passes over the equal recordings from before that write, unless there is no later one. */
  #claimAfterLastWrite(call: InterceptedCall, first: RecordedCall): RecordedCall {
    let found = first
    found.state = "claimed"
    while (!this.matcher.byOrder && startOf(found) < this.#lastWriteUs) {
      const later = this.matcher.claim(call)
      if (!later) break
      found = later
    }
    return found
  }
}
