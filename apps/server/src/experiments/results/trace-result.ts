// The one definition of a trace's result in an experiment. Nothing here reads or writes.

import {
  type AttemptRun,
  type ComparisonResult,
  type CriterionResult,
  comparisonResult,
  type ExperimentTrace,
  type ExperimentTraceDetail,
  finding,
  type NotComparedReason,
  type PairClass,
} from "@bitfab/api/contract"
import { fromJson } from "../../base/db/columns"
import { knownCost } from "../../traces/queries"
import { confirmTrace, type TraceConfirmation } from "../confirmation/confirm-trace"
import { type Attempt, attemptsOf, type Ending, hasErrored, hasNoResult } from "./attempts"
import {
  attemptOutcome,
  changeOf,
  classify,
  outcomeOfAttempts,
  passes,
  runOutcome,
  stateOf,
} from "./classify"
import type { TraceInputs } from "./load-inputs"
import { asVerdict, type Mark, type Outcome, originalMark, replayMark } from "./marks"
import { gravestFirst, type Pair, pairOf } from "./pairs"
import { originalSide, pairedCounts, replaySide, type Side } from "./sides"
import { usageOf } from "./usage"

type AttemptCriterion = ExperimentTraceDetail["attempts"][number]["criteria"][number]

export interface AttemptResult extends Omit<AttemptRun, "outputPreview" | "error"> {
  ending: Ending
  isFinished: boolean
  hasSpanErrors: boolean
  /** Each assertion's and grader's verdict on it, for the rollup. */
  checks: Pick<AttemptRun, "class" | "verdict">[]
}

export interface TraceResult
  extends Pick<ExperimentTrace, "traceId" | "result" | "class" | "verdict"> {
  /** Why something on it was not compared, the gravest first. */
  reasons: NotComparedReason[]
  original: Omit<NonNullable<ExperimentTrace["original"]>, "outputPreview"> | null
  /** Set on a turn of a conversation, as in its inputs. */
  conversation?: number
  plannedAttempts: number
  /** Those that have begun. */
  attempts: AttemptResult[]
  criteria: (CriterionResult & { awaiting?: { reason: string | null } })[]
  sides: { replay: Side; original: Side }
  /** Set in an experiment that runs against a base. */
  against?: TraceConfirmation
}

/** What some attempts at a trace come to: all of them, or one. */
export interface Assessment {
  pairs: Pair[]
  result: ComparisonResult
  reasons: NotComparedReason[]
  sides: TraceResult["sides"]
  outcome: Outcome
}

function resultOf({
  pairs,
  reasons,
  sides,
}: Omit<Assessment, "result" | "outcome">): ComparisonResult {
  if (pairs.some((pair) => pair.result === "regressed")) return "regressed"
  if (reasons.length > 0) return "not-compared"
  if (pairs.length === 0) return "unscored"
  const counts = pairedCounts(sides.replay, sides.original)
  if (!counts) return "no-baseline"
  return changeOf(counts.baseline.passed > 0, passes(counts.current.passed, counts.current.total))
}

function assess(inputs: TraceInputs, attempts: Attempt[]): Assessment {
  const { criteria, original } = inputs
  const pairs = criteria.map((criterion) => {
    const before = originalMark(inputs, criterion)
    const marks = attempts.map((attempt) => replayMark(inputs, attempt, criterion, before))
    return pairOf({ criterion, before, marks }, attempts, original !== undefined)
  })
  // A miss is made good only by verdicts that it left decided, and here there are none.
  const isBlind =
    pairs.length === 0 && attempts.some(({ ending, gap }) => ending === "missed" && !gap)
  const reasons = gravestFirst([
    ...attempts.map(({ gap }) => gap),
    ...pairs.flatMap((pair) => pair.reasons),
    isBlind ? "missed" : null,
  ])
  const sides = { replay: replaySide(attempts, pairs), original: originalSide(original, pairs) }
  const outcomes = attempts.map((attempt, at) =>
    attemptOutcome(
      attempt,
      pairs.map(({ marks }) => marks[at]?.outcome ?? null),
    ),
  )
  const begun = outcomes.filter((_, at) => attempts[at]?.ending !== "unstarted")
  const crashes = attempts.filter((attempt, at) => hasErrored(attempt) && outcomes[at] === null)
  const outcome = outcomeOfAttempts(begun, crashes.length)
  return { pairs, result: resultOf({ pairs, reasons, sides }), reasons, sides, outcome }
}

/**
 * The original's verdict on what the replays were scored on. An assertion that fails on the original,
 * and was skipped on the replay, must not turn a trace into a fix.
 */
function originalOutcome(pairs: Pair[]): Outcome {
  const lookedAt = pairs.filter(
    ({ outcome, marks }) => outcome !== "skipped" && marks.some((mark) => mark.outcome),
  )
  return runOutcome((lookedAt.length > 0 ? lookedAt : pairs).map(({ before }) => before.outcome))
}

function classOf(
  inputs: TraceInputs,
  begun: Attempt[],
  after: Outcome,
  before: Outcome,
): PairClass {
  if (begun.every(({ ending }) => ending === "running")) return "replay-no-verdict"
  if (begun.every(hasNoResult)) return "capture-incomplete"
  return classify(after, before, inputs.original !== undefined)
}

function describePair(pair: Pair): Omit<CriterionResult, "before" | "after" | `${string}Attempts`> {
  const { kind, id, name, categoryId } = pair.criterion
  const notComparedReason = pair.reasons[0] ?? null
  return { kind, id, name, categoryId, result: pair.result, notComparedReason, class: pair.class }
}

function judgementOf({
  outcome,
  reason,
}: Pick<Mark, "outcome" | "reason">): CriterionResult["before"] {
  return { verdict: outcome ?? "none", reason }
}

function criterionResult(pair: Pair): TraceResult["criteria"][number] {
  const { before, marks, outcome } = pair
  const scored = marks.filter((mark) => asVerdict(mark.outcome))
  // Passes and abstentions can add up to a fail with no attempt that plainly failed.
  const telling =
    marks.find((mark) => mark.outcome === outcome) ?? scored.find((mark) => mark.outcome !== "pass")
  const outstanding = marks.find((mark) => mark.outcome === "awaiting" || mark.outcome === "error")
  return {
    ...describePair(pair),
    before: judgementOf(before),
    after: judgementOf({ outcome, reason: telling?.reason ?? null }),
    passedAttempts: scored.filter((mark) => mark.outcome === "pass").length,
    scoredAttempts: scored.length,
    ...(outstanding && { awaiting: { reason: outstanding.reason } }),
  }
}

function attemptResult(
  inputs: TraceInputs,
  attempt: Attempt,
  { pairs, result, reasons, outcome }: Assessment,
  before: Outcome,
): AttemptResult {
  const { item, trace, ending } = attempt
  const { tokens, durationMs } = usageOf(trace)
  return {
    tokens,
    costUsd: trace ? knownCost(trace) : null,
    durationMs: durationMs ?? item?.durationMs ?? null,
    traceId: trace?.id ?? null,
    attempt: attempt.attempt,
    state: stateOf(attempt, outcome),
    result,
    notComparedReason: reasons[0] ?? null,
    class: classOf(inputs, [attempt], outcome, before),
    verdict: asVerdict(outcome),
    errorKind: item?.errorKind ?? null,
    fidelityCounts: fromJson(item?.fidelityCounts ?? null),
    ending,
    isFinished: item !== undefined || trace?.status === "completed",
    hasSpanErrors: trace?.hasSpanErrors === 1,
    checks: pairs.map((pair) => ({ class: pair.class, verdict: asVerdict(pair.outcome) })),
  }
}

function rankOf(result: ComparisonResult): number {
  return comparisonResult.options.indexOf(result)
}

/** The places in a list that a trace with this result can have: one for each finding. */
export function placesOf(result: ComparisonResult): number[] {
  return finding.options.map((_, at) => rankOf(result) * finding.options.length + at)
}

/** Where a trace comes in a list: regressed first, and among those the confirmed ones. */
export function placeOf({ result, against }: TraceResult): number {
  const found = against?.confirmation?.finding
  return placesOf(result)[found ? finding.options.indexOf(found) : 0] as number
}

export function traceResult(inputs: TraceInputs): TraceResult {
  const { traceId, original, conversation } = inputs
  const all = attemptsOf(inputs)
  const { against, attempts: planned } = inputs.experiment
  const attempts = against ? all.filter(({ attempt }) => attempt < planned) : all
  const begun = attempts.filter(({ ending }) => ending !== "unstarted")
  const first = assess(inputs, attempts)
  const { assessment, ...confirmed } = against
    ? confirmTrace(inputs, all, (some) => assess(inputs, some))
    : { assessment: first }
  const { pairs, result, reasons, outcome } = assessment
  const before = originalOutcome(pairs)
  const assessAlone = (attempt: Attempt): Assessment =>
    attempts.length === 1 ? first : assess(inputs, [attempt])
  return {
    traceId,
    result,
    reasons,
    class: classOf(inputs, begun, outcome, before),
    verdict: asVerdict(outcome),
    original: original
      ? { ...usageOf(original), traceId: original.id, verdict: asVerdict(before) }
      : null,
    ...(conversation !== undefined && { conversation }),
    plannedAttempts: attempts.length,
    attempts: begun.map((attempt) => attemptResult(inputs, attempt, assessAlone(attempt), before)),
    criteria: pairs.map(criterionResult).sort((a, b) => rankOf(a.result) - rankOf(b.result)),
    // Only the planned attempts are in a pass rate, since the others were picked by their result.
    sides: first.sides,
    ...("confirmation" in confirmed && { against: confirmed }),
  }
}

/** Each verdict of one attempt beside the original's, with the evidence that is too long to store twice. */
export function citedCriteria(inputs: TraceInputs, attemptNumber: number): AttemptCriterion[] {
  const attempts = attemptsOf(inputs).filter(({ attempt }) => attempt === attemptNumber)
  const cite = (mark: Mark): AttemptCriterion["before"] => ({
    ...judgementOf(mark),
    evidence: fromJson(mark.evidence),
  })
  return assess(inputs, attempts).pairs.map((pair) => ({
    ...describePair(pair),
    before: cite(pair.before),
    after: cite(pair.marks[0] as Mark),
  }))
}
