// Where a trace's text may be, outside the trace itself. `every-column.test.ts` fills every text
// column of the database, and fails on one that is neither erased here nor listed there.
import { sql } from "kysely"
import { isOneOf } from "../base/db/dialect"
import { deleteOwn, selectOwn, updateOwn } from "../base/db/own-rows"
import type { ExperimentItemRow } from "../base/db/tables/experiments"
import type { Scope, TraceChange } from "../base/scope"
import { deleteTraceRecords } from "../traces/delete-traces"
import { eraseResults } from "./results/follow-changes"

/** Besides spans and search entries, the rows that exist only for the trace in their `traceId`. */
const DEPENDENT_TABLES = [
  "jobs",
  "webhookOutbox",
  "assertions",
  "assertionWordings",
  "assertionGenerations",
  "verdicts",
  "graderVerdicts",
  "scenarios",
  "datasetTraces",
  "experimentBaselines",
] as const

/** An item's row stays, so that its experiment still shows how many attempts it made. */
export const ERASED_ITEM = {
  error: null,
  fidelity: null,
  fidelityCounts: null,
} satisfies Partial<ExperimentItemRow>

const ERASED_ERROR = "The cause was removed when a trace was deleted."

/** A rerun's error opens with "Trace <id>", and the judge's words after that may quote the trace. */
async function eraseRerunErrors(scope: Scope, ids: string[]): Promise<void> {
  const reruns = selectOwn(scope, "graderReruns")
    .select(["id", sql<string>`substr(error, 7, 36)`.as("traceId")])
    .as("reruns")
  const failed = scope.db
    .selectFrom(reruns)
    .select("id")
    .where(isOneOf(scope.db, "traceId", ids))
  await updateOwn(scope, "graderReruns")
    .set({ error: ERASED_ERROR })
    .where("id", "in", failed)
    .execute()
}

/** Gives the ids of the items' replays. Those may have verdicts although their traces never came. */
async function eraseItems(scope: Scope, ids: string[]): Promise<string[]> {
  await updateOwn(scope, "experimentItems", { traceId: ids }).set(ERASED_ITEM).execute()
  const items = await updateOwn(scope, "experimentItems", { originalTraceId: ids })
    .set(ERASED_ITEM)
    .returning("traceId")
    .execute()
  return items.flatMap(({ traceId }) => traceId ?? [])
}

async function eraseDependents(scope: Scope, traceIds: string[]): Promise<void> {
  const ids = [...traceIds, ...(await eraseItems(scope, traceIds))]
  await eraseRerunErrors(scope, ids)
  for (const table of DEPENDENT_TABLES) await deleteOwn(scope, table, { traceId: ids }).execute()
}

/** Deletes the traces and everything that may hold their text. Call it in a transaction. */
export async function eraseTraces(scope: Scope, traceIds: string[]): Promise<void> {
  if (traceIds.length === 0) return
  await eraseResults(scope, traceIds)
  await deleteTraceRecords(scope, traceIds)
  await eraseDependents(scope, traceIds)
}

/** A trace that is dropped after it was completed may have verdicts already, which quote it. */
export async function eraseAfterLateDrops(scope: Scope, changes: TraceChange[]): Promise<void> {
  const traceIds = changes
    .filter(({ trace, becameWhole }) => trace.status === "dropped" && !becameWhole)
    .map(({ trace }) => trace.id)
  if (traceIds.length === 0) return
  await eraseResults(scope, traceIds)
  await eraseDependents(scope, traceIds)
}
