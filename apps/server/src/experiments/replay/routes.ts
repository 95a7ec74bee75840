import type { replayContract } from "@bitfab/api/contract"
import type { Handlers } from "../../base/http/handlers"
import { completeReplay, experimentIdOf, heartbeat, interruptReplay } from "./end-replay"
import { arrivedTraceIds } from "./replay-status"
import { resumeReplay } from "./resume-replay"
import { startReplay } from "./start-replay"
import { storeOutcomes } from "./store-outcomes"

export const replayRoutes: Handlers<typeof replayContract> = {
  "POST /replay/start": startReplay,
  "POST /replay/resume": resumeReplay,
  "POST /replay/status": async (caller, request) => ({
    traceIds: await arrivedTraceIds(caller, experimentIdOf(request), request.expectedSpanCounts),
  }),
  "POST /replay/outcomes": storeOutcomes,
  "POST /replay/heartbeat": heartbeat,
  "POST /replay/interrupt": interruptReplay,
  "POST /replay/complete": completeReplay,
}
