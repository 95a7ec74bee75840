import type { AttemptRun, CriterionResult, ExperimentTrace, GateSummary } from "@bitfab/api"
import { describeTurn, LEVEL_MEANINGS } from "@bitfab/api/internal"
import { rerunCommand } from "../follow-up-commands"
import { oneLine } from "./text"
import type { Entry, JudgedRun } from "./types"

export type TraceLabel = GateSummary["regressed"]["items"][number]["trace"]

const MAX_NAME_CHARACTERS = 80

export function traceTitle({ name, inputPreview, traceId, turn }: TraceLabel): string {
  const quote = (text: string): string => `"${oneLine(text, MAX_NAME_CHARACTERS)}"`
  const place = turn ? `${traceId}, ${describeTurn(turn, quote)}` : traceId
  const known = name ? quote(name) : inputPreview && oneLine(inputPreview, MAX_NAME_CHARACTERS)
  return known ? `${known} (trace ${place})` : `Trace ${place}`
}

function describeVerdict({ verdict, reason }: CriterionResult["after"], note = ""): string {
  return `${verdict}${note}${reason ? `: ${reason}` : ""}`
}

function criterionDetails(criterion: CriterionResult): Entry["details"] {
  const { kind, name, before, after, passedAttempts, scoredAttempts } = criterion
  const attempts = scoredAttempts > 1 ? ` (${passedAttempts} of ${scoredAttempts} passed)` : ""
  return [
    { label: kind, text: name },
    { label: "before", text: describeVerdict(before) },
    { label: "after", text: describeVerdict(after, attempts) },
  ]
}

/** A miss's error holds advice, which the section on misses gives once for all of them. */
function describeEnding({ error, fidelityCounts }: AttemptRun): string {
  const miss = fidelityCounts?.firstMiss
  return miss ? `a miss at "${miss.name}"` : `an error: ${error}`
}

/** From the server's previews, in which credentials are masked. */
function outputDetails(
  trace: ExperimentTrace | undefined,
  failing: AttemptRun | undefined,
): Entry["details"] {
  const before = trace?.original?.outputPreview ?? "nothing"
  const after = failing?.error ? describeEnding(failing) : failing?.outputPreview
  if (!after) return []
  if (before === after) return [{ label: "output", text: `unchanged: ${after}` }]
  return [
    { label: "old output", text: before },
    { label: "new output", text: after },
  ]
}

/** What regressed on one trace, with both sides and the command that tries it again. */
export function regressionEntry(
  { flags, options }: JudgedRun,
  label: TraceLabel,
  criteria: CriterionResult[],
  trace: ExperimentTrace | undefined,
): Entry {
  const storedGraderIds = criteria
    .filter(({ kind, name }) => kind === "grader" && !Object.hasOwn(options.graders ?? {}, name))
    .map(({ id }) => id)
  const rerun = rerunCommand(flags, label.traceId, storedGraderIds)
  const failing = trace?.attempts.find(({ result }) => result === "regressed") ?? trace?.attempts[0]
  const level = failing?.fidelityCounts?.level
  return {
    title: traceTitle(label),
    details: [
      ...criteria.flatMap(criterionDetails),
      ...(level ? [{ label: "level", text: `${level}: ${LEVEL_MEANINGS[level]}` }] : []),
      ...outputDetails(trace, failing),
      { label: "re-run", text: rerun, verbatim: true },
    ],
  }
}
