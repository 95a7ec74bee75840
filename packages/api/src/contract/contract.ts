import type { z } from "zod"
import { assertionContract } from "./assertions"
import { categoryContract } from "./categories"
import { datasetContract } from "./datasets"
import { dbBranchContract } from "./db-branches"
import { deletionContract } from "./deletion"
import { experimentGroupContract } from "./experiment-groups"
import { experimentResultContract } from "./experiment-results"
import { experimentContract } from "./experiments"
import { functionOverviewContract } from "./function-overview"
import { graderContract } from "./graders"
import { organizationContract } from "./organization"
import { replayContract } from "./replay"
import { scenarioContract } from "./scenarios"
import { spanContract } from "./spans"
import { storedFunctionContract } from "./stored-functions"
import { traceContract } from "./traces"
import { verdictContract } from "./verdicts"

export const contract = {
  ...dbBranchContract,
  ...traceContract,
  ...functionOverviewContract,
  ...deletionContract,
  ...spanContract,
  ...assertionContract,
  ...categoryContract,
  ...verdictContract,
  ...scenarioContract,
  ...datasetContract,
  ...graderContract,
  ...experimentContract,
  ...experimentResultContract,
  ...experimentGroupContract,
  ...replayContract,
  ...storedFunctionContract,
  ...organizationContract,
}

export type RouteName = keyof typeof contract
/** What a client sends. */
export type RouteInput<Name extends RouteName> = z.input<(typeof contract)[Name]["input"]>
/** The same once validated, with defaults filled in. */
export type ParsedInput<Name extends RouteName> = z.output<(typeof contract)[Name]["input"]>
export type RouteOutput<Name extends RouteName> = z.output<(typeof contract)[Name]["output"]>
