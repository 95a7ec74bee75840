import { contract, type Route, type RouteName } from "@bitfab/api/contract"
import { RECORD_KEY, type StoredRecords } from "./every-record"

type Ids = StoredRecords & { baselineExperimentId?: string }
type Fields = Record<string, unknown>

const judged = { verdict: "pass", annotation: "Fine" }
const outcome = { error: "Lost", errorKind: "replay", durationMs: null, fidelity: null }

/** A value for each required field of the contract, by the field's name. */
export const fieldValues = (ids: Ids): Fields => ({
  ...ids,
  traceIds: [ids.traceId],
  assertionIds: [ids.assertionId],
  categoryIds: [ids.categoryId],
  graderIds: [ids.graderId],
  experimentIds: [ids.experimentId],
  runTraceId: ids.replayTraceId,
  neonBranchId: ids.runId,
  traceFunctionKey: RECORD_KEY,
  name: "Classify",
  title: "A title",
  prompt: "// A prompt",
  email: `${ids.keyId}@example.com`,
  approvalState: "rejected",
  approvalStates: ["pending", "approved"],
})

/** What the names alone do not give: nested ids, and optional fields that make a route do its work. */
const routeValues = (ids: Ids): Partial<Record<RouteName, Fields>> => {
  const { traceId, assertionId, categoryId, experimentId, datasetId, graderId, scenarioId } = ids
  const { experimentGroupId } = ids
  const assertions = [{ id: assertionId, assertion: "Reworded", category_id: categoryId }]
  const baseline = { baselineExperimentId: ids.baselineExperimentId ?? experimentId }
  return {
    "POST /traces/search": { experimentId },
    "POST /traces/list": { traceIds: [traceId], datasetId, searchQuery: "order" },
    "POST /traces/count": { traceIds: [traceId], failedGraderId: graderId, searchQuery: "order" },
    "GET /traces/conversation": { sessionId: "session-own" },
    "PATCH /traces/:traceId": { setName: "Renamed" },
    "GET /traces/:traceId/span": { id: ids.spanId },
    "GET /traces/:traceId/diff": { traceId: ids.replayTraceId },
    "POST /spans/list": { fields: ["input", "output"] },
    "POST /traces/assertions": { updates: [{ traceId, assertions }] },
    "POST /traces/:traceId/assertions": { assertions },
    "POST /traces/:traceId/assertions/generate": { categoryIds: [categoryId], regenerate: true },
    "PATCH /organizationMembers/:memberId": { fullName: "Renamed" },
    "POST /apiKeys": { memberId: ids.memberId },
    "POST /categories": { id: categoryId },
    "POST /traces/verdicts": {
      experimentId,
      verdicts: [{ originalTraceId: traceId, assertionId, ...judged }],
    },
    "POST /traces/verdicts/human": { verdicts: [{ traceId, assertionId, ...judged }] },
    "POST /traces/:traceId/scenario": { categoryIds: [categoryId] },
    "GET /scenarios/find": { scenarioId },
    "POST /scenarios": { scenarioId, name: "Renamed" },
    "POST /scenarios/review": { scenarioId, verdict: true },
    "PATCH /datasets/:datasetId": { name: "Renamed" },
    "GET /datasets/:datasetId/rerunGraders": { runId: ids.runId },
    "POST /graders": { graderId, name: "Renamed" },
    "POST /graders/preview": { check: { kind: "output", contains: "nowhere" } },
    "GET /graderVerdicts": { traceIds: [traceId], graderId },
    "POST /graderVerdicts/human": { verdict: "fail", reason: "Curt" },
    "POST /graderVerdicts/human/undo": { graderId: ids.externalGraderId },
    "POST /graderVerdicts": {
      verdicts: [{ graderId: ids.externalGraderId, traceId, verdict: "fail" }],
    },
    "PATCH /experiments/:experimentId": { name: "Renamed", experimentGroupId },
    "GET /experiments/:experimentId/comparison": baseline,
    "GET /experiments/:experimentId/overview": { ...baseline, traceLimit: 5 },
    "GET /experiments/:experimentId/gate": baseline,
    "POST /experimentGroups": { experimentGroupId, name: "Renamed" },
    "POST /replay/start": {
      traceIds: [traceId],
      datasetId,
      graderIds: [graderId],
      experimentGroupId,
      ...baseline,
    },
    "POST /replay/status": { experimentId },
    "POST /replay/outcomes": {
      outcomes: [{ originalTraceId: traceId, attempt: 0, traceId: null, outcome }],
    },
    "POST /replay/nextRuns": { experimentId },
    "POST /replay/heartbeat": { experimentId },
    "POST /replay/interrupt": { experimentId },
    "POST /replay/complete": { experimentId },
    "POST /traces/delete": { traceIds: [traceId] },
  }
}

/** A valid input for a route, naming the given records. Throws for a route that it cannot fill. */
export function sampleInput(route: RouteName, ids: Ids): Fields {
  const { input }: Route = contract[route]
  const values = fieldValues(ids)
  const required = Object.keys(input.shape).filter(
    (field) => !input.shape[field].safeParse(undefined).success,
  )
  const sample = {
    ...Object.fromEntries(required.map((field) => [field, values[field]])),
    ...routeValues(ids)[route],
  }
  input.parse(sample)
  return sample
}
