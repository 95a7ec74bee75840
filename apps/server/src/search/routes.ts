import type { SomeHandlers } from "../base/http/handlers"
import { listTraces, searchTraces } from "./find-traces"

export const searchRoutes = {
  "POST /traces/search": searchTraces,
  "POST /traces/list": listTraces,
} satisfies SomeHandlers
