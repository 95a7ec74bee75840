import type { DbBranchTimings } from "@bitfab/api/contract"
import { now } from "../../base/db/columns"

type Step = Exclude<keyof DbBranchTimings, "startedAt" | "totalMs">

/** Times the steps of one lease, those that fail too. */
export class Stopwatch {
  readonly #startedAt = now()
  readonly #startMs = performance.now()
  readonly #steps: Partial<Record<Step, number>> = {}

  async time<Result>(step: Step, work: () => Promise<Result>): Promise<Result> {
    const startMs = performance.now()
    try {
      return await work()
    } finally {
      this.#steps[step] = Math.round(performance.now() - startMs)
    }
  }

  read(): DbBranchTimings {
    const totalMs = Math.round(performance.now() - this.#startMs)
    return { startedAt: this.#startedAt, totalMs, ...this.#steps }
  }
}
