import type { SomeHandlers } from "../base/http/handlers"
import { readSession } from "./conversation/read-session"
import { patchTrace } from "./patch-trace"
import { readRecordings } from "./recordings"
import { readTraceDetail } from "./trace-detail"
import { listTraceFunctions } from "./trace-functions"
import { readCosts } from "./usage/read-costs"

export const traceRoutes = {
  "GET /traceFunctions": async (caller) => ({ functions: await listTraceFunctions(caller) }),
  "GET /traces/conversation": readSession,
  "GET /traces/:traceId": async (caller, { traceId }) => ({
    trace: await readTraceDetail(caller, traceId),
  }),
  "PATCH /traces/:traceId": patchTrace,
  "POST /traces/recordings": readRecordings,
  "POST /traces/costs": readCosts,
} satisfies SomeHandlers
