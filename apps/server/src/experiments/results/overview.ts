import type { Experiment, ExperimentOverview, ParsedInput } from "@bitfab/api/contract"
import { groupBy } from "../../base/lib/group-by"
import type { Scope } from "../../base/scope"
import { categoriesById } from "../../scoring/categories/queries"
import { toExperiments } from "../queries"
import { countClasses, pageOfTraces } from "./experiment-traces"
import { loadComparedResults } from "./load-results"
import { isOutstanding } from "./marks"
import { rollupOf, tally, totalsOf } from "./rollup"
import type { CriterionOutcome } from "./trace-results"

const MAX_REASONS = 10

function awaitingReasons(criteria: CriterionOutcome[]): ExperimentOverview["awaitingReasons"] {
  const outstanding = criteria.flatMap(({ marks }) => marks.filter(isOutstanding))
  return [...groupBy(outstanding, (mark) => mark.reason ?? "")]
    .map(([reason, marks]) => ({ reason, count: marks.length }))
    .sort((a, b) => b.count - a.count)
    .slice(0, MAX_REASONS)
}

export async function readOverview(
  scope: Scope,
  request: ParsedInput<"GET /experiments/:experimentId/overview">,
): Promise<ExperimentOverview> {
  const { experimentId, classes, traceLimit: limit } = request
  const { rows, traces, comparison } = await loadComparedResults(scope, request)
  const [experiment] = await toExperiments(scope, [rows.experiment])
  const criteria = traces.flatMap((trace) => trace.criteria)
  const ofGraders = criteria.filter(({ criterion }) => criterion.kind === "grader")
  const byGrader = groupBy(ofGraders, ({ criterion }) => criterion.id)
  return {
    experiment: experiment as Experiment,
    totals: totalsOf(traces, rows.beingJudged),
    rollup: rollupOf(traces, await categoriesById(scope)),
    comparison,
    classCounts: countClasses(traces),
    graders: rows.graders.map(({ graderId: id, name, external }) => ({
      id,
      name,
      external: external === 1,
      verdicts: tally(byGrader.get(id) ?? []),
    })),
    awaitingReasons: awaitingReasons(criteria),
    firstPage: limit
      ? await pageOfTraces(scope, traces, { experimentId, classes, limit })
      : undefined,
  }
}
