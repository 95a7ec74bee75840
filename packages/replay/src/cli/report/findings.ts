import type { CriterionResult, GateSummary, NotComparedReason } from "@bitfab/api"
import { appStack } from "../describe-failure"
import { rerunCommand } from "../follow-up-commands"
import { confirmations } from "./confirmations"
import { actions, missed, unrecorded } from "./departures"
import { regressionEntry, type TraceLabel, traceTitle } from "./regression"
import { examples, type Group, section } from "./section"
import { count } from "./text"
import type { Entry, JudgedRun, Section } from "./types"

/** The sections on errors and misses give these in full. */
const DETAILED_ELSEWHERE: NotComparedReason[] = ["crashed", "could-not-run", "incomplete", "missed"]

function criterionEntry(group: Group<{ trace: TraceLabel; criterion: CriterionResult }>): Entry {
  const { kind, name } = group[0].criterion
  return { title: `The ${kind} "${name}"`, details: examples(group) }
}

function regressed(run: JudgedRun): Section[] {
  if (run.summary.account.against) return confirmations(run, "regressed", "undecided")
  return section({
    tone: "bad",
    title: "Regressed",
    sample: run.summary.regressed,
    keyOf: ({ trace }) => trace.traceId,
    toEntry(group) {
      const { trace: label } = group[0]
      const criteria = group.map(({ criterion }) => criterion)
      const trace = run.traces.find(({ traceId }) => traceId === label.traceId)
      return regressionEntry(run, label, criteria, trace)
    },
  })
}

/** Only this process has the error itself, and with it the stack. */
function thrownAt({ result }: JudgedRun, replayTraceId: string | null): Entry["details"] {
  const error = result.items.find(({ traceId }) => traceId === replayTraceId)?.traceError
  const frame = error instanceof Error && /\n +at (.*)/.exec(appStack(error))?.[1]
  return frame ? [{ label: "at", text: frame }] : []
}

function errored(run: JudgedRun): Section[] {
  const reasonOf = (error: string | null): string => error ?? "The trace did not arrive whole."
  return section({
    tone: "bad",
    title: "Errored",
    sample: run.summary.errored,
    keyOf: ({ attempt }) => reasonOf(attempt.error),
    toEntry(group) {
      const [{ trace, attempt }] = group
      const rerun = rerunCommand(run.flags, trace.traceId, [])
      return {
        title: `${count(group.length, "item")}: ${reasonOf(attempt.error)}`,
        details: [
          ...thrownAt(run, attempt.traceId),
          ...examples(group),
          { label: "re-run", text: rerun, verbatim: true },
        ],
      }
    },
  })
}

function gapExample({
  reason,
  trace,
  criterion,
  detail,
}: GateSummary["notCompared"][number]): string {
  const subject =
    criterion && reason !== "earlier-turn" ? `, the ${criterion.kind} "${criterion.name}"` : ""
  return `${traceTitle(trace)}${subject}${detail ? `: ${detail}` : ""}`
}

function notCompared({ summary }: JudgedRun): Section[] {
  const entries = summary.account.notCompared.map(
    ({ reason, traces, label, message, nextStep }) => {
      const shown = DETAILED_ELSEWHERE.includes(reason)
        ? []
        : summary.notCompared.filter((example) => example.reason === reason)
      return {
        title: count(traces, label, label),
        details: [
          { label: "why", text: message },
          { label: "next", text: nextStep },
          ...shown.map((example) => ({ label: "such as", text: gapExample(example) })),
        ],
      }
    },
  )
  return entries.length > 0 ? [{ tone: "unsure", title: "Not compared", entries, omitted: 0 }] : []
}

function withoutBaseline({ summary }: JudgedRun): Section[] {
  return section({
    tone: "plain",
    title: "New, with no baseline to compare with",
    sample: summary.withoutBaseline,
    keyOf: ({ criterion }) => `${criterion.after.verdict} ${criterion.name}`,
    toEntry(group) {
      const { title, details } = criterionEntry(group)
      const now = { label: "now", text: group[0].criterion.after.verdict }
      return { title, details: [now, ...details] }
    },
  })
}

function fixed(run: JudgedRun): Section[] {
  const { summary, traces } = run
  if (summary.account.against) return confirmations(run, "fixed", "same-on-base", "flaky")
  const items = traces.flatMap((trace) =>
    trace.criteria
      .filter((each) => each.result === "fixed")
      .map((criterion) => ({ trace, criterion })),
  )
  return section({
    tone: "good",
    title: "Fixed",
    sample: { count: summary.account.pairs.fixed, items },
    keyOf: ({ criterion }) => criterion.name,
    toEntry: criterionEntry,
  })
}

/** What needs attention comes first. */
export function findings(run: JudgedRun): Section[] {
  const sections = [
    regressed,
    notCompared,
    errored,
    missed,
    actions,
    unrecorded,
    withoutBaseline,
    fixed,
  ]
  return sections.flatMap((of) => of(run))
}
