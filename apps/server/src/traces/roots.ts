import { isOneOfPairs } from "../base/db/dialect"
import { selectOwn } from "../base/db/own-rows"
import type { SpanRow, TraceRow } from "../base/db/tables/traces"
import type { Scope } from "../base/scope"
import { readSpans } from "./spans/stored-spans"

/** The root spans of those traces that have one, in no order. */
export function loadRoots(
  scope: Scope,
  traces: readonly Pick<TraceRow, "id" | "rootStartOrder">[],
): Promise<SpanRow[]> {
  const keys = traces.map(({ id, rootStartOrder }) => [id, rootStartOrder])
  return readSpans(
    scope,
    selectOwn(scope, "spans").where(isOneOfPairs(scope.db, ["traceId", "startOrder"], keys)),
  )
}
