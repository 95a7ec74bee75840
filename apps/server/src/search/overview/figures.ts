// Each figure is counted by the conditions of the trace list's own filters, so the two always agree.

import type { OverviewPeriod, TraceFilters } from "@bitfab/api/contract"
import { type Expression, type RawBuilder, type SqlBool, sql } from "kysely"
import type { Scope } from "../../base/scope"
import { selectCandidates } from "../candidates"
import { COST_IS, WHOLE_DURATION_MS } from "../filter-query"
import { planSearch } from "../plan-search"

type Figures = Omit<OverviewPeriod, "createdAfter" | "createdBefore" | "ruleFailures">
type Sums = Omit<Figures, "costUsd" | "p50DurationMs" | "p95DurationMs">

/** The runs that took equally long. Percentiles are exact from these, and there are few of them. */
export interface Slice extends Sums {
  durationMs: number | null
}

function countWhere(condition: Expression<SqlBool>): RawBuilder<number> {
  return sql`count(*) filter (where ${condition})`
}

export async function sliceRuns(scope: Scope, filters: TraceFilters): Promise<Slice[]> {
  const { selection } = await planSearch(scope, filters)
  const pricedCost = sql<number>`coalesce(sum("costUsd") filter (where ${COST_IS.known}), 0)`
  return selectCandidates(scope, selection)
    .clearSelect()
    .clearOrderBy()
    .select([
      WHOLE_DURATION_MS.as("durationMs"),
      sql<number>`count(*)`.as("runs"),
      countWhere(sql`"hasError" = 1`).as("errors"),
      countWhere(COST_IS.known).as("pricedRuns"),
      countWhere(COST_IS.unknown).as("unknownCostRuns"),
      pricedCost.as("pricedCostUsd"),
    ])
    .groupBy(WHOLE_DURATION_MS)
    .execute()
}

/** When each failing run was created. The search starts from the failures, so all periods share one. */
export async function timesOfFailures(scope: Scope, filters: TraceFilters): Promise<number[]> {
  const { selection } = await planSearch(scope, { ...filters, failedGrader: true })
  const rows = await selectCandidates(scope, selection)
    .clearSelect()
    .clearOrderBy()
    .select("traces.createdAt")
    .execute()
  return rows.map(({ createdAt }) => Date.parse(createdAt))
}

function sumOf(slices: Slice[], figure: keyof Sums): number {
  return slices.reduce((sum, slice) => sum + slice[figure], 0)
}

/** By nearest rank, so that it is the duration of a real run. */
function percentile(shortestFirst: Slice[], percent: number): number | null {
  let left = Math.ceil((sumOf(shortestFirst, "runs") * percent) / 100)
  for (const { durationMs, runs } of shortestFirst) {
    left -= runs
    if (left <= 0) return durationMs
  }
  return null
}

export function summarize(slices: Slice[]): Figures {
  const timed = slices
    .filter(({ durationMs }) => durationMs !== null)
    .sort((a, b) => Number(a.durationMs) - Number(b.durationMs))
  const pricedRuns = sumOf(slices, "pricedRuns")
  const unknownCostRuns = sumOf(slices, "unknownCostRuns")
  // Rounded so that the order of addition does not show.
  const pricedCostUsd = Number(sumOf(slices, "pricedCostUsd").toPrecision(10))
  return {
    runs: sumOf(slices, "runs"),
    errors: sumOf(slices, "errors"),
    costUsd: pricedRuns > 0 && unknownCostRuns === 0 ? pricedCostUsd : null,
    pricedRuns,
    pricedCostUsd,
    unknownCostRuns,
    p50DurationMs: percentile(timed, 50),
    p95DurationMs: percentile(timed, 95),
  }
}
