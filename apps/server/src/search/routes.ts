import type { SomeHandlers } from "../base/http/handlers"
import { addSuggestions, readCoverage } from "./coverage/coverage"
import { countTraces, listTraces, searchTraces } from "./find-traces"
import { readOverview } from "./overview/overview"

export const searchRoutes = {
  "POST /traces/search": searchTraces,
  "POST /traces/list": listTraces,
  "POST /traces/count": countTraces,
  "GET /traceFunctions/overview": readOverview,
  "GET /datasets/:datasetId/coverage": readCoverage,
  "POST /datasets/:datasetId/addSuggestions": addSuggestions,
} satisfies SomeHandlers
