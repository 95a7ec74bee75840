import type { ExperimentComparison } from "@bitfab/api/contract"
import type { ExperimentRow } from "../../base/db/tables/experiments"
import { badRequest } from "../../base/http/errors"
import type { Scope } from "../../base/scope"
import { getExperimentRow } from "../queries"
import { compare } from "./compare"
import { loadResultRows, type ResultRows } from "./load-rows"
import { type TraceResult, traceResults } from "./trace-results"

interface Results {
  rows: ResultRows
  traces: TraceResult[]
}

export interface ComparisonRequest {
  experimentId: string
  baselineExperimentId?: string
}

interface ComparedResults extends Results {
  comparison: ExperimentComparison
}

async function loadAll(
  scope: Scope,
  experiments: ExperimentRow[],
  subjectId?: string,
): Promise<Results[]> {
  const loaded = await loadResultRows(scope, experiments, subjectId)
  return loaded.map((rows) => ({ rows, traces: traceResults(rows) }))
}

export async function loadResults(
  scope: Scope,
  experimentId: string,
  subjectId?: string,
): Promise<Results> {
  const [results] = await loadAll(scope, [await getExperimentRow(scope, experimentId)], subjectId)
  return results as Results
}

async function getBaseline(
  scope: Scope,
  experiment: ExperimentRow,
  id: string,
): Promise<ExperimentRow> {
  const baseline = await getExperimentRow(scope, id)
  if (baseline.traceFunctionKey === experiment.traceFunctionKey) return baseline
  throw badRequest(
    `Baseline ${id} replays "${baseline.traceFunctionKey}", and experiment ${experiment.id} "${experiment.traceFunctionKey}". They share no trace.`,
  )
}

export async function loadComparedResults(
  scope: Scope,
  request: ComparisonRequest,
): Promise<ComparedResults> {
  const { experimentId } = request
  const experiment = await getExperimentRow(scope, experimentId)
  const baselineExperimentId = request.baselineExperimentId ?? experiment.baselineExperimentId
  const experiments = [experiment]
  if (baselineExperimentId) {
    experiments.push(await getBaseline(scope, experiment, baselineExperimentId))
  }
  const [results, baseline] = (await loadAll(scope, experiments)) as [Results, Results?]
  const comparison = {
    experimentId,
    baselineExperimentId,
    ...compare(results.traces, baseline?.traces),
  }
  return { ...results, comparison }
}
