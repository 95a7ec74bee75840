import type { InterceptedCall } from "@bitfab/core"
import { recordedSpan } from "@bitfab/core/integration"

/** The model calls that ran. A model span that only wraps another one has asked no model itself. */
export class LiveModelCalls {
  readonly #calls = new Set<object>()

  get any(): boolean {
    return this.#calls.size > 0
  }

  add(call: InterceptedCall): void {
    this.#calls.add(call.span ?? call)
  }

  noteCall({ type, span }: InterceptedCall): void {
    if (type !== "llm" || !span) return
    for (let above = recordedSpan(span)?.parent; above; above = above.parent) {
      this.#calls.delete(above)
    }
  }
}
