import type { TraceDetail } from "@bitfab/api/contract"
import { isRecord } from "@bitfab/core/integration"
import { selectOwn } from "../base/db/own-rows"
import { parseExactly } from "../base/lib/exact-json"
import { asObjects } from "../base/lib/json-values"
import type { Scope } from "../base/scope"
import { patchOf } from "./patch-trace"
import { getTrace, metadataOf, toTraceSummary } from "./queries"
import { storedRawTrace } from "./raw-trace"

function datasetsHolding(scope: Scope, traceId: string): Promise<TraceDetail["datasets"]> {
  return selectOwn(scope, "datasets")
    .innerJoin("datasetTraces", (join) =>
      join
        .onRef("datasetTraces.organizationId", "=", "datasets.organizationId")
        .onRef("datasetTraces.datasetId", "=", "datasets.id"),
    )
    .select(["datasets.id", "datasets.name"])
    .where("datasetTraces.traceId", "=", traceId)
    .orderBy("datasets.name")
    .execute()
}

export async function readTraceDetail(scope: Scope, traceId: string): Promise<TraceDetail> {
  const trace = await getTrace(scope, traceId)
  const commitRef = storedRawTrace(trace).commit_ref
  const recorded = asObjects(parseExactly(trace.contexts ?? "[]"))
  return {
    ...toTraceSummary(trace),
    metadata: metadataOf(trace),
    contexts: [...recorded, ...(patchOf(trace).contexts ?? [])],
    expectedSpanCount: trace.expectedSpanCount,
    commitRef: isRecord(commitRef) ? commitRef : null,
    datasets: await datasetsHolding(scope, traceId),
  }
}
