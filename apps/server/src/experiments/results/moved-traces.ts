import type { Scope } from "../../base/scope"
import type { Totals } from "./load-totals"
import { pairedCounts } from "./sides"
import { resultsById } from "./stored-results"

/** The traces that pass in a smaller share of attempts than in the baseline, or in a larger one. */
export async function movedTraceIds(
  scope: Scope,
  { experiment, baselineExperimentId }: Totals,
  direction: "lost" | "gained",
): Promise<string[]> {
  const baselines = baselineExperimentId ? await resultsById(scope, baselineExperimentId) : null
  const results = [...(await resultsById(scope, experiment.id)).values()]
  const moved = results.filter(({ traceId, sides }) => {
    const side = baselines ? baselines.get(traceId)?.sides.replay : sides.original
    const paired = side && pairedCounts(sides.replay, side)
    if (!paired) return false
    const { current, baseline } = paired
    const change = current.passed * baseline.total - baseline.passed * current.total
    return direction === "lost" ? change < 0 : change > 0
  })
  return moved.map(({ traceId }) => traceId)
}
