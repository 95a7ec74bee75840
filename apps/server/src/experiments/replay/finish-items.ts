import type { ItemErrorKind, ItemOutcome } from "@bitfab/api/contract"
import { now, toJson } from "../../base/db/columns"
import { insertRows } from "../../base/db/insert-rows"
import type { ExperimentItemRow, ExperimentRow } from "../../base/db/tables/experiments"
import type { Scope } from "../../base/scope"
import { getTraceColumns } from "../../traces/queries"
import { ERASED_ITEM } from "../erase-traces"
import { markResults } from "../results/store-results"
import { storeCodeGraderResults } from "./code-grader-results"
import { countsOf } from "./fidelity-counts"
import { type ItemId, itemKey } from "./item-key"
import { scoreItems } from "./score-items"

export interface FinishedItem extends ItemId {
  traceId: string | null
  outcome: ItemOutcome
  /** Its trace has arrived whole, so there is something to judge. */
  isWhole: boolean
}

/** An item with a miss counts as missed, even when the function caught it, or threw because of it. */
function errorKindOf({ error, errorKind, fidelity }: ItemOutcome): ItemErrorKind | null {
  if (fidelity?.misses.length) return "miss"
  return errorKind ?? (error === null ? null : "trace")
}

function toRow(experiment: ExperimentRow, item: FinishedItem): ExperimentItemRow {
  const { error, durationMs, fidelity } = item.outcome
  return {
    organizationId: experiment.organizationId,
    experimentId: experiment.id,
    originalTraceId: item.originalTraceId,
    attempt: item.attempt,
    traceId: item.traceId,
    errorKind: errorKindOf(item.outcome),
    durationMs,
    finishedAt: now(),
    error,
    fidelityCounts: toJson(fidelity && countsOf(fidelity)),
    fidelity: toJson(fidelity),
  }
}

/** Returns the items that were new. An item finishes once, and later outcomes for it are ignored. */
async function insertItems(
  { db }: Scope,
  experiment: ExperimentRow,
  items: FinishedItem[],
  hasOriginal: (item: FinishedItem) => boolean,
): Promise<FinishedItem[]> {
  const firstOfItem = new Map(items.toReversed().map((item) => [itemKey(item), item]))
  const inserted = await insertRows<"experimentItems", ItemId>(
    db,
    "experimentItems",
    [...firstOfItem.values()].map((item) => ({
      ...toRow(experiment, item),
      ...(!hasOriginal(item) && ERASED_ITEM),
    })),
    `on conflict do nothing returning "originalTraceId", attempt`,
  )
  return inserted.map((pair) => firstOfItem.get(itemKey(pair)) as FinishedItem)
}

/** Stores how items ended and starts their judging. Returns those that were new. */
export async function finishItems(
  scope: Scope,
  experiment: ExperimentRow,
  items: FinishedItem[],
): Promise<FinishedItem[]> {
  const originalIds = items.map((item) => item.originalTraceId)
  // An original may be deleted during its replay, and then nothing that could quote it is kept.
  const originals = await getTraceColumns(scope, originalIds, [], { lock: true })
  const hasOriginal = (item: FinishedItem): boolean => originals.has(item.originalTraceId)
  const inserted = await insertItems(scope, experiment, items, hasOriginal)
  const ended = inserted.filter(hasOriginal).map((item) => ({
    ...toRow(experiment, item),
    isWhole: item.isWhole,
    graderResults: item.outcome.graderResults,
  }))
  await storeCodeGraderResults(scope, experiment, ended)
  await scoreItems(
    scope,
    experiment,
    ended.filter((item) => item.isWhole),
  )
  await markResults(
    scope,
    inserted.map((item) => ({ experimentId: experiment.id, traceId: item.originalTraceId })),
  )
  return inserted
}
