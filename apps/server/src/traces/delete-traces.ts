import { isOneOf } from "../base/db/dialect"
import type { Scope } from "../base/scope"
import { type IndexedTrace, removeFromSearch } from "./search-index/term-index"

/** Deletes the traces' spans and search entries, and leaves their own rows. */
export async function deleteTraceContents(
  scope: Scope,
  traces: readonly IndexedTrace[],
): Promise<void> {
  if (traces.length === 0) return
  const ids = traces.map((trace) => trace.id)
  await scope.db
    .deleteFrom("spans")
    .where("organizationId", "=", scope.organizationId)
    .where(isOneOf(scope.db, "traceId", ids))
    .execute()
  await removeFromSearch(scope, traces)
}

/** Deletes traces with their spans and search entries, but not what other features hold on them. */
export async function deleteTraceRecords(scope: Scope, ids: readonly string[]): Promise<void> {
  const deleted = await scope.db
    .deleteFrom("traces")
    .where("organizationId", "=", scope.organizationId)
    .where(isOneOf(scope.db, "id", ids))
    .returning(["id", "searchId"])
    .execute()
  await deleteTraceContents(scope, deleted)
}
