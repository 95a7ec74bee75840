import { z } from "zod"
import { categorySummary, id, tokenUsage } from "./common"
import { conclusion } from "./experiment-account"

/** How each replay ended. All but `traces`, `withErrors` and `judging` add up to `total`. */
export const experimentTotals = z.object({
  total: z.int(),
  traces: z.int(),
  succeeded: z.int(),
  failed: z.int(),
  pending: z.int(),
  awaitingVerdicts: z.int(),
  errored: z.int(),
  /** Replays with an error on any span, caught or not. */
  withErrors: z.int(),
  ungradable: z.int(),
  /** Traces, replays or originals, with a verdict still being judged. */
  judging: z.int(),
  skipped: z.int(),
})

/** `passing / (passing + failing)` is the pass rate. */
export const experimentTally = z.object({
  fixed: z.int(),
  stillPassing: z.int(),
  regressed: z.int(),
  stillFailing: z.int(),
  originalWithoutVerdict: z.int(),
  unpaired: z.int(),
  /** Those compared with their original: the first four together. */
  classified: z.int(),
  passing: z.int(),
  failing: z.int(),
  /** Failing, and the judge abstained in every attempt. */
  abstained: z.int(),
})

/** By the 75% rule, over whatever has a verdict. The account also says what has none. */
const experimentRollup = z.object({
  traces: experimentTally,
  skippedTraces: z.int(),
  /** One for each assertion or grader on each trace. */
  verdicts: experimentTally,
  /** One for each assertion or grader on each attempt. */
  checks: experimentTally,
  categories: z.array(z.object({ category: categorySummary, verdicts: experimentTally })),
  /** Of the `traces` scored more than once, in `attempts` in all, how many had mixed verdicts. */
  jitter: z.object({ disagreeing: z.int(), attempts: z.int(), traces: z.int() }),
})

export const experimentRollupResult = z.object({
  experimentId: id,
  totals: experimentTotals,
  rollup: experimentRollup,
})

export const runUsage = z.object({
  tokens: tokenUsage.nullable(),
  costUsd: z.number().nullable(),
  durationMs: z.int().nullable(),
})

export const experimentComparison = z.object({
  experimentId: id,
  /** Null when the baseline is the original traces. */
  baselineExperimentId: id.nullable(),
  conclusion,
  inconclusiveReason: z.string().nullable(),
  /** Traces scored on both sides. With none, the figures that need a baseline are null. */
  comparedTraces: z.int(),
  passRate: z.number().nullable(),
  baselinePassRate: z.number().nullable(),
  delta: z.number().nullable(),
  /** The 95% interval of `delta`, low then high. It leaves out zero when `pValue` is 0.05 or less. */
  interval: z.tuple([z.number(), z.number()]).nullable(),
  pValue: z.number().nullable(),
  /** `passAtAll[k - 1]` is pass^k: the chance that k attempts at one trace all pass. */
  passAtAll: z.array(z.number()),
  flakyTraceIds: z.array(id),
  missedAttempts: z.int(),
  /** Attempts whose function was never called, such as those of an unreplayable trace. */
  unrunAttempts: z.int(),
  /** What one attempt at every trace that ran on both sides used, in all. */
  usage: runUsage,
  baselineUsage: runUsage,
})

export type ExperimentTotals = z.output<typeof experimentTotals>
export type ExperimentTally = z.output<typeof experimentTally>
export type ExperimentRollup = z.output<typeof experimentRollup>
export type ExperimentRollupResult = z.output<typeof experimentRollupResult>
export type ExperimentComparison = z.output<typeof experimentComparison>
export type RunUsage = z.output<typeof runUsage>
