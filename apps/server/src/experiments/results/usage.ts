import type { RunUsage } from "@bitfab/api/contract"
import { mean, sum } from "simple-statistics"
import { tokensOf } from "../../traces/queries"
import type { TraceFacts } from "./load-rows"

type Measure = "inputTokens" | "outputTokens" | "cachedTokens" | "costUsd" | "durationMs"
type Measured = Pick<TraceFacts, Measure>

export function usageOf(run: Measured | undefined): RunUsage {
  if (!run) return { tokens: null, costUsd: null, durationMs: null }
  return { tokens: tokensOf(run), costUsd: run.costUsd, durationMs: run.durationMs }
}

/** What one run of each trace used, in all: attempts are averaged, so sides of any size compare. */
export function totalUsage(runsByTrace: Measured[][]): RunUsage {
  const total = (measure: Measure): number | null => {
    const known = runsByTrace
      .map((runs) => runs.flatMap((run) => run[measure] ?? []))
      .filter((values) => values.length > 0)
    if (known.length === 0) return null
    const exact = sum(known.map(mean))
    return measure === "costUsd" ? exact : Math.round(exact)
  }
  return usageOf({
    inputTokens: total("inputTokens"),
    outputTokens: total("outputTokens"),
    cachedTokens: total("cachedTokens"),
    costUsd: total("costUsd"),
    durationMs: total("durationMs"),
  })
}
