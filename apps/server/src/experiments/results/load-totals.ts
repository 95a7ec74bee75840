import { selectOwn } from "../../base/db/own-rows"
import type { ExperimentRow } from "../../base/db/tables/experiments"
import { badRequest } from "../../base/http/errors"
import { groupBy } from "../../base/lib/group-by"
import { distinct } from "../../base/lib/id-lists"
import type { Scope } from "../../base/scope"
import { GRADING_JOB, RULE_JOB } from "../../scoring/graders/queue-grading"
import { ASSERTION_JOB, CHECKS_JOB } from "../../scoring/verdicts/queue-judging"
import { getExperimentRow } from "../queries"
import { type RateTest, testRates } from "./compare"
import { addToCounts, type Counts } from "./counts"
import type { Situation } from "./reasons"
import { compareWithExperiment } from "./sides"
import { resultsById } from "./stored-results"

/** An experiment's stored sums, with what is going on now. */
export interface Totals extends Situation {
  experiment: ExperimentRow
  baselineExperimentId: string | null
  counts: Counts
  test: RateTest
  /** Replays and originals, those of the baseline aside. */
  tracesBeingJudged: number
  /** Replays that have begun to arrive, and do not yet name their original. */
  arriving: number
}

export interface ComparisonRequest {
  experimentId: string
  baselineExperimentId?: string
}

/** For each experiment, how many of its replays and originals have a verdict on its way. */
async function countBeingJudged(scope: Scope): Promise<Map<string | null, number>> {
  const hasJudge = scope.judge.models.length > 0
  const kind = hasJudge
    ? [CHECKS_JOB, RULE_JOB, ASSERTION_JOB, GRADING_JOB]
    : [CHECKS_JOB, RULE_JOB]
  const jobs = await selectOwn(scope, "jobs", { kind })
    .select(["experimentId", "traceId"])
    .distinct()
    .execute()
  const originals = await selectOwn(scope, "experimentResults", {
    originalTraceId: jobs.flatMap((job) => job.traceId ?? []),
  })
    .select(["experimentId", "originalTraceId as traceId"])
    .execute()
  const byExperiment = groupBy([...jobs, ...originals], (row) => row.experimentId)
  return new Map(
    [...byExperiment].map(([id, rows]) => [id, new Set(rows.map((row) => row.traceId)).size]),
  )
}

async function countArriving(
  scope: Scope,
  experiments: ExperimentRow[],
): Promise<Map<string | null, number>> {
  const experimentId = experiments.flatMap(({ id, status }) => (status === "completed" ? [] : id))
  if (experimentId.length === 0) return new Map()
  const rows = await selectOwn(scope, "traces", { experimentId, status: "pending" })
    .select(({ fn }) => ["experimentId", fn.countAll<number>().as("count")])
    .where("experimentId", "is not", null)
    .where("originalTraceId", "is", null)
    .groupBy("experimentId")
    .execute()
  return new Map(rows.map((row) => [row.experimentId, row.count]))
}

/** Takes the same queries for any number of experiments, and reads none of their traces. */
export async function loadTotals(scope: Scope, experiments: ExperimentRow[]): Promise<Totals[]> {
  // Jobs are read first. One ends as its verdict is counted, so if none is left, the sums are final.
  const beingJudged = await countBeingJudged(scope)
  const arriving = await countArriving(scope, experiments)
  const rows = await selectOwn(scope, "experimentTotals", {
    experimentId: distinct(experiments.map(({ id }) => id)),
  })
    .selectAll()
    .execute()
  const stored = new Map(rows.map((row) => [row.experimentId, row]))
  return experiments.map((experiment) => {
    const { id, baselineExperimentId } = experiment
    const row = stored.get(id)
    const counts: Counts = JSON.parse(row?.counts ?? "{}")
    return {
      experiment,
      baselineExperimentId,
      counts,
      test: row?.test ? JSON.parse(row.test) : testRates(counts),
      hasJudge: scope.judge.models.length > 0,
      judging: beingJudged.has(id) || beingJudged.has(baselineExperimentId ?? id),
      tracesBeingJudged: beingJudged.get(id) ?? 0,
      arriving: arriving.get(id) ?? 0,
    }
  })
}

async function requireComparable(
  scope: Scope,
  experiment: ExperimentRow,
  id: string,
): Promise<void> {
  const baseline = await getExperimentRow(scope, id)
  if (baseline.traceFunctionKey === experiment.traceFunctionKey) return
  throw badRequest(
    `Baseline ${id} replays "${baseline.traceFunctionKey}", and experiment ${experiment.id} "${experiment.traceFunctionKey}". They share no trace.`,
  )
}

/** A baseline other than the one given at start has no stored sums, so the results are added up here. */
export async function loadComparedTotals(
  scope: Scope,
  { experimentId, baselineExperimentId }: ComparisonRequest,
): Promise<Totals> {
  const experiment = await getExperimentRow(scope, experimentId)
  if (!baselineExperimentId || baselineExperimentId === experiment.baselineExperimentId) {
    return (await loadTotals(scope, [experiment]))[0] as Totals
  }
  await requireComparable(scope, experiment, baselineExperimentId)
  const [totals] = await loadTotals(scope, [{ ...experiment, baselineExperimentId }])
  const baseline = await resultsById(scope, baselineExperimentId)
  const counts: Counts = {}
  for (const [traceId, result] of await resultsById(scope, experimentId)) {
    const comparison = compareWithExperiment(result.sides, baseline.get(traceId)?.sides.replay)
    addToCounts(counts, { ...result, comparison })
  }
  return { ...(totals as Totals), experiment, counts, test: testRates(counts) }
}
