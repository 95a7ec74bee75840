import { z } from "zod"
import { id } from "./common"
import { confirmation, finding } from "./confirmation"
import {
  actionChange,
  comparisonResult,
  explainedReason,
  notComparedReason,
} from "./experiment-account"
import { runUsage } from "./experiment-rollup"
import { fidelity, fidelityMiss, itemErrorKind } from "./item-outcome"
import { replayTurn } from "./replay-options"
import { callDiff } from "./spans"
import { verdict } from "./verdicts"

/** The class in the rollup. `result` is what the account makes of the same thing. */
export const pairClass = z.enum([
  "regressed",
  "fixed",
  "still-failing",
  "capture-incomplete",
  "replay-no-verdict",
  "skipped",
  "original-no-verdict",
  "unpaired",
  "still-passing",
])

/** The total that an attempt counts under. */
const attemptState = z.enum([
  "succeeded",
  "failed",
  "pending",
  "awaitingVerdicts",
  "errored",
  "ungradable",
  "skipped",
])

/**
 * Beside verdicts: "skipped"; "error", when the judge or grader itself failed; "awaiting", when one
 * is still due; and "none", when none was asked for. `reason` says why in each case.
 */
const judgement = z.object({
  verdict: z.enum([...verdict.options, "skipped", "error", "awaiting", "none"]),
  reason: z.string().nullable(),
})

const citedJudgement = judgement.extend({
  evidence: z.array(z.object({ spanId: z.string(), text: z.string() })).nullable(),
})

const criterion = z.object({
  kind: z.enum(["assertion", "grader"]),
  id,
  /** The assertion as this experiment had it worded, or the grader's name. */
  name: z.string(),
  categoryId: id.nullable(),
})

const compared = {
  result: comparisonResult,
  /** Set when `result` is "not-compared". What "regressed" may lack verdicts too. */
  notComparedReason: notComparedReason.nullable(),
  class: pairClass,
}

/** One assertion or grader on one trace, over all attempts. */
export const criterionResult = criterion.extend({
  ...compared,
  before: judgement,
  /** The reason is that of the first attempt with this verdict. */
  after: judgement,
  passedAttempts: z.int(),
  scoredAttempts: z.int(),
})

const traceRun = runUsage.extend({
  /** Null when the item never ran. */
  traceId: id.nullable(),
  verdict: verdict.nullable(),
  outputPreview: z.string().nullable(),
})

export const missSummary = fidelityMiss.omit({ input: true })

const fidelityCounts = z.object({
  mocked: z.int(),
  live: z.int(),
  misses: z.int(),
  unused: z.int(),
  masked: z.int(),
  firstMiss: missSummary.nullable(),
  // Earlier releases stored none of these.
  level: fidelity.shape.level,
  usedRandom: fidelity.shape.usedRandom,
  actions: z.array(actionChange).optional(),
  unrecorded: z.int().optional(),
  repeatedModelCalls: z.int().optional(),
})

export const attemptRun = traceRun.extend({
  attempt: z.int(),
  state: attemptState,
  ...compared,
  error: z.string().nullable(),
  errorKind: itemErrorKind.nullable(),
  fidelityCounts: fidelityCounts.nullable(),
})

export const traceLabel = z.object({
  /** The original's id; for a trace with no original, its own. */
  traceId: id,
  name: z.string().nullable(),
  inputPreview: z.string().nullable(),
  /** Null unless it was replayed as a turn of its conversation, and still exists. */
  turn: replayTurn.nullable(),
})

/** An original trace with every attempt at it. */
export const experimentTrace = traceLabel.extend({
  result: comparisonResult,
  /** Against a base, for a trace whose result differs from its original's. */
  finding: finding.nullable(),
  confirmation: confirmation.nullable(),
  /** The gravest first. */
  notCompared: z.array(explainedReason),
  class: pairClass,
  verdict: verdict.nullable(),
  original: traceRun.nullable(),
  /** Those that have begun. */
  attempts: z.array(attemptRun),
  /** Regressed first. */
  criteria: z.array(criterionResult),
})

/** Between a run of the base, which stands in as `original`, and one of the head. */
export const firstDifference = callDiff.nullable()

export const experimentTraceDetail = experimentTrace.extend({
  firstDifference,
  attempts: z.array(
    attemptRun.extend({
      fidelity: fidelity.nullable(),
      criteria: z.array(
        criterion.extend({ ...compared, before: citedJudgement, after: citedJudgement }),
      ),
    }),
  ),
})

export type PairClass = z.output<typeof pairClass>
export type AttemptState = z.output<typeof attemptState>
export type AttemptRun = z.output<typeof attemptRun>
export type CitedJudgement = z.output<typeof citedJudgement>
export type Criterion = z.output<typeof criterion>
export type CriterionResult = z.output<typeof criterionResult>
export type FidelityCounts = z.output<typeof fidelityCounts>
export type ExperimentTrace = z.output<typeof experimentTrace>
export type ExperimentTraceDetail = z.output<typeof experimentTraceDetail>
