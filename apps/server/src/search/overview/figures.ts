// A figure that has a filter in the trace list is counted by that filter's own condition, so the two agree.

import type { OverviewPeriod, TraceFilters } from "@bitfab/api/contract"
import { type Expression, type RawBuilder, type SqlBool, sql } from "kysely"
import { selectOwn } from "../../base/db/own-rows"
import type { GraderRow } from "../../base/db/tables/graders"
import type { Scope } from "../../base/scope"
import { IS_FAILED } from "../../scoring/graders/failures"
import { selectCandidates } from "../candidates"
import { COST_IS, WHOLE_DURATION_MS } from "../filter-query"
import { planSearch } from "../plan-search"

type Figures = Omit<OverviewPeriod, "createdAfter" | "createdBefore">
type Sums = Pick<Figures, "runs" | "errors" | "pricedRuns" | "pricedCostUsd" | "unknownCostRuns">
type Wording = Pick<GraderRow, "id" | "revision">

/** A run takes the highest of these among its grades. */
const GRADE = { passed: 1, undecided: 2, failed: 3 }

/** The runs with one duration and one grade. Percentiles are exact from these, and there are few of them. */
export interface Slice extends Sums {
  durationMs: number | null
  grade: number | null
}

function countWhere(condition: Expression<SqlBool>): RawBuilder<number> {
  return sql`count(*) filter (where ${condition})`
}

/** Null for a run that none of these wordings has tried. */
function gradeOfRun(scope: Scope, wordings: Wording[]): RawBuilder<number | null> {
  if (wordings.length === 0) return sql`cast(null as integer)`
  const worst = sql`max(case when ${IS_FAILED} then ${sql.lit(GRADE.failed)}
    when coalesce("humanVerdict", verdict) is null then ${sql.lit(GRADE.undecided)}
    else ${sql.lit(GRADE.passed)} end)`
  // Compared as one text, so that both databases look the grades up by trace and never by grader.
  const keys = wordings.map(({ id, revision }) => `${id}:${revision}`)
  return sql`${selectOwn(scope, "graderVerdicts")
    .select(worst.as("grade"))
    .where("graderVerdicts.traceId", "=", sql.ref<string>("traces.id"))
    .where(sql`"graderId" || ':' || revision`, "in", keys)}`
}

export async function sliceRuns(
  scope: Scope,
  filters: TraceFilters,
  wordings: Wording[],
): Promise<Slice[]> {
  const { selection } = await planSearch(scope, filters)
  const pricedCost = sql<number>`coalesce(sum("costUsd") filter (where ${COST_IS.known}), 0)`
  return selectCandidates(scope, selection)
    .clearSelect()
    .clearOrderBy()
    .select([
      WHOLE_DURATION_MS.as("durationMs"),
      gradeOfRun(scope, wordings).as("grade"),
      sql<number>`count(*)`.as("runs"),
      countWhere(sql`"hasError" = 1`).as("errors"),
      countWhere(COST_IS.known).as("pricedRuns"),
      countWhere(COST_IS.unknown).as("unknownCostRuns"),
      pricedCost.as("pricedCostUsd"),
    ])
    .groupBy([WHOLE_DURATION_MS, "grade"])
    .execute()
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
  const graded = (wanted: number): number =>
    sumOf(
      slices.filter(({ grade }) => grade === wanted),
      "runs",
    )
  const pricedRuns = sumOf(slices, "pricedRuns")
  const unknownCostRuns = sumOf(slices, "unknownCostRuns")
  // Rounded so that the order of addition does not show.
  const pricedCostUsd = Number(sumOf(slices, "pricedCostUsd").toPrecision(10))
  return {
    runs: sumOf(slices, "runs"),
    errors: sumOf(slices, "errors"),
    ruleFailures: graded(GRADE.failed),
    scoredRuns: graded(GRADE.failed) + graded(GRADE.passed),
    undecidedRuns: graded(GRADE.undecided),
    costUsd: pricedRuns > 0 && unknownCostRuns === 0 ? pricedCostUsd : null,
    pricedRuns,
    pricedCostUsd,
    unknownCostRuns,
    p50DurationMs: percentile(timed, 50),
    p95DurationMs: percentile(timed, 95),
  }
}
