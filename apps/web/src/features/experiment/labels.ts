import type {
  AttemptRun,
  ComparisonResult,
  Experiment,
  ExperimentAccount,
  ExperimentTrace,
  Finding,
} from "@bitfab/api"
import { FINDING_WORDS } from "@bitfab/api/internal"
import { ArrowDown, ArrowUp, CircleHelp } from "lucide-react"
import { formatMoment, shortId } from "../../lib/format"
import type { BadgeProps } from "../../ui/badge"
import type { Tone } from "../../ui/tone"

/** In the order that lists show them. */
export const RESULTS: Record<ComparisonResult, BadgeProps> = {
  regressed: { label: "Regressed", tone: "bad", icon: ArrowDown },
  "not-compared": { label: "Not compared", tone: "warn", icon: CircleHelp },
  fixed: { label: "Fixed", tone: "good", icon: ArrowUp },
  "still-failing": { label: "Still failing", tone: "warn" },
  "no-baseline": { label: "No baseline", title: "The original was never scored on this" },
  unscored: { label: "Unscored", title: "No assertion or grader scores it" },
  "still-passing": { label: "Still passing" },
}

export const FINDINGS: Record<Finding, BadgeProps> = {
  regressed: RESULTS.regressed,
  undecided: { label: "Undecided", tone: "warn", icon: CircleHelp },
  fixed: RESULTS.fixed,
  "same-on-base": { label: "Same on base" },
  flaky: { label: "Flaky" },
}

/** Against a base, a trace's finding says more than its comparison with the original does. */
export function resultBadge({ result, finding }: ExperimentTrace): BadgeProps {
  const isUnchecked = result === "not-compared" && finding !== "regressed"
  if (!finding || isUnchecked) return RESULTS[result]
  return { ...FINDINGS[finding], title: FINDING_WORDS[finding].meaning }
}

/** The counts to lead with. Against a base, only what was confirmed has regressed or is fixed. */
export function leadingCounts({ traces, against }: ExperimentAccount): ExperimentAccount["traces"] {
  if (!against) return traces
  return { ...traces, regressed: against.findings.regressed, fixed: against.findings.fixed }
}

export const CONCLUSIONS: Record<ExperimentAccount["conclusion"], { label: string; tone: Tone }> = {
  better: { label: "Better", tone: "good" },
  worse: { label: "Worse", tone: "bad" },
  "no-clear-change": { label: "No clear change", tone: "neutral" },
  inconclusive: { label: "Inconclusive", tone: "warn" },
}

export const STATUSES: Record<Experiment["status"], BadgeProps> = {
  pending: { label: "Running", tone: "accent" },
  completed: { label: "Completed" },
  interrupted: { label: "Interrupted", tone: "warn" },
  failed: { label: "Failed", tone: "bad" },
}

export function experimentName({ name, createdAt }: Experiment): string {
  return name ?? `Run of ${formatMoment(createdAt)}`
}

export function traceTitle({ name, traceId, original }: ExperimentTrace): string {
  return name ?? (original ? shortId(traceId) : `Deleted trace ${shortId(traceId)}`)
}

/** The first attempt that shows why the trace has its result. */
export function tellingAttempt<Run extends AttemptRun>(trace: {
  result: ComparisonResult
  attempts: Run[]
}): Run | undefined {
  return trace.attempts.find((attempt) => attempt.result === trace.result) ?? trace.attempts[0]
}
