import type { traceContract } from "@bitfab/api/contract"
import type { Handlers } from "../base/http/mount-contract"
import { patchTrace } from "./patch-trace"
import { readRecordings } from "./recordings/recordings"
import { readReseedSource, reseedTrace } from "./reseed"
import { listTraces, searchTraces } from "./search/find-traces"
import { readTraceDetail } from "./trace-detail"
import { listTraceFunctions } from "./trace-functions"

export const traceRoutes: Handlers<typeof traceContract> = {
  "GET /traceFunctions": async (caller) => ({ functions: await listTraceFunctions(caller) }),
  "POST /traces/search": searchTraces,
  "POST /traces/list": listTraces,
  "GET /traces/:traceId": async (caller, { traceId }) => ({
    trace: await readTraceDetail(caller, traceId),
  }),
  "PATCH /traces/:traceId": patchTrace,
  "POST /traces/recordings": readRecordings,
  "GET /traces/:traceId/reseedSource": readReseedSource,
  "POST /traces/:traceId/reseed": reseedTrace,
}
