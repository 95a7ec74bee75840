import type { contract } from "@bitfab/api/contract"
import { organizationRoutes } from "../access/organizations/routes"
import type { Handlers } from "../base/http/handlers"
import { deletionRoutes } from "../edge/deletion/routes"
import { replayRoutes } from "../edge/official-clients/replay-routes"
import { officialClientRoutes } from "../edge/official-clients/routes"
import { storedFunctionRoutes } from "../edge/stored-functions/routes"
import { dbBranchRoutes } from "../experiments/db-branches/routes"
import { resultRoutes } from "../experiments/results/routes"
import { experimentRoutes } from "../experiments/routes"
import { assertionRoutes } from "../scoring/assertions/routes"
import { categoryRoutes } from "../scoring/categories/routes"
import { datasetRoutes } from "../scoring/datasets/routes"
import { graderRoutes } from "../scoring/graders/routes"
import { reseedRoutes } from "../scoring/reseed/routes"
import { scenarioRoutes } from "../scoring/scenarios/routes"
import { verdictRoutes } from "../scoring/verdicts/routes"
import { searchRoutes } from "../search/routes"
import { traceRoutes } from "../traces/routes"
import { spanRoutes } from "../traces/spans/routes"

/** A route of the contract with no handler here is a type error. */
export const handlers: Handlers<typeof contract> = {
  ...dbBranchRoutes,
  ...traceRoutes,
  ...deletionRoutes,
  ...spanRoutes,
  ...officialClientRoutes,
  ...reseedRoutes,
  ...searchRoutes,
  ...assertionRoutes,
  ...categoryRoutes,
  ...verdictRoutes,
  ...scenarioRoutes,
  ...datasetRoutes,
  ...graderRoutes,
  ...experimentRoutes,
  ...resultRoutes,
  ...replayRoutes,
  ...storedFunctionRoutes,
  ...organizationRoutes,
}
