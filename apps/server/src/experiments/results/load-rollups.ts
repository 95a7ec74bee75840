import type { ExperimentRollupResult } from "@bitfab/api/contract"
import type { ExperimentRow } from "../../base/db/tables/experiments"
import type { Scope } from "../../base/scope"
import { categoriesById } from "../../scoring/categories/queries"
import { loadResultRows } from "./load-rows"
import { rollupOf, totalsOf } from "./rollup"
import { traceResults } from "./trace-results"

export async function loadRollups(
  scope: Scope,
  experiments: ExperimentRow[],
): Promise<ExperimentRollupResult[]> {
  const categories = await categoriesById(scope)
  return (await loadResultRows(scope, experiments)).map((rows) => {
    const traces = traceResults(rows)
    return {
      experimentId: rows.experiment.id,
      totals: totalsOf(traces, rows.beingJudged),
      rollup: rollupOf(traces, categories),
    }
  })
}
