import type {
  CategorySummary,
  ExperimentRollup,
  ExperimentTally,
  ExperimentTotals,
} from "@bitfab/api/contract"
import { type Counts, pick } from "./counts"
import type { Totals } from "./load-totals"

const STORED_TOTALS = [
  "total",
  "traces",
  "succeeded",
  "failed",
  "pending",
  "awaitingVerdicts",
  "errored",
  "withErrors",
  "ungradable",
  "skipped",
] as const

export function tallyOf(counts: Counts, path: string): ExperimentTally {
  const count = (name: string): number => counts[`${path}/${name}`] ?? 0
  const compared = {
    fixed: count("fixed"),
    stillPassing: count("still-passing"),
    regressed: count("regressed"),
    stillFailing: count("still-failing"),
  }
  return {
    ...compared,
    originalWithoutVerdict: count("original-no-verdict"),
    unpaired: count("unpaired"),
    classified: Object.values(compared).reduce((sum, each) => sum + each),
    passing: count("pass"),
    failing: count("fail") + count("abstained"),
    abstained: count("abstained"),
  }
}

export function replayTotals({ counts, tracesBeingJudged, arriving }: Totals): ExperimentTotals {
  const stored = pick(counts, "totals", STORED_TOTALS)
  return {
    ...stored,
    total: stored.total + arriving,
    pending: stored.pending + arriving,
    judging: tracesBeingJudged,
  }
}

export function rollupOf(
  counts: Counts,
  categories: Map<string, CategorySummary>,
): ExperimentRollup {
  return {
    traces: tallyOf(counts, "rollup/traces"),
    skippedTraces: counts["classes/skipped"] ?? 0,
    verdicts: tallyOf(counts, "rollup/verdicts"),
    checks: tallyOf(counts, "rollup/checks"),
    categories: [...categories.values()]
      .map((category) => ({ category, verdicts: tallyOf(counts, `category/${category.id}`) }))
      .filter(({ verdicts }) => verdicts.passing + verdicts.failing > 0),
    jitter: pick(counts, "jitter", ["disagreeing", "attempts", "traces"]),
  }
}
