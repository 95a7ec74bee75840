import type { RouteName } from "@bitfab/api/contract"
import type { Scope } from "../../base/scope"
import { indexForSearch } from "../../search/find-traces"

interface SlowRoute {
  /** The writing that must come first, since a read thread cannot write. */
  prepare?(scope: Scope, input: never): Promise<void>
}

const search = { prepare: indexForSearch }

/**
 * The reads whose work grows with what is stored, and is not bounded by the size of a page. They
 * run in a read thread. Every other read costs less than handing it to one would.
 */
export const slowRoutes: Partial<Record<RouteName, SlowRoute>> = {
  "POST /traces/list": search,
  "POST /traces/count": search,
  "POST /traces/search": search,
  "POST /graders/preview": {},
  "GET /traceFunctions": {},
  "GET /traceFunctions/overview": {},
  "GET /datasets/:datasetId/coverage": {},
  "GET /traces/conversation": {},
  "GET /traces/:traceId/outline": {},
  "GET /traces/:traceId/diff": {},
  "POST /spans/list": {},
  "POST /spans/page": {},
  "GET /replay/spanTree/:spanId": {},
  "GET /judgeAgreement": {},
  "GET /experimentGroups": {},
  "GET /experimentGroups/:experimentGroupId": {},
  "GET /experiments/summaries": {},
  "GET /experiments/:experimentId/comparison": {},
  "GET /experiments/:experimentId/overview": {},
  "GET /experiments/:experimentId/traces": {},
  "GET /experiments/:experimentId/gate": {},
}
