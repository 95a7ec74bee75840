import type { SomeHandlers } from "../../base/http/handlers"
import { readRecordedSpan } from "./raw-span"
import { readSpanTree } from "./span-tree"

export const officialClientRoutes = {
  "GET /externalSpans/:spanId": readRecordedSpan,
  "GET /spans/:spanId/raw": readRecordedSpan,
  "GET /replay/spanTree/:spanId": async (caller, input) => ({
    root: await readSpanTree(caller, input),
  }),
} satisfies SomeHandlers
