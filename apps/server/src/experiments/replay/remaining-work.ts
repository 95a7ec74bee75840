import type { RemainingWork, ReplaySource, RouteOutput } from "@bitfab/api/contract"
import { fromJson } from "../../base/db/columns"
import { selectOwn } from "../../base/db/own-rows"
import type { ExperimentRow } from "../../base/db/tables/experiments"
import { splitIds } from "../../base/lib/id-lists"
import type { Scope } from "../../base/scope"
import { itemKey } from "./item-key"
import { loadSources } from "./replay-sources"
import { idsOf, type Selected } from "./selection"

export type Resumed = Omit<RouteOutput<"POST /replay/resume">, "testRunId" | "testRunUrl">

export function describeExperiment(
  experiment: ExperimentRow,
  items: ReplaySource[],
): Omit<Resumed, keyof RemainingWork> {
  return {
    experimentId: experiment.id,
    experimentUrl: `/experiments/${experiment.id}`,
    items,
    attempts: experiment.attempts,
    includeDbBranchLease: experiment.includeDbBranchLease === 1,
    dbBranchSettings:
      fromJson<Resumed["dbBranchSettings"]>(experiment.dbBranchSettings) ?? undefined,
  }
}

async function finishedItems(
  scope: Scope,
  experiment: ExperimentRow,
  items: ReplaySource[],
): Promise<RemainingWork["finished"]> {
  const rows = await selectOwn(scope, "experimentItems", {
    experimentId: experiment.id,
    originalTraceId: items.map((item) => item.originalTraceId),
  })
    .select(["originalTraceId", "attempt", "traceId", "error", "errorKind"])
    .execute()
  return rows.map((row) => ({ ...row, hasError: row.errorKind !== null }))
}

/** Splits every attempt at `selection` into the finished and the rest, both in running order. */
export async function describeRemainingWork(
  scope: Scope,
  experiment: ExperimentRow,
  selection: Selected[],
): Promise<Resumed> {
  const items = await loadSources(scope, selection, true)
  const [, skippedOriginalTraceIds] = splitIds(
    idsOf(selection),
    items.map((item) => item.originalTraceId),
  )
  const pairs = await finishedItems(scope, experiment, items)
  const finishedByKey = new Map(pairs.map((pair) => [itemKey(pair), pair]))
  const remaining: RemainingWork = { work: [], finished: [], skippedOriginalTraceIds }
  for (let attempt = 0; attempt < experiment.attempts; attempt++) {
    for (const [itemIndex, { originalTraceId }] of items.entries()) {
      const pair = finishedByKey.get(itemKey({ originalTraceId, attempt }))
      if (pair) remaining.finished.push(pair)
      else remaining.work.push({ itemIndex, attempt })
    }
  }
  return { ...describeExperiment(experiment, items), ...remaining }
}
