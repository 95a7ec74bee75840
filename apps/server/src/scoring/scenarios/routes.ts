import type { scenarioContract } from "@bitfab/api/contract"
import type { Handlers } from "../../base/http/handlers"
import { findNeighbours, findScenario, getScenario, listScenarios } from "./queries"
import { reviewScenario } from "./review-scenario"
import { editScenario, saveScenario, saveTraceCategories } from "./save-scenario"

export const scenarioRoutes: Handlers<typeof scenarioContract> = {
  "GET /traces/:traceId/scenario": async (caller, target) => ({
    scenario: await getScenario(caller, target),
  }),
  "POST /traces/:traceId/scenario": async (caller, { traceId, ...changes }) => ({
    scenario: await editScenario(caller, { traceId }, changes),
  }),
  "POST /traces/:traceId/scenario/generate": async (caller, { traceId }) => {
    const stored = await findScenario(caller, { traceId })
    const isBuilt = stored !== undefined && stored.extractor !== "none"
    const { id: scenarioId } = isBuilt ? stored : await saveScenario(caller, { traceId })
    return {
      generation: { status: isBuilt ? "already_generated" : "started", traceId, scenarioId },
    }
  },
  "POST /traces/:traceId/categories": async (caller, { traceId, categoryIds }) => ({
    scenario: await saveTraceCategories(caller, traceId, categoryIds),
  }),
  "GET /scenarios": listScenarios,
  "GET /scenarios/find": async (caller, target) => ({
    scenario: await getScenario(caller, target),
  }),
  "GET /scenarios/:scenarioId/neighbours": findNeighbours,
  "POST /scenarios": async (caller, input) => ({ scenario: await saveScenario(caller, input) }),
  "POST /scenarios/review": async (caller, input) => ({
    scenario: await reviewScenario(caller, input),
  }),
}
