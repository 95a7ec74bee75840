/**
 * Hears one of the process's events in place of the program's own listeners. Listening beside them
 * would not do: some libraries, such as signal-exit, end the process only when theirs is its one
 * listener.
 */
export class TakeOver {
  readonly #events: NodeJS.EventEmitter = process
  /** Undefined once they have been given back. */
  #theirs: (() => void)[] | undefined

  constructor(
    readonly event: string,
    readonly listener: (...args: never[]) => unknown,
  ) {
    this.#take()
  }

  /** Hands the event to the program's listeners. Returns false if it has none. */
  passOn(...args: unknown[]): boolean {
    const wasTaken = this.#theirs !== undefined
    this.giveBack()
    try {
      return this.#events.emit(this.event, ...args)
    } finally {
      if (wasTaken) this.#take()
    }
  }

  giveBack(): void {
    for (const each of this.#theirs ?? []) this.#events.on(this.event, each)
    this.#events.off(this.event, this.listener as () => void)
    this.#theirs = undefined
  }

  #take(): void {
    this.#theirs = this.#events.rawListeners(this.event) as (() => void)[]
    this.#events.on(this.event, this.listener as () => void)
    for (const each of this.#theirs) this.#events.off(this.event, each)
  }
}
