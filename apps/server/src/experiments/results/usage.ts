import type { RunUsage } from "@bitfab/api/contract"
import { mean } from "simple-statistics"
import { tokensOf } from "../../traces/queries"

/** How many parts of its unit each is counted in. Sums of whole parts do not drift. */
export const MEASURE_PARTS = {
  inputTokens: 1000,
  outputTokens: 1000,
  cachedTokens: 1000,
  costUsd: 1e9,
  durationMs: 1000,
}

export type Measure = keyof typeof MEASURE_PARTS
export type Measures = Record<Measure, number | null>

export function measuresFrom(valueFor: (measure: Measure) => number | null): Measures {
  return {
    inputTokens: valueFor("inputTokens"),
    outputTokens: valueFor("outputTokens"),
    cachedTokens: valueFor("cachedTokens"),
    costUsd: valueFor("costUsd"),
    durationMs: valueFor("durationMs"),
  }
}

export function usageOf(run: Measures | undefined): RunUsage {
  if (!run) return { tokens: null, costUsd: null, durationMs: null }
  return { tokens: tokensOf(run), costUsd: run.costUsd, durationMs: run.durationMs }
}

/** Attempts are averaged, so that sides of any size compare. */
export function meanUsage(runs: Measures[]): Measures | null {
  if (runs.length === 0) return null
  return measuresFrom((measure) => {
    const known = runs.map((run) => run[measure]).filter((value) => value !== null)
    return known.length > 0 ? mean(known) : null
  })
}
