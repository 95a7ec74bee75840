import { isOneOf } from "../../base/db/dialect"
import type { AssertionRow } from "../../base/db/tables/assertions"
import type { TraceRow } from "../../base/db/tables/traces"
import { groupBy } from "../../base/lib/group-by"
import type { Scope } from "../../base/scope"
import { originalIdsOf } from "../../scoring/assertions/lineage"

const COLUMNS = [
  "id",
  "traceId",
  "revision",
  "assertion",
  "check",
  "categoryId",
  "approvedAt",
] as const

export type DueAssertion = Pick<AssertionRow, (typeof COLUMNS)[number]>

/** The approved assertions that a replay of each trace is judged on. Only a few columns are read. */
export async function loadDueAssertions(
  scope: Scope,
  traces: Pick<TraceRow, "id" | "originalTraceId">[],
): Promise<Map<string, DueAssertion[]>> {
  const { db, organizationId } = scope
  const inheritors = traces.filter((trace) => trace.originalTraceId).map((trace) => trace.id)
  const owners = await originalIdsOf(scope, inheritors)
  const ownerOf = ({ id }: { id: string }): string => owners.get(id) ?? id
  const rows = await db
    .selectFrom("assertions")
    .select(COLUMNS)
    .where("organizationId", "=", organizationId)
    .where(isOneOf(db, "traceId", traces.map(ownerOf)))
    .where("approvalState", "=", "approved")
    .where("archivedAt", "is", null)
    .execute()
  const byOwner = groupBy(rows, (row) => row.traceId)
  return new Map(traces.map((trace) => [trace.id, byOwner.get(ownerOf(trace)) ?? []]))
}
