import type { RecordedSpan } from "@bitfab/api"

export interface RecordedCall {
  span: RecordedSpan
  children: RecordedCall[]
  /** "covered": it has no part in the replay, as when an ancestor was mocked. */
  state: "free" | "claimed" | "covered"
}

/** Recorded calls in the order in which they are handed out. A call never becomes free again. */
export class CallPool {
  readonly calls: RecordedCall[] = []
  #start = 0

  /** The position of the earliest free call, or the length when there is none. */
  firstFreeIndex(): number {
    while (this.#start < this.calls.length && this.calls[this.#start]?.state !== "free") {
      this.#start++
    }
    return this.#start
  }

  firstFree(): RecordedCall | undefined {
    return this.calls[this.firstFreeIndex()]
  }
}

/** Takes everything beneath a mocked call out of the replay. */
export function coverDescendants(call: RecordedCall): void {
  const pending = [...call.children]
  for (const descendant of pending) {
    if (descendant.state === "covered") continue
    descendant.state = "covered"
    for (const child of descendant.children) pending.push(child)
  }
}
