import type {
  AttemptRun,
  CitedJudgement,
  CriterionResult,
  ExperimentTrace,
  ExperimentTraceDetail,
  Fidelity,
} from "@bitfab/api/contract"
import { fromJson } from "../../base/db/columns"
import { type Attempt, stateOf } from "./attempts"
import { asVerdict, classify, classRank } from "./classify"
import { type Details, detailsOfAttempt } from "./load-details"
import type { Mark } from "./marks"
import { type CriterionOutcome, classOfAttempts, type TraceResult } from "./trace-results"
import { usageOf } from "./usage"

const CAPTURE_INCOMPLETE = "The replay's trace did not finish capturing."

function toJudgement(mark: Mark | undefined): CriterionResult["before"] {
  return { verdict: mark?.outcome ?? "none", reason: mark?.reason ?? null }
}

function toCitedJudgement(mark: Mark | undefined): CitedJudgement {
  return { ...toJudgement(mark), evidence: fromJson(mark?.evidence ?? null) }
}

export function presentCriterion(result: CriterionOutcome): CriterionResult {
  const { criterion, before, marks, outcome } = result
  const scored = marks.filter((mark) => asVerdict(mark.outcome))
  // Passes and abstentions can add up to a fail with no attempt that plainly failed.
  const telling =
    marks.find((mark) => mark.outcome === outcome) ?? scored.find((mark) => mark.outcome !== "pass")
  return {
    ...criterion,
    class: result.class,
    before: toJudgement(before),
    after: { verdict: outcome ?? "none", reason: telling?.reason ?? null },
    passedAttempts: scored.filter((mark) => mark.outcome === "pass").length,
    scoredAttempts: scored.length,
  }
}

export function presentLabel(
  { traceId }: TraceResult,
  details: Details,
): Pick<ExperimentTrace, "traceId" | "name" | "inputPreview"> {
  const { name = null, inputPreview = null } = details.traces.get(traceId) ?? {}
  return { traceId, name, inputPreview }
}

export function presentAttempt(
  result: TraceResult,
  attempt: Attempt,
  details: Details,
): AttemptRun {
  const { item, trace, ending } = attempt
  const stored = detailsOfAttempt(details, attempt)
  return {
    ...usageOf(trace),
    durationMs: trace?.durationMs ?? item?.durationMs ?? null,
    traceId: trace?.id ?? null,
    attempt: attempt.attempt,
    state: stateOf(attempt),
    class: classOfAttempts(result, [attempt]),
    verdict: asVerdict(attempt.outcome),
    outputPreview: details.traces.get(trace?.id ?? "")?.outputPreview ?? null,
    error: stored?.error ?? (ending === "incomplete" ? CAPTURE_INCOMPLETE : null),
    errorKind: item?.errorKind ?? null,
    fidelityCounts: fromJson(stored?.fidelityCounts ?? null),
  }
}

export function presentTrace(result: TraceResult, details: Details): ExperimentTrace {
  const { original, attempts, criteria } = result
  return {
    ...presentLabel(result, details),
    class: result.class,
    verdict: asVerdict(result.outcome),
    original: original
      ? {
          ...usageOf(original),
          traceId: original.id,
          verdict: result.originalVerdict,
          outputPreview: details.traces.get(original.id)?.outputPreview ?? null,
        }
      : null,
    attempts: attempts.map((attempt) => presentAttempt(result, attempt, details)),
    criteria: criteria
      .map(presentCriterion)
      .sort((a, b) => classRank(a.class) - classRank(b.class)),
  }
}

export function fidelityOf(attempt: Attempt, details: Details): Fidelity | null {
  return fromJson(detailsOfAttempt(details, attempt)?.fidelity ?? null)
}

export function presentTraceDetail(result: TraceResult, details: Details): ExperimentTraceDetail {
  const attempts = result.attempts.map((attempt) => ({
    ...presentAttempt(result, attempt, details),
    fidelity: fidelityOf(attempt, details),
    criteria: attempt.marks.map((mark) => {
      const before = result.originalMarks.find(({ key }) => key === mark.key)
      return {
        ...mark.criterion,
        class: classify(mark.outcome, before?.outcome, result.original !== undefined),
        before: toCitedJudgement(before),
        after: toCitedJudgement(mark),
      }
    }),
  }))
  return { ...presentTrace(result, details), attempts }
}
