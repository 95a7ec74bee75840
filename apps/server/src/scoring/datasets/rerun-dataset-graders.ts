import type { RerunGradersResult } from "@bitfab/api/contract"
import { selectOwn } from "../../base/db/own-rows"
import { inTransaction, type Scope } from "../../base/scope"
import { startRerun } from "../graders/reruns"
import { datasetTraceIds, getDataset } from "./queries"

export function rerunDatasetGraders(
  outer: Scope,
  { datasetId, graderIds }: { datasetId: string; graderIds?: string[] },
): Promise<RerunGradersResult> {
  return inTransaction(outer, async (scope) => {
    const { graders } = await getDataset(scope, datasetId)
    const wholeTraces = await selectOwn(scope, "traces", {
      id: await datasetTraceIds(scope, [datasetId]),
      status: "completed",
    })
      .select("id")
      .execute()
    return startRerun(scope, {
      subject: { kind: "dataset", id: datasetId },
      assignedGraderIds: graders.map((grader) => grader.id),
      graderIds,
      traceIds: wholeTraces.map((trace) => trace.id),
    })
  })
}
