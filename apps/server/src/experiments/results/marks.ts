import type { NotComparedReason, Verdict } from "@bitfab/api/contract"
import type { JsonText } from "../../base/db/columns"
import type { VerdictValue } from "../../scoring/verdicts/rules"
import type { Attempt } from "./attempts"
import type { FixedCriterion, Score, TraceInputs } from "./load-inputs"

/** Null when no verdict was asked for. */
export type Outcome = VerdictValue | "awaiting" | null

/** What one assertion or grader says of one run. */
export interface Mark {
  outcome: Outcome
  /** Null on a verdict that the server is yet to give, since why it waits keeps changing. */
  reason: string | null
  evidence: JsonText | null
  /** Why this keeps its pair from being compared. */
  gap: NotComparedReason | null
}

const UNMARKED: Mark = { outcome: null, reason: null, evidence: null, gap: null }
const AFTER_MISS = "A call had no recording, so this was not scored."
const JUDGING_OFF = "Assertion judging was off for this run."
const NOT_POSTED = "The external grader's verdict has not been posted."

export function asVerdict(outcome: Outcome | undefined): Verdict | null {
  return outcome === "pass" || outcome === "fail" || outcome === "abstained" ? outcome : null
}

export function isFailure(outcome: Outcome): boolean {
  return outcome === "fail" || outcome === "abstained"
}

function markOf({ outcome, reason, evidence }: Score, gap: Mark["gap"]): Mark {
  return { outcome, reason, evidence, gap }
}

function scoreOf(scores: Score[] = [], { id, revision }: FixedCriterion): Score | undefined {
  return scores.find((score) => score.criterionId === id && score.revision === revision)
}

/** A mark with neither a verdict nor a gap means that the criterion has no baseline. */
export function originalMark(inputs: TraceInputs, criterion: FixedCriterion): Mark {
  const { original, originalScores } = inputs
  if (!original || criterion.revision === null) return UNMARKED
  const score = scoreOf(originalScores, criterion)
  if (score) return markOf(score, score.outcome === "error" ? "original-judge-failed" : null)
  // An assertion or a rule is always due a baseline. Another grader has one only if someone ran it.
  if (criterion.kind === "assertion" || criterion.scoredBy === "check") {
    return { ...UNMARKED, gap: "original-not-judged" }
  }
  const hadBaseline = originalScores.some(
    ({ criterionId, outcome }) => criterionId === criterion.id && asVerdict(outcome),
  )
  return hadBaseline ? { ...UNMARKED, gap: "grader-edited" } : UNMARKED
}

function awaited({ experiment }: TraceInputs, { kind, scoredBy }: FixedCriterion): Mark {
  const isExternal = scoredBy === "caller" || scoredBy === "code"
  const isOff = kind === "assertion" && !experiment.judgeAssertions
  const reason = isExternal ? NOT_POSTED : isOff ? JUDGING_OFF : null
  return { outcome: "awaiting", reason, evidence: null, gap: "not-judged" }
}

function scorableMark(
  inputs: TraceInputs,
  { trace, ending }: Attempt,
  criterion: FixedCriterion,
  hasBaseline: boolean,
): Mark {
  const score = scoreOf(inputs.scores.get(trace?.id ?? ""), criterion)
  if (score && asVerdict(score.outcome)) return markOf(score, null)
  if (ending === "missed" && (score || criterion.scoredBy !== "check")) {
    return { outcome: "skipped", reason: AFTER_MISS, evidence: null, gap: "missed" }
  }
  if (score?.outcome === "error") return markOf(score, "judge-failed")
  // With no baseline even a failure would fail nothing, so neither does a skip.
  if (score) return markOf(score, hasBaseline ? (score.skipReason ?? "skipped") : null)
  // A TypeScript grader has no output to grade when the function threw.
  if (ending === "threw" && criterion.scoredBy === "code") {
    return { ...UNMARKED, gap: hasBaseline ? "crashed" : null }
  }
  return awaited(inputs, criterion)
}

export function replayMark(
  inputs: TraceInputs,
  attempt: Attempt,
  criterion: FixedCriterion,
  before: Mark,
): Mark {
  if (criterion.revision === null) {
    return { ...UNMARKED, gap: criterion.kind === "grader" ? "grader-archived" : "lost-approval" }
  }
  const hasBaseline = asVerdict(before.outcome) !== null
  const mark = attempt.isScorable ? scorableMark(inputs, attempt, criterion, hasBaseline) : UNMARKED
  // The original may have passed, so only a pass now rules out a regression.
  const mayHaveRegressed =
    mark.outcome !== "pass" &&
    scoreOf(inputs.originalScores, criterion)?.skipReason === "original-undecided"
  return {
    ...mark,
    gap: attempt.gap ?? mark.gap ?? (mayHaveRegressed ? "original-undecided" : null),
  }
}
