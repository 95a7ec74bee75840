import type { OverviewPeriod } from "@bitfab/api"
import { contract } from "@bitfab/api/contract"
import { showCost, showTime } from "../render/figures"
import { count, facts, lines } from "../render/text"
import { defineTool } from "../tool"

function showPeriodCost({ pricedRuns, pricedCostUsd, unknownCostRuns }: OverviewPeriod): string {
  const priced = pricedRuns > 0 ? showCost(pricedCostUsd) : ""
  if (unknownCostRuns === 0) return priced
  const unknown = `cost unknown for ${count(unknownCostRuns, "run")}`
  return priced ? `${unknown}, ${priced} for ${count(pricedRuns, "other")}` : unknown
}

function showPeriod(period: OverviewPeriod): string {
  const { p50DurationMs, p95DurationMs } = period
  return facts(
    `${showTime(period.createdAfter)} to ${showTime(period.createdBefore)}`,
    count(period.runs, "run"),
    count(period.errors, "error"),
    `${period.scoredRuns} scored`,
    period.undecidedRuns > 0 && `${period.undecidedRuns} undecided`,
    period.ruleFailures > 0 && `${period.ruleFailures} failing a rule or grader`,
    showPeriodCost(period),
    p50DurationMs !== null && `p50 ${p50DurationMs} ms, p95 ${p95DurationMs} ms`,
  )
}

export const getFunctionOverview = defineTool({
  name: "get_function_overview",
  description:
    "A function's production runs, errors, rule failures, cost and latency, by hour or by day.",
  effect: "reads",
  input: contract["GET /traceFunctions/overview"].input,
  async run(input, call) {
    const { total, periods, liveGraderCount } = await call.request(
      "GET /traceFunctions/overview",
      input,
    )
    if (total.runs === 0) {
      return `No production run from ${showTime(total.createdAfter)} to ${showTime(total.createdBefore)}. list_trace_functions says when each function last ran.`
    }
    return lines(
      `Total: ${showPeriod(total)}`,
      `${count(liveGraderCount, "rule or grader scores", "rules or graders score")} its production traces. A run that is not scored has not passed.`,
      ...periods.filter(({ runs }) => runs > 0).map(showPeriod),
      "Periods with no run are left out. For a figure's traces, call search_traces with seeded: false, the times as createdAfter and createdBefore, and threw, failedGrader, cost or minDurationMs.",
    )
  },
})
