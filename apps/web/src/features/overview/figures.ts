import type { FunctionOverview, OverviewPeriod } from "@bitfab/api"
import { formatCost, formatCount, formatDuration, plural } from "../../lib/format"
import type { UrlState } from "../../lib/url-state"
import type { Tone } from "../../ui/tone"

/** One value of a period, and the filters that list the runs behind it. */
export interface Reading {
  /** Null when it is unknown. */
  value: number | null
  text: string
  tone: Tone
  filters: UrlState
}

export interface Figure {
  title: string
  format(value: number): string
  /** The greatest first, so that its bar is drawn behind the others. */
  read(period: OverviewPeriod): Reading[]
  /** Stands for a period that has no reading. */
  none(total: OverviewPeriod): string
  /** What a reader must know before trusting it. */
  caution?(overview: FunctionOverview): string
}

function countOf(
  title: string,
  field: "runs" | "errors" | "ruleFailures",
  noun: string,
  look: Pick<Reading, "tone" | "filters">,
): Figure {
  return {
    title,
    format: formatCount,
    read: ({ [field]: value }) =>
      value > 0 ? [{ value, text: plural(value, noun), ...look }] : [],
    none: () => "None",
  }
}

function describeUnscored({ total, liveGraderCount }: FunctionOverview): string {
  const { runs, scoredRuns, undecidedRuns } = total
  const sentences = [
    scoredRuns < runs && `${formatCount(scoredRuns)} of ${plural(runs, "run")} scored.`,
    undecidedRuns > 0 && `A rule or grader gave no verdict on ${formatCount(undecidedRuns)}.`,
    liveGraderCount === 0 && "No rule or grader scores this function's production traces.",
  ]
  return sentences.filter(Boolean).join(" ")
}

function readCost({ pricedRuns, pricedCostUsd, unknownCostRuns }: OverviewPeriod): Reading[] {
  const unknown: Reading = {
    value: null,
    text: `Unknown for ${plural(unknownCostRuns, "run")}`,
    tone: "warn",
    filters: { cost: "unknown" },
  }
  const cost = formatCost(pricedCostUsd)
  const priced: Reading = {
    value: pricedCostUsd,
    text: unknownCostRuns > 0 ? `${cost} for ${plural(pricedRuns, "other")}` : cost,
    tone: "info",
    filters: { cost: "known" },
  }
  return [...(unknownCostRuns > 0 ? [unknown] : []), ...(pricedRuns > 0 ? [priced] : [])]
}

function readPercentile(name: string, value: number | null, tone: Tone): Reading[] {
  if (value === null) return []
  const filters = { minDurationMs: String(value) }
  return [{ value, text: `${name} ${formatDuration(value)}`, tone, filters }]
}

export const FIGURES: Figure[] = [
  countOf("Runs", "runs", "run", { tone: "accent", filters: {} }),
  countOf("Errors", "errors", "error", { tone: "bad", filters: { status: "failed" } }),
  {
    ...countOf("Rule failures", "ruleFailures", "failing run", {
      tone: "bad",
      filters: { failedGrader: "true" },
    }),
    none: ({ scoredRuns }) =>
      scoredRuns > 0 ? `None in ${plural(scoredRuns, "scored run")}` : "Unknown",
    caution: describeUnscored,
  },
  { title: "Cost", format: formatCost, read: readCost, none: () => "No model call" },
  {
    title: "Latency",
    format: formatDuration,
    read: (period) => [
      ...readPercentile("p95", period.p95DurationMs, "neutral"),
      ...readPercentile("p50", period.p50DurationMs, "accent"),
    ],
    none: () => "No whole run",
  },
]
