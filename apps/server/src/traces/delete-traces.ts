import { deleteOwn } from "../base/db/own-rows"
import type { Scope } from "../base/scope"
import { type IndexedTrace, removeFromSearch } from "./search-index/term-index"
import { deleteSpansOf } from "./spans/stored-spans"

/** Dispatched in each transaction that erases what a trace held, whatever the reason. */
export const CONTENT_ERASED = "content-erased"

/** Deletes the traces' spans and search entries, and leaves their own rows. */
export async function deleteTraceContents(
  scope: Scope,
  traces: readonly IndexedTrace[],
): Promise<void> {
  if (traces.length === 0) return
  const ids = traces.map((trace) => trace.id)
  await deleteSpansOf(scope, ids)
  await removeFromSearch(scope, traces)
  scope.events.dispatchEvent(new Event(CONTENT_ERASED))
}

/** Deletes traces with their spans and search entries, but not what other features hold on them. */
export async function deleteTraceRecords(scope: Scope, ids: readonly string[]): Promise<void> {
  const deleted = await deleteOwn(scope, "traces", { id: ids })
    .returning(["id", "searchId"])
    .execute()
  await deleteTraceContents(scope, deleted)
}
