import type { RemainingWork, ReplaySource, RouteOutput } from "@bitfab/api/contract"
import { fromJson } from "../../base/db/columns"
import { isOneOf } from "../../base/db/dialect"
import type { ExperimentRow } from "../../base/db/tables/experiments"
import { splitIds } from "../../base/lib/id-lists"
import type { Scope } from "../../base/scope"
import { pairKey } from "./pair-key"
import { loadSources } from "./replay-sources"

type Resumed = RouteOutput<"POST /replay/resume">

export function describeRun(
  experiment: ExperimentRow,
  items: ReplaySource[],
): Omit<Resumed, keyof RemainingWork> {
  const experimentUrl = `/experiments/${experiment.id}`
  return {
    experimentId: experiment.id,
    experimentUrl,
    testRunId: experiment.id,
    testRunUrl: experimentUrl,
    items,
    attempts: experiment.attempts,
    includeDbBranchLease: experiment.includeDbBranchLease === 1,
    dbBranchSettings:
      fromJson<Resumed["dbBranchSettings"]>(experiment.dbBranchSettings) ?? undefined,
  }
}

async function finishedPairs(
  { db, organizationId }: Scope,
  experiment: ExperimentRow,
  items: ReplaySource[],
): Promise<RemainingWork["finished"]> {
  const rows = await db
    .selectFrom("experimentItems")
    .select(["originalTraceId", "attempt", "traceId", "error", "errorKind"])
    .where("organizationId", "=", organizationId)
    .where("experimentId", "=", experiment.id)
    .where(
      isOneOf(
        db,
        "originalTraceId",
        items.map((item) => item.originalTraceId),
      ),
    )
    .execute()
  return rows.map((row) => ({ ...row, hasError: row.errorKind !== null }))
}

/** Splits every attempt at `traceIds` into the finished and the rest, both in running order. */
export async function describeRemainingWork(
  scope: Scope,
  experiment: ExperimentRow,
  traceIds: string[],
): Promise<Resumed> {
  const items = await loadSources(scope, traceIds, true)
  const [, skippedOriginalTraceIds] = splitIds(
    traceIds,
    items.map((item) => item.originalTraceId),
  )
  const pairs = await finishedPairs(scope, experiment, items)
  const byPair = new Map(pairs.map((pair) => [pairKey(pair), pair]))
  const remaining: RemainingWork = { work: [], finished: [], skippedOriginalTraceIds }
  for (let attempt = 0; attempt < experiment.attempts; attempt++) {
    for (const [itemIndex, { originalTraceId }] of items.entries()) {
      const pair = byPair.get(pairKey({ originalTraceId, attempt }))
      if (pair) remaining.finished.push(pair)
      else remaining.work.push({ itemIndex, attempt })
    }
  }
  return { ...describeRun(experiment, items), ...remaining }
}
