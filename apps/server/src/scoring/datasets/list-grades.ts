import type { ParsedInput, RouteOutput } from "@bitfab/api/contract"
import type { Scope } from "../../base/scope"
import { latestGrades, presentGrades } from "../graders/read-grader-verdicts"
import { listDatasetTraces } from "./members"
import { getDataset } from "./queries"

export async function listGrades(
  scope: Scope,
  input: ParsedInput<"GET /datasets/:datasetId/grades">,
): Promise<RouteOutput<"GET /datasets/:datasetId/grades">> {
  const { graders } = await getDataset(scope, input.datasetId)
  const { traceIds, nextCursor } = await listDatasetTraces(scope, input)
  const rows = await latestGrades(scope, { traceIds })
  const graded = new Map(rows.map((row) => [row.traceId + row.graderId, row]))
  const pairs = traceIds.flatMap((traceId) =>
    graders.map(({ id: graderId }) => graded.get(traceId + graderId) ?? { traceId, graderId }),
  )
  return { verdicts: await presentGrades(scope, pairs), nextCursor }
}
