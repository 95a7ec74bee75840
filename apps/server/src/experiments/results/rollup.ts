import type {
  CategorySummary,
  ExperimentRollup,
  ExperimentTally,
  ExperimentTotals,
  PairClass,
} from "@bitfab/api/contract"
import { groupBy } from "../../base/lib/group-by"
import { stateOf } from "./attempts"
import { asVerdict, type Classified, classify } from "./classify"
import type { TraceResult } from "./trace-results"

/** Only what has a verdict on the replay is counted. */
export function tally(results: Classified[]): ExperimentTally {
  const scored = results.filter(({ outcome }) => asVerdict(outcome))
  const byClass = groupBy(scored, (result) => result.class)
  const count = (name: PairClass): number => byClass.get(name)?.length ?? 0
  const passing = scored.filter(({ outcome }) => outcome === "pass").length
  return {
    fixed: count("fixed"),
    stillPassing: count("still-passing"),
    regressed: count("regressed"),
    stillFailing: count("still-failing"),
    originalWithoutVerdict: count("original-no-verdict"),
    unpaired: count("unpaired"),
    classified: scored.length - count("original-no-verdict") - count("unpaired"),
    passing,
    failing: scored.length - passing,
    abstained: scored.filter(({ outcome }) => outcome === "abstained").length,
  }
}

export function totalsOf(traces: TraceResult[], beingJudged: Set<string>): ExperimentTotals {
  const totals: ExperimentTotals = {
    total: 0,
    traces: traces.length,
    succeeded: 0,
    failed: 0,
    pending: 0,
    awaitingVerdicts: 0,
    errored: 0,
    withErrors: 0,
    ungradable: 0,
    judging: 0,
    skipped: 0,
  }
  for (const { original, attempts } of traces) {
    if (original && beingJudged.has(original.id)) totals.judging++
    for (const attempt of attempts) {
      totals.total++
      totals[stateOf(attempt)]++
      if (attempt.trace?.hasSpanErrors) totals.withErrors++
      if (attempt.trace && beingJudged.has(attempt.trace.id)) totals.judging++
    }
  }
  return totals
}

function rawChecks({ criteria, original }: TraceResult): Classified[] {
  return criteria.flatMap(({ before, marks }) =>
    marks.map(({ outcome }) => ({
      outcome,
      class: classify(outcome, before?.outcome, original !== undefined),
    })),
  )
}

function jitterOf(traces: TraceResult[]): ExperimentRollup["jitter"] {
  const repeated = traces
    .map(({ attempts }) => attempts.flatMap(({ outcome }) => asVerdict(outcome) ?? []))
    .filter((verdicts) => verdicts.length > 1)
  const mixed = repeated.filter(
    (verdicts) => new Set(verdicts.map((each) => each === "pass")).size > 1,
  )
  return { disagreeing: mixed.length, attempts: repeated.flat().length, traces: repeated.length }
}

export function rollupOf(
  traces: TraceResult[],
  categories: Map<string, CategorySummary>,
): ExperimentRollup {
  const criteria = traces.flatMap((trace) => trace.criteria)
  const scored = criteria.filter(({ outcome }) => asVerdict(outcome))
  const byCategory = groupBy(scored, ({ criterion }) => criterion.categoryId)
  return {
    traces: tally(traces),
    skippedTraces: traces.filter((trace) => trace.class === "skipped").length,
    verdicts: tally(scored),
    checks: tally(traces.flatMap(rawChecks)),
    categories: [...categories.values()].flatMap((category) => {
      const filed = byCategory.get(category.id)
      return filed ? { category, verdicts: tally(filed) } : []
    }),
    jitter: jitterOf(traces),
  }
}
