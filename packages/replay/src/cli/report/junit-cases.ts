import type { CriterionResult, ExperimentTrace, ExplainedReason } from "@bitfab/api"
import { describeSides, FINDING_WORDS, whyMissed } from "@bitfab/api/internal"
import { regressionEntry, traceTitle } from "./regression"
import { entryLines } from "./terminal"
import type { ChosenGate, JudgedRun, JunitCase } from "./types"

type Problem = JunitCase["problem"]

/** These are about the run itself. The other reasons belong to one assertion or grader. */
const RUN_REASONS: ExplainedReason["reason"][] = [
  "original-deleted",
  "crashed",
  "never-ran",
  "could-not-run",
  "incomplete",
  "missed",
  "earlier-turn",
]

const withDetail = (lead: string, detail?: string | null): string =>
  detail ? `${lead}: ${detail}` : lead

function notCompared(gap: ExplainedReason | undefined, detail?: string | null): Problem {
  const message = withDetail(gap ? `Not compared (${gap.label})` : "Not compared", detail)
  return { kind: "error", message, body: [message, gap?.message, gap?.nextStep].join("\n") }
}

function criterionProblem(run: JudgedRun, trace: ExperimentTrace, each: CriterionResult): Problem {
  const { verdict, reason } = each.after
  const { confirmation } = trace
  const hasRelapsed = each.result === "still-failing" && confirmation?.criterion === each.name
  if (each.result === "regressed" || hasRelapsed) {
    const body = entryLines(regressionEntry(run, trace, [each], trace)).join("\n")
    if (!confirmation) return { kind: "failure", message: withDetail("Regressed", reason), body }
    const { finding } = confirmation
    const kind = finding === "regressed" ? "failure" : finding === "undecided" ? "error" : "skipped"
    const lead = `${FINDING_WORDS[finding].label} (${describeSides(confirmation)})`
    return { kind, message: withDetail(lead, reason), body }
  }
  if (each.result === "not-compared") {
    const gap = trace.notCompared.find((gap) => gap.reason === each.notComparedReason)
    return notCompared(gap, verdict === "pass" ? null : reason)
  }
  if (each.result === "fixed" || each.result === "still-passing") return undefined
  const lead = each.result === "still-failing" ? "Still failing" : `No baseline, and now ${verdict}`
  return { kind: "skipped", message: withDetail(lead, reason) }
}

function runProblem({ attempts, notCompared: gaps, result }: ExperimentTrace): Problem {
  const gap = gaps.find(({ reason }) => RUN_REASONS.includes(reason))
  const broken = attempts.find(({ error }) => error !== null)
  const miss = broken?.fidelityCounts?.firstMiss
  const detail = miss ? `"${miss.name}" was blocked: ${whyMissed(miss)}` : broken?.error
  if (gap) return notCompared(gap, detail)
  // The original threw as well, or every verdict was decided before the miss.
  if (detail) return { kind: "skipped", message: detail }
  return result === "unscored" ? { kind: "skipped", message: "Nothing scores it." } : undefined
}

function traceCases(run: JudgedRun, trace: ExperimentTrace): JunitCase[] {
  const group = traceTitle(trace)
  const seconds = trace.attempts.reduce((ms, { durationMs }) => ms + (durationMs ?? 0), 0) / 1000
  const levels = trace.attempts.flatMap(({ fidelityCounts }) => fidelityCounts?.level ?? [])
  const output = levels.length > 0 ? `Level: ${levels.join(", ")}` : undefined
  return [
    { group, name: "Replays without an error", seconds, output, problem: runProblem(trace) },
    ...trace.criteria.map((criterion) => ({
      group,
      name: criterion.name,
      problem: criterionProblem(run, trace, criterion),
    })),
  ]
}

function gateCase({ mode, outcome, reasons }: ChosenGate): JunitCase {
  const kind = outcome === "failed" ? "failure" : "error"
  const problem: Problem = outcome === "ok" ? undefined : { kind, message: reasons.join(" ") }
  return { group: "bitfab-replay", name: `The ${mode} gate`, problem }
}

/** One case for each trace's run and each of its verdicts. With a gate, red only if the gate is. */
export function junitCases(run: JudgedRun): JunitCase[] {
  const { gate, traces } = run
  const cases = traces.flatMap((trace) => traceCases(run, trace))
  if (!gate) return cases
  const excused = ({ problem, ...rest }: JunitCase): JunitCase => ({
    ...rest,
    problem: problem && { ...problem, kind: "skipped" },
  })
  return [gateCase(gate), ...(gate.outcome === "ok" ? cases.map(excused) : cases)]
}
