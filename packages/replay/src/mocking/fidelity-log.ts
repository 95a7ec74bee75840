import type { FidelityLevel } from "@bitfab/api"
import { MockMissError } from "../errors"
import { warn } from "../output/warn"
import type { FidelityCall, FidelityMiss, ReplayFidelity, UnrecordedCall } from "../types/results"

/** Code that retries a blocked call in a loop must not fill the memory with its misses. */
export const MAX_LISTED = 500

function list<Entry>(entries: Entry[], entry: Entry): void {
  if (entries.length < MAX_LISTED) entries.push(entry)
}

/** What happened to one item's calls and traffic, and so what its result rests on. */
export class FidelityLog {
  /** It fails the item, whether or not the code caught it. */
  firstMiss: MockMissError | undefined
  /** Resolves at the first miss. */
  readonly missed: Promise<void>
  readonly counts = { mocked: 0, live: 0, repeatedModelCalls: 0 }
  readonly masked = new Set<string>()
  /** A write has been answered in place of running, so the real world lacks its result. */
  hasMockedWrite = false
  /** A request went to a model's API, or to a program that asks one. */
  hasAskedModel = false
  usedRandom = false
  readonly #misses: FidelityMiss[] = []
  readonly #newActions: FidelityCall[] = []
  readonly #unrecorded: UnrecordedCall[] = []
  #level: FidelityLevel = "exact"
  #isReported = false
  #onMiss: (() => void) | undefined
  /** The next turn's. A worker that one turn started does the later turns' work in its context. */
  #next: FidelityLog | undefined

  /** A turn's result also rests on whatever the `earlier` turn's did. */
  constructor(
    readonly originalTraceId: string,
    earlier?: FidelityLog,
  ) {
    this.missed = new Promise((resolve) => {
      this.#onMiss = resolve
    })
    if (!earlier) return
    earlier.#next = this
    this.#level = earlier.#level
    this.usedRandom = earlier.usedRandom
    this.hasMockedWrite = earlier.hasMockedWrite
  }

  get isFull(): boolean {
    return this.#misses.length === MAX_LISTED
  }

  /** Something went out for real. A call that nothing recorded is listed too. */
  wentOut(call?: UnrecordedCall): void {
    this.#next?.wentOut(call)
    if (this.#level === "exact") this.#level = "live"
    if (call) list(this.#unrecorded, { ...call, ...(this.hasMockedWrite && { afterWrite: true }) })
  }

  /** A stand-in or an override answered a call. */
  assumed(): void {
    this.#level = "assumed"
    this.#next?.assumed()
  }

  newAction(call: FidelityCall): void {
    list(this.#newActions, call)
    this.#next?.newAction(call)
  }

  /** Returns the error for the caller. */
  miss(miss: FidelityMiss): MockMissError {
    if (this.#next) return this.#next.miss(miss)
    const error = new MockMissError(miss)
    this.firstMiss ??= error
    this.#onMiss?.()
    if (!this.#isReported) list(this.#misses, miss)
    else warn(`After the replay of trace ${this.originalTraceId} had ended, ${miss.message}`)
    return error
  }

  /** Called once, when the item ends. */
  report(unused: ReplayFidelity["unused"]): ReplayFidelity {
    this.#isReported = true
    return {
      level: this.firstMiss ? "diverged" : this.#level,
      ...this.counts,
      misses: this.#misses,
      unused,
      newActions: [...this.#newActions],
      unrecorded: [...this.#unrecorded],
      masked: [...this.masked],
      ...(this.usedRandom && { usedRandom: true }),
    }
  }
}
