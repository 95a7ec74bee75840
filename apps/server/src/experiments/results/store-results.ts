import { isDeepStrictEqual } from "node:util"
import { chunks } from "../../base/db/chunks"
import { upsertRows } from "../../base/db/insert-rows"
import { deleteOwn, selectOwn } from "../../base/db/own-rows"
import type { ExperimentRow } from "../../base/db/tables/experiments"
import { groupBy } from "../../base/lib/group-by"
import { distinct } from "../../base/lib/id-lists"
import { beforeCommit, type Scope } from "../../base/scope"
import { experimentsById } from "../queries"
import { testRates } from "./compare"
import { addToCounts, type Counts } from "./counts"
import { type StoredResult, tagsOf } from "./findings"
import { loadInputs } from "./load-inputs"
import { compareSides, compareWithExperiment } from "./sides"
import { resultsById } from "./stored-results"
import { placeOf, traceResult } from "./trace-result"

const TRACES_PER_PASS = 500

/** Without a trace, it names only the experiment's totals. */
export interface ResultKey {
  experimentId: string
  traceId?: string
}

export function saveTotals(scope: Scope, experiment: ExperimentRow, counts: Counts): Promise<void> {
  const test = experiment.status === "completed" ? JSON.stringify(testRates(counts)) : null
  const row = { experimentId: experiment.id, counts: JSON.stringify(counts), test }
  return upsertRows(scope, "experimentTotals", [row], ["experimentId"])
}

/**
 * Replaces some traces' results and their share of `counts`, and marks those of the `dependents`,
 * the experiments that have this one as their baseline, wherever its replays changed.
 */
async function replaceResults(
  scope: Scope,
  experiment: ExperimentRow,
  traceIds: string[],
  counts: Counts,
  dependents: Pick<ExperimentRow, "id">[],
): Promise<void> {
  const { id: experimentId, baselineExperimentId } = experiment
  const stale = await resultsById(scope, experimentId, traceIds)
  const baseline =
    baselineExperimentId && (await resultsById(scope, baselineExperimentId, traceIds))
  for (const result of stale.values()) addToCounts(counts, result, -1)
  const changed: string[] = []
  const rows = (await loadInputs(scope, experiment, traceIds)).map((inputs) => {
    const { traceId, originalTraceId } = inputs
    const own = traceResult(inputs)
    const { replay, original } = own.sides
    const comparison = baseline
      ? compareWithExperiment(own.sides, baseline.get(traceId)?.sides.replay)
      : compareSides(replay, original)
    const result: StoredResult = { ...own, comparison }
    addToCounts(counts, result)
    const before = stale.get(traceId)?.sides.replay
    if (dependents.length > 0 && !isDeepStrictEqual(replay, before)) changed.push(traceId)
    stale.delete(traceId)
    return {
      experimentId,
      traceId,
      originalTraceId: originalTraceId ?? traceId,
      rank: placeOf(result),
      tags: ` ${tagsOf(result).join(" ")} `,
      result: JSON.stringify(result),
    }
  })
  await upsertRows(scope, "experimentResults", rows, ["experimentId", "traceId"])
  const gone = [...stale.keys()]
  if (gone.length > 0) {
    await deleteOwn(scope, "experimentResults", { experimentId, traceId: gone }).execute()
  }
  const keys = dependents.flatMap(({ id }) =>
    [...changed, ...gone].map((traceId) => ({ experimentId: id, traceId })),
  )
  await markResults(scope, keys)
}

async function refreshExperiment(
  scope: Scope,
  experiment: ExperimentRow,
  traceIds: string[],
): Promise<void> {
  const totals = await selectOwn(scope, "experimentTotals", { experimentId: experiment.id })
    .select("counts")
    .executeTakeFirst()
  // It is still being imported, and gets all of its results when that ends.
  if (!totals) return
  const counts: Counts = JSON.parse(totals.counts)
  const dependents = await selectOwn(scope, "experiments", { baselineExperimentId: experiment.id })
    .select("id")
    .execute()
  for (const chunk of chunks(traceIds, TRACES_PER_PASS)) {
    await replaceResults(scope, experiment, chunk, counts, dependents)
  }
  await saveTotals(scope, experiment, counts)
}

/** The experiments' rows stay locked, so each sees all that the one before it committed. */
async function refreshResults(scope: Scope, keys: ResultKey[]): Promise<void> {
  const byExperiment = groupBy(keys, (key) => key.experimentId)
  for (const experiment of (await experimentsById(scope, [...byExperiment.keys()])).values()) {
    const traceIds = byExperiment.get(experiment.id)?.flatMap((key) => key.traceId ?? []) ?? []
    await refreshExperiment(scope, experiment, distinct(traceIds))
  }
}

/** Has these results worked out again and stored, once, as the transaction's last step. */
export function markResults(scope: Scope, keys: ResultKey[]): Promise<void> {
  return beforeCommit(scope, refreshResults, keys)
}

export async function markAllResults(scope: Scope, experimentId: string): Promise<void> {
  const keys = await selectOwn(scope, "experimentResults", { experimentId })
    .select(["experimentId", "traceId"])
    .execute()
  await markResults(scope, keys)
}
