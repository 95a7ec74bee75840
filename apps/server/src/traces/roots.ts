import type { SpanRow, TraceRow } from "../base/db/tables/traces"
import type { Scope } from "../base/scope"
import { isOneOfPairs } from "./spans/span-queries"

/** The root spans of those traces that have one, in no order. */
export function loadRoots(
  { db, organizationId }: Scope,
  traces: readonly Pick<TraceRow, "id" | "rootStartOrder">[],
): Promise<SpanRow[]> {
  const keys = traces.map(({ id, rootStartOrder }) => [id, rootStartOrder])
  return db
    .selectFrom("spans")
    .selectAll()
    .where("organizationId", "=", organizationId)
    .where(isOneOfPairs(db, ["traceId", "startOrder"], keys))
    .execute()
}
