import {
  type ExperimentComparison,
  type ExperimentOverview,
  type ExperimentSummary,
  type ParsedInput,
  pairClass,
} from "@bitfab/api/contract"
import type { Scope } from "../../base/scope"
import { categoriesById } from "../../scoring/categories/queries"
import { getGraderRow } from "../../scoring/graders/queries"
import { wordedAt } from "../../scoring/graders/wordings"
import { graderSet } from "../grader-set"
import { toExperiments } from "../queries"
import { accountOf, resultCounts } from "./account"
import { comparisonOf } from "./compare"
import { pick } from "./counts"
import { pageOfTraces } from "./experiment-traces"
import { loadComparedTotals, type Totals } from "./load-totals"
import { isJudgeable } from "./reasons"
import { replayTotals, rollupOf, tallyOf } from "./rollup"
import { hasTag, listedResults } from "./stored-results"

export async function summariesOf(scope: Scope, all: Totals[]): Promise<ExperimentSummary[]> {
  const categories = await categoriesById(scope)
  const experiments = await toExperiments(
    scope,
    all.map((totals) => totals.experiment),
  )
  return experiments.map((experiment, at) => {
    const totals = all[at] as Totals
    const rollup = rollupOf(totals.counts, categories)
    return { experiment, account: accountOf(totals), totals: replayTotals(totals), rollup }
  })
}

export async function readComparison(scope: Scope, totals: Totals): Promise<ExperimentComparison> {
  const { experiment, baselineExperimentId, counts, test } = totals
  const flaky = await listedResults(scope, experiment.id)
    .select("traceId")
    .where(hasTag("flaky"))
    .execute()
  return {
    experimentId: experiment.id,
    baselineExperimentId,
    ...comparisonOf(counts, test),
    flakyTraceIds: flaky.map((row) => row.traceId).sort(),
  }
}

async function readGraders(scope: Scope, totals: Totals): Promise<ExperimentOverview["graders"]> {
  const { experiment, counts } = totals
  const graders: ExperimentOverview["graders"] = []
  for (const { graderId: id, revision, latestRevision } of await graderSet(scope, experiment.id)) {
    const worded = await wordedAt(scope, await getGraderRow(scope, id), revision ?? latestRevision)
    const { name, external, evaluationFocus, passCriteria, failCriteria } = worded
    graders.push({
      id,
      name,
      external: external === 1,
      evaluationFocus,
      passCriteria,
      failCriteria,
      editedSince: worded.revision !== latestRevision,
      pairs: resultCounts(counts, `grader/${id}/pairs`),
      verdicts: tallyOf(counts, `grader/${id}/verdicts`),
    })
  }
  return graders
}

export async function readOverview(
  scope: Scope,
  request: ParsedInput<"GET /experiments/:experimentId/overview">,
): Promise<ExperimentOverview> {
  const { traceLimit: limit } = request
  const totals = await loadComparedTotals(scope, request)
  const [summary] = (await summariesOf(scope, [totals])) as [ExperimentSummary]
  return {
    ...summary,
    comparison: await readComparison(scope, totals),
    classCounts: pick(totals.counts, "classes", pairClass.options),
    graders: await readGraders(scope, totals),
    awaitingReasons: summary.account.notCompared
      .filter(({ reason }) => isJudgeable(reason))
      .map(({ message, nextStep, pairs }) => ({ reason: `${message} ${nextStep}`, count: pairs })),
    firstPage: limit ? await pageOfTraces(scope, totals, { ...request, limit }) : undefined,
  }
}
