// What only the hosted product's own SDKs, the "official clients", call or send.

import { API_PREFIX } from "@bitfab/api"
import type { App, SomeHandlers } from "../../base/http/handlers"
import { saveAgentVerdicts } from "../../scoring/verdicts/save-verdicts"
import { readRecordedSpan } from "./raw-span"
import { readSpanTree } from "./span-tree"

export const officialClientRoutes = {
  "GET /externalSpans/:spanId": readRecordedSpan,
  "GET /spans/:spanId/raw": readRecordedSpan,
  "GET /replay/spanTree/:spanId": async (caller, input) => ({
    root: await readSpanTree(caller, input),
  }),
  "POST /traces/verdicts": async (caller, { testRunId, experimentId = testRunId, verdicts }) => ({
    verdicts: await saveAgentVerdicts(caller, { experimentId, verdicts }),
  }),
} satisfies SomeHandlers

/** They withhold the contents of spans until they get this answer. */
export function mountCapturePlan(app: App): void {
  app.get(`${API_PREFIX}/sim-plan`, (context) => context.json({ nodes: [] }))
}
