import type { SomeHandlers } from "../../base/http/handlers"
import { readReseedSource, reseedTrace } from "./reseed"

export const reseedRoutes = {
  "GET /traces/:traceId/reseedSource": readReseedSource,
  "POST /traces/:traceId/reseed": reseedTrace,
} satisfies SomeHandlers
