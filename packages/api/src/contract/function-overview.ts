import { z } from "zod"
import { timestamp, traceFunctionKey } from "./common"
import type { Contract } from "./route"

const overviewParams = z.object({
  traceFunctionKey,
  interval: z.enum(["hour", "day"]).default("day"),
  periods: z.int().min(1).max(100).default(7),
  /** Where the last period ends. Defaults to the end of this hour or day, in UTC. */
  until: timestamp.optional(),
})

/**
 * The production runs of one stretch of time. `traces.list` gives them for the function, these two
 * times and `seeded: false`, and each figure's own traces with the filter that is named beside it.
 */
const overviewPeriod = z.object({
  createdAfter: timestamp,
  createdBefore: timestamp,
  runs: z.int(),
  /** `threw: true` */
  errors: z.int(),
  /** `failedGrader: true`: the runs that fail a rule or a grader as it is worded now. */
  ruleFailures: z.int(),
  /** Those, and the runs that passed all that tried them. Nothing is known of the other runs. */
  scoredRuns: z.int(),
  /** The runs that fail none, and on which one could not tell or the judge failed. */
  undecidedRuns: z.int(),
  /** Null when a run's cost is unknown, or no run has one. */
  costUsd: z.number().nullable(),
  /** `cost: "known"`. While some cost is unknown, their sum is only a lower bound. */
  pricedRuns: z.int(),
  pricedCostUsd: z.number(),
  /** `cost: "unknown"` */
  unknownCostRuns: z.int(),
  /** `minDurationMs`. Each is the duration of a whole run, and null when there is none. */
  p50DurationMs: z.int().nullable(),
  p95DurationMs: z.int().nullable(),
})

const functionOverview = z.object({
  total: overviewPeriod,
  /** The rules and graders that score its production traces now. With none, few runs are scored. */
  liveGraderCount: z.int(),
  /** Oldest first, the empty ones too. */
  periods: z.array(overviewPeriod),
})

export const functionOverviewContract = {
  "GET /traceFunctions/overview": {
    summary: "Read a function's production runs, errors, rule failures, cost and latency over time",
    input: overviewParams,
    output: functionOverview,
  },
} satisfies Contract

export type FunctionOverviewParams = z.input<typeof overviewParams>
export type OverviewPeriod = z.output<typeof overviewPeriod>
export type FunctionOverview = z.output<typeof functionOverview>
