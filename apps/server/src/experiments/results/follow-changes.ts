// Finds the results that a change bears on. A result that is missed here goes stale, which the
// property test in random-experiments.test.ts is there to catch.

import { deleteOwn, selectOwn } from "../../base/db/own-rows"
import type { ExperimentAssertionRow } from "../../base/db/tables/experiments"
import type { TraceRow } from "../../base/db/tables/traces"
import { groupBy } from "../../base/lib/group-by"
import { distinct } from "../../base/lib/id-lists"
import type { Scope, ScoringChange } from "../../base/scope"
import { getTraceColumns } from "../../traces/queries"
import { settleLostApprovals } from "../assertion-set"
import { queueWaiting } from "../judge-waiting"
import { experimentsById } from "../queries"
import { addToCounts, type Counts } from "./counts"
import { markAllResults, markResults, type ResultKey, saveTotals } from "./store-results"
import { resultsById } from "./stored-results"

type Replay = Pick<TraceRow, "id" | "experimentId" | "originalTraceId">

export function resultsOfReplays(traces: Iterable<Replay>): ResultKey[] {
  return [...traces].flatMap(({ id, experimentId, originalTraceId }) =>
    experimentId ? { experimentId, traceId: originalTraceId ?? id } : [],
  )
}

async function resultsOfReplayIds(scope: Scope, ids: string[]): Promise<ResultKey[]> {
  const traces = await getTraceColumns(scope, ids, ["experimentId", "originalTraceId"])
  return resultsOfReplays(traces.values())
}

export async function resultsOfOriginals(scope: Scope, ids: string[]): Promise<ResultKey[]> {
  if (ids.length === 0) return []
  return selectOwn(scope, "experimentResults", { originalTraceId: ids })
    .select(["experimentId", "traceId"])
    .execute()
}

async function resultsOfTraces(scope: Scope, ids: string[]): Promise<ResultKey[]> {
  return [...(await resultsOfReplayIds(scope, ids)), ...(await resultsOfOriginals(scope, ids))]
}

function linksOf(scope: Scope, assertionIds: string[]): Promise<ExperimentAssertionRow[]> {
  return selectOwn(scope, "experimentAssertions", { assertionId: assertionIds })
    .selectAll()
    .execute()
}

/** A verdict on an original bears only on the experiments that fixed its wording. */
async function followVerdicts(
  scope: Scope,
  verdicts: NonNullable<ScoringChange["verdicts"]>,
): Promise<void> {
  const traceIds = distinct(verdicts.map((verdict) => verdict.traceId))
  await markResults(scope, await resultsOfReplayIds(scope, traceIds))
  const ofOriginals = await resultsOfOriginals(scope, traceIds)
  if (ofOriginals.length === 0) return
  const wordings = new Set(
    verdicts.map(({ assertionId, revision }) => `${assertionId}:${revision}`),
  )
  const links = await linksOf(scope, distinct(verdicts.map((verdict) => verdict.assertionId)))
  const scored = new Set(
    links
      .filter(({ assertionId, revision }) => wordings.has(`${assertionId}:${revision}`))
      .map(({ experimentId, traceId }) => experimentId + traceId),
  )
  await markResults(
    scope,
    ofOriginals.filter(({ experimentId, traceId }) => scored.has(experimentId + traceId)),
  )
}

/** An experiment has its own copy of a TypeScript grader's verdicts on the originals. */
async function followGrades(
  scope: Scope,
  grades: NonNullable<ScoringChange["grades"]>,
): Promise<void> {
  const traceIds = distinct(grades.map((grade) => grade.traceId))
  await markResults(scope, await resultsOfReplayIds(scope, traceIds))
  const graderId = distinct(grades.map((grade) => grade.graderId))
  const links = await selectOwn(scope, "experimentGraders", { graderId, ownBaseline: 0 })
    .select("experimentId")
    .execute()
  if (links.length === 0) return
  const sharing = new Set(links.map((link) => link.experimentId))
  const keys = await resultsOfOriginals(scope, traceIds)
  await markResults(
    scope,
    keys.filter((key) => sharing.has(key.experimentId)),
  )
}

async function followAssertions(scope: Scope, assertionIds: string[]): Promise<void> {
  const links = await linksOf(scope, assertionIds)
  await markResults(scope, links)
  const approved = groupBy(await settleLostApprovals(scope, links), (link) => link.experimentId)
  for (const experiment of (await experimentsById(scope, [...approved.keys()])).values()) {
    if (!experiment.judgeAssertions) continue
    const own = approved.get(experiment.id) ?? []
    const ids = new Set(own.map((link) => link.assertionId))
    const traceIds = distinct(own.map((link) => link.traceId))
    await queueWaiting(scope, experiment, traceIds, ({ id }) => ids.has(id))
  }
}

async function followGraders(scope: Scope, graderIds: string[]): Promise<void> {
  const links = await selectOwn(scope, "experimentGraders", { graderId: graderIds })
    .select("experimentId")
    .distinct()
    .execute()
  for (const { experimentId } of links) await markAllResults(scope, experimentId)
}

export async function followScoringChange(scope: Scope, change: ScoringChange): Promise<void> {
  const { verdicts, grades, assertionIds, graderIds, traceIds } = change
  if (verdicts?.length) await followVerdicts(scope, verdicts)
  if (grades?.length) await followGrades(scope, grades)
  if (assertionIds?.length) await followAssertions(scope, assertionIds)
  if (graderIds?.length) await followGraders(scope, graderIds)
  if (traceIds?.length) await markResults(scope, await resultsOfTraces(scope, traceIds))
}

/**
 * Call it before the traces are deleted. Their results may quote them, and the totals name their
 * tools, so both are made anew from what is left.
 */
export async function eraseResults(scope: Scope, traceIds: string[]): Promise<void> {
  // A reseeded trace, and a replay that never arrived, are known only to these two tables.
  const selected = await selectOwn(scope, "experimentSelections", { traceId: traceIds })
    .select(["experimentId", "traceId"])
    .execute()
  const replayed = await selectOwn(scope, "experimentItems", { traceId: traceIds })
    .select(["experimentId", "originalTraceId as traceId"])
    .execute()
  const keys = [...(await resultsOfTraces(scope, traceIds)), ...selected, ...replayed]
  const byExperiment = groupBy(keys, (key) => key.experimentId)
  for (const experiment of (await experimentsById(scope, [...byExperiment.keys()])).values()) {
    const experimentId = experiment.id
    const traceId = byExperiment.get(experimentId)?.flatMap((key) => key.traceId ?? []) ?? []
    const erased = await deleteOwn(scope, "experimentResults", { experimentId, traceId })
      .returning("traceId")
      .execute()
    if (erased.length === 0) continue
    const counts: Counts = {}
    for (const result of (await resultsById(scope, experimentId)).values())
      addToCounts(counts, result)
    await saveTotals(scope, experiment, counts)
  }
  await markResults(scope, keys)
}
