import {
  type ComparisonResult,
  type NotComparedReason,
  notComparedReason,
  type PairClass,
} from "@bitfab/api/contract"
import { type Attempt, hasErrored } from "./attempts"
import { changeOf, classify, outcomeOfAttempts, passes } from "./classify"
import type { FixedCriterion } from "./load-inputs"
import { asVerdict, isFailure, type Mark, type Outcome } from "./marks"

/** One assertion or grader on one trace, over some attempts. */
export interface Pair {
  criterion: FixedCriterion
  before: Mark
  /** One for each attempt. */
  marks: Mark[]
  result: ComparisonResult
  /** The gravest first. */
  reasons: NotComparedReason[]
  outcome: Outcome
  class: PairClass
}

export function gravestFirst(reasons: (NotComparedReason | null)[]): NotComparedReason[] {
  return notComparedReason.options.filter((reason) => reasons.includes(reason))
}

function resultOf(before: Mark, marks: Mark[], isWhole: boolean): ComparisonResult {
  const failed = marks.filter(({ outcome }) => isFailure(outcome)).length
  const mayPass = passes(marks.length - failed, marks.length)
  // The verdicts that are missing could not undo this, so it is never hidden behind them.
  if (before.outcome === "pass" && !mayPass) return "regressed"
  if (!isWhole) return "not-compared"
  return asVerdict(before.outcome) ? changeOf(before.outcome === "pass", mayPass) : "no-baseline"
}

function outcomeOf(marks: Mark[], attempts: Attempt[]): Outcome {
  const counted = marks.map(({ outcome, gap }) =>
    gap === "crashed" && outcome === "pass" ? null : outcome,
  )
  const crashes = attempts.filter((attempt, at) => hasErrored(attempt) && counted[at] === null)
  return outcomeOfAttempts(
    counted.filter((outcome) => outcome !== null),
    crashes.length,
  )
}

export function pairOf(
  { criterion, before, marks }: Pick<Pair, "criterion" | "before" | "marks">,
  attempts: Attempt[],
  isPaired: boolean,
): Pair {
  const reasons = gravestFirst(marks.map(({ gap }) => gap ?? before.gap))
  const outcome = outcomeOf(marks, attempts)
  return {
    criterion,
    before,
    marks,
    result: resultOf(before, marks, reasons.length === 0),
    reasons,
    outcome,
    class: classify(outcome, before.outcome, isPaired),
  }
}
