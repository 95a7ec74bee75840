import type { ExperimentRollupResult, experimentResultContract } from "@bitfab/api/contract"
import type { Handlers } from "../../base/http/handlers"
import { getExperimentRows } from "../queries"
import { listExperimentTraces, readExperimentTrace } from "./experiment-traces"
import { readGateSummary } from "./gate-summary"
import { loadComparedResults } from "./load-results"
import { loadRollups } from "./load-rollups"
import { readOverview } from "./overview"

export const resultRoutes: Handlers<typeof experimentResultContract> = {
  "GET /experiments/:experimentId/rollup": async (caller, { experimentId }) => {
    const [rollup] = await loadRollups(caller, await getExperimentRows(caller, [experimentId]))
    return rollup as ExperimentRollupResult
  },
  "GET /experiments/rollups": async (caller, { experimentIds }) => ({
    rollups: await loadRollups(caller, await getExperimentRows(caller, experimentIds)),
  }),
  "GET /experiments/:experimentId/comparison": async (caller, request) =>
    (await loadComparedResults(caller, request)).comparison,
  "GET /experiments/:experimentId/overview": readOverview,
  "GET /experiments/:experimentId/traces": listExperimentTraces,
  "GET /experiments/:experimentId/traces/:traceId": async (caller, request) => ({
    trace: await readExperimentTrace(caller, request),
  }),
  "GET /experiments/:experimentId/gate": readGateSummary,
}
