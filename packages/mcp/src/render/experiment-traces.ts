import type { AttemptRun, CriterionResult, ExperimentTrace, ExplainedReason } from "@bitfab/api"
import { describeAction, describeTurn, whyMissed } from "@bitfab/api/internal"
import { showUsage } from "./figures"
import { showConfirmation } from "./findings"
import { facts, firstOf, indented, labelled, lines, NAME_CHARS, quote, quoteName } from "./text"

const REASON_CHARS = 240
const MOST_ATTEMPTS_SHOWN = 20
const MOST_CRITERIA_SHOWN = 10
const MOST_ACTIONS_SHOWN = 5

const ERROR_LABELS = {
  trace: "threw",
  replay: "could not run",
  miss: "missed the recording",
  "earlier-turn": "why",
}

export function showResult({
  result,
  notComparedReason,
}: Pick<CriterionResult, "result" | "notComparedReason">): string {
  return notComparedReason ? `${result}: ${notComparedReason}` : result
}

export function showReason({ reason, message, nextStep, canJudge }: ExplainedReason): string {
  return `(reason: ${reason}). ${message} Next: ${nextStep}${canJudge ? " The judge_experiment tool makes that call." : ""}`
}

export function showCriterionChange(
  criterion: Pick<
    CriterionResult,
    "result" | "notComparedReason" | "kind" | "id" | "name" | "before" | "after"
  >,
  nameChars: number,
): string {
  const { kind, id, name, before, after } = criterion
  const change = `${showResult(criterion)} (${before.verdict} → ${after.verdict})`
  return facts(change, `${kind} ${id}`, quote(name, nameChars))
}

export function showAttempt(attempt: AttemptRun, errorChars: number): string {
  const { level, firstMiss, actions = [] } = attempt.fidelityCounts ?? {}
  const error = firstMiss ? `${firstMiss.name}: ${whyMissed(firstMiss)}` : attempt.error
  return facts(
    `attempt ${attempt.attempt}`,
    attempt.traceId ? `replay ${attempt.traceId}` : "no trace",
    showResult(attempt),
    level && `level ${level}`,
    showUsage(attempt),
    ...actions
      .slice(0, MOST_ACTIONS_SHOWN)
      .map((action) => `${quoteName(action.name)} ${describeAction(action)}`),
    labelled(ERROR_LABELS[attempt.errorKind ?? "replay"], error, errorChars),
  )
}

function showCriterion(criterion: CriterionResult): string {
  const { passedAttempts, scoredAttempts, after } = criterion
  return facts(
    showCriterionChange(criterion, REASON_CHARS),
    scoredAttempts > 1 && `passed ${passedAttempts} of ${scoredAttempts}`,
    labelled("why", after.reason, REASON_CHARS),
  )
}

export function showExperimentTrace(trace: ExperimentTrace): string {
  const { original, attempts, criteria } = trace
  const gaps = trace.notCompared.map(({ reason }) => reason)
  const line = facts(
    trace.result,
    `original ${trace.traceId}`,
    quoteName(trace.name),
    trace.turn && describeTurn(trace.turn, quoteName),
    original && showUsage(original),
    gaps.length > 0 && `not compared: ${gaps.join(", ")}`,
  )
  const notable = criteria.filter((criterion) => criterion.result !== "still-passing")
  const details = indented(
    trace.confirmation && showConfirmation(trace.confirmation),
    trace.result !== "still-passing" && labelled("input", trace.inputPreview, NAME_CHARS),
    firstOf(
      attempts,
      MOST_ATTEMPTS_SHOWN,
      (each) => showAttempt(each, REASON_CHARS),
      "get_replay_diff",
    ),
    firstOf(notable, MOST_CRITERIA_SHOWN, showCriterion, "get_replay_diff"),
  )
  return lines(line, details)
}
