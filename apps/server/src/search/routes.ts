import type { SomeHandlers } from "../base/http/handlers"
import { countTraces, listTraces, searchTraces } from "./find-traces"

export const searchRoutes = {
  "POST /traces/search": searchTraces,
  "POST /traces/list": listTraces,
  "POST /traces/count": countTraces,
} satisfies SomeHandlers
