import type { RerunGradersResult } from "@bitfab/api/contract"
import { isOneOf } from "../../base/db/dialect"
import { inTransaction, type Scope } from "../../base/scope"
import { startRerun } from "../graders/reruns"
import { datasetTraceIds, getDataset } from "./queries"

export function rerunDatasetGraders(
  outer: Scope,
  { datasetId, graderIds }: { datasetId: string; graderIds?: string[] },
): Promise<RerunGradersResult> {
  return inTransaction(outer, async (scope) => {
    const { graders } = await getDataset(scope, datasetId)
    const wholeTraces = await scope.db
      .selectFrom("traces")
      .select("id")
      .where("organizationId", "=", scope.organizationId)
      .where(isOneOf(scope.db, "id", await datasetTraceIds(scope, [datasetId])))
      .where("status", "=", "completed")
      .execute()
    return startRerun(scope, {
      subject: { kind: "dataset", id: datasetId },
      assignedGraderIds: graders.map((grader) => grader.id),
      graderIds,
      traceIds: wholeTraces.map((trace) => trace.id),
    })
  })
}
