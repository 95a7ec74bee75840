import type { RecordedSpan, Recording } from "@bitfab/api"
import { getOrCreate } from "../get-or-create"
import { preview } from "../output/preview"
import type { ReplayFidelity } from "../types/results"
import type { RecordedCall } from "./call-pool"
import { displayName, type Namesakes, type RecordedCalls } from "./recorded-calls"

interface Tally {
  /** Spans that the replay finished. */
  made: number
  /** Those among them that were paired with a recording, or that should have been. */
  accountedFor: number
  mocked: boolean
  /** As the current code declares it. Absent until the replay makes such a call. */
  isAction?: boolean
}

/** Works out which recorded calls have no counterpart in the replay. */
export class UnusedCalls {
  readonly #tallies = new Map<Namesakes, Tally>()

  constructor(readonly recorded: RecordedCalls) {}

  tally(call: Pick<RecordedSpan, "traceFunctionKey" | "name">): Tally {
    return getOrCreate(this.#tallies, this.recorded.named(call), () => ({
      made: 0,
      accountedFor: 0,
      mocked: false,
    }))
  }

  /** An item that `hasStopped` early did not drop the actions that it never came to. */
  list({ ingestionType }: Recording, hasStopped: boolean): ReplayFidelity["unused"] {
    // The other spans of an imported trace describe a program that nobody expects to run again.
    return this.#spans()
      .filter((span) => ingestionType !== "imported" || span.type === "function")
      .map((span) => ({
        name: displayName(span),
        input: preview(span.input ?? []),
        ...((this.tally(span).isAction ?? (!hasStopped && span.isAction)) && { isAction: true }),
      }))
  }

  /**
   * A call that ran live stands for a recording of its name even with other arguments, as a model
   * call with a new prompt does. What lies beneath a call that would have been mocked is left out.
   */
  #spans(): RecordedSpan[] {
    const unused: RecordedSpan[] = []
    const hidden = new Set<RecordedCall>()
    for (const call of this.recorded.calls) {
      const tally = this.tally(call.span)
      if (hidden.has(call) || (call.state === "free" && tally.mocked)) {
        for (const child of call.children) hidden.add(child)
      }
      if (call.state !== "free" || hidden.has(call)) continue
      if (tally.made > tally.accountedFor) tally.accountedFor++
      else unused.push(call.span)
    }
    return unused
  }
}
