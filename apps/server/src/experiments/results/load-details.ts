import { isOneOf } from "../../base/db/dialect"
import type { ExperimentItemRow } from "../../base/db/tables/experiments"
import type { TraceRow } from "../../base/db/tables/traces"
import type { Scope } from "../../base/scope"
import { itemKey } from "../replay/item-key"
import type { Attempt } from "./attempts"
import type { TraceResult } from "./trace-results"

type ItemDetails = Pick<ExperimentItemRow, "error" | "fidelityCounts"> &
  Partial<Pick<ExperimentItemRow, "fidelity">>

/** The longer text of a few traces, which is read only for those that are shown. */
export interface Details {
  traces: Map<string, Pick<TraceRow, "name" | "inputPreview" | "outputPreview">>
  items: Map<string, ItemDetails>
}

export function detailsOfAttempt({ items }: Details, { item }: Attempt): ItemDetails | undefined {
  return item && items.get(itemKey(item))
}

export async function loadDetails(
  { db, organizationId }: Scope,
  experimentId: string,
  results: TraceResult[],
  { withFidelity = false } = {},
): Promise<Details> {
  const subjectIds = results.map((result) => result.traceId)
  const replayIds = results.flatMap(({ attempts }) =>
    attempts.flatMap(({ trace }) => trace?.id ?? []),
  )
  const traces = await db
    .selectFrom("traces")
    .select(["id", "name", "inputPreview", "outputPreview"])
    .where("organizationId", "=", organizationId)
    .where(isOneOf(db, "id", [...subjectIds, ...replayIds]))
    .execute()
  const items = await db
    .selectFrom("experimentItems")
    .select(["originalTraceId", "attempt", "error", "fidelityCounts"])
    .$if(withFidelity, (query) => query.select("fidelity"))
    .where("organizationId", "=", organizationId)
    .where("experimentId", "=", experimentId)
    .where(isOneOf(db, "originalTraceId", subjectIds))
    .execute()
  return {
    traces: new Map(traces.map((trace) => [trace.id, trace])),
    items: new Map(items.map((item) => [itemKey(item), item])),
  }
}
