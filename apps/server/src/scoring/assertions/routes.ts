import type { assertionContract } from "@bitfab/api/contract"
import type { Handlers } from "../../base/http/handlers"
import { generateAssertions } from "./generation"
import { readAssertions, readAssertionsOfTraces } from "./read-assertions"
import { archiveAssertions, reviewAssertions, undoReview } from "./review-assertions"
import { getAssertion, listAssertions } from "./review-queue"
import { saveAndReview } from "./save-and-review"
import { saveAssertions } from "./save-assertions"

export const assertionRoutes: Handlers<typeof assertionContract> = {
  "GET /traces/:traceId/assertions": (caller, { traceId }) => readAssertions(caller, traceId),
  "GET /traces/assertions": async (caller, input) => ({
    traces: await readAssertionsOfTraces(caller, input),
  }),
  "POST /traces/assertions": async (caller, input) => {
    const { skipIdentical = input.updates.length > 1 } = input
    const assertions = await saveAssertions(caller, { ...input, skipIdentical })
    return { assertions, skipped: assertions.filter(({ skipped }) => skipped).length }
  },
  "POST /traces/:traceId/assertions": async (caller, input) => ({
    assertions: await saveAndReview(caller, input),
  }),
  "POST /traces/:traceId/assertions/review": async (caller, input) => ({
    assertions: await reviewAssertions(caller, input),
  }),
  "POST /assertions/review": async (caller, input) => ({
    assertions: await reviewAssertions(caller, input),
  }),
  "POST /assertions/undo": async (caller, input) => ({
    assertions: await undoReview(caller, input),
  }),
  "POST /traces/:traceId/assertions/archive": async (caller, input) => ({
    archived: await archiveAssertions(caller, input),
  }),
  "POST /traces/:traceId/assertions/generate": generateAssertions,
  "GET /assertions": listAssertions,
  "GET /assertions/:assertionId": getAssertion,
}
