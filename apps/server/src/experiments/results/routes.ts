import type { ExperimentRollupResult, experimentResultContract } from "@bitfab/api/contract"
import type { Handlers } from "../../base/http/handlers"
import type { Scope } from "../../base/scope"
import { categoriesById } from "../../scoring/categories/queries"
import { getExperimentRows } from "../queries"
import { pageOfTraces, readExperimentTrace } from "./experiment-traces"
import { readGateSummary } from "./gate-summary"
import { loadComparedTotals, loadTotals } from "./load-totals"
import { readComparison, readOverview } from "./overview"
import { replayTotals, rollupOf } from "./rollup"

async function readRollups(scope: Scope, ids: string[]): Promise<ExperimentRollupResult[]> {
  const categories = await categoriesById(scope)
  return (await loadTotals(scope, await getExperimentRows(scope, ids))).map((totals) => ({
    experimentId: totals.experiment.id,
    totals: replayTotals(totals),
    rollup: rollupOf(totals.counts, categories),
  }))
}

export const resultRoutes: Handlers<typeof experimentResultContract> = {
  "GET /experiments/:experimentId/rollup": async (caller, { experimentId }) =>
    (await readRollups(caller, [experimentId]))[0] as ExperimentRollupResult,
  "GET /experiments/rollups": async (caller, { experimentIds }) => ({
    rollups: await readRollups(caller, experimentIds),
  }),
  "GET /experiments/:experimentId/comparison": async (caller, request) =>
    readComparison(caller, await loadComparedTotals(caller, request)),
  "GET /experiments/:experimentId/overview": readOverview,
  "GET /experiments/:experimentId/traces": async (caller, request) =>
    pageOfTraces(caller, await loadComparedTotals(caller, request), request),
  "GET /experiments/:experimentId/traces/:traceId": async (caller, request) => ({
    trace: await readExperimentTrace(caller, request),
  }),
  "GET /experiments/:experimentId/gate": readGateSummary,
}
