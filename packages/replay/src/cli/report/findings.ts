import type { CriterionResult } from "@bitfab/api"
import { getOrCreate } from "../../get-or-create"
import { appStack } from "../describe-failure"
import { rerunCommand } from "../follow-up-commands"
import { regressionEntry, type TraceLabel, traceTitle } from "./regression"
import { count } from "./text"
import type { Entry, JudgedRun, Section } from "./types"

const MAX_ENTRIES = 20
const MAX_EXAMPLES = 3

type Group<Item> = [Item, ...Item[]]

interface Listing<Item> {
  tone: Section["tone"]
  title: string
  /** The server counts them all, and lists only the first. */
  sample: { count: number; items: Item[] }
  keyOf(item: Item): string
  toEntry(group: Group<Item>): Entry
}

/** One entry for each key, the largest groups first. */
function section<Item>({ tone, title, sample, keyOf, toEntry }: Listing<Item>): Section[] {
  if (sample.count === 0) return []
  const groups = new Map<string, Item[]>()
  for (const item of sample.items) getOrCreate(groups, keyOf(item), () => []).push(item)
  const shown = [...groups.values()].sort((a, b) => b.length - a.length).slice(0, MAX_ENTRIES)
  const entries = shown.map((group) => toEntry(group as Group<Item>))
  const omitted = sample.count - shown.flat().length
  return [{ tone, title: `${title} (${sample.count})`, entries, omitted }]
}

function examples(group: { trace: TraceLabel }[]): Entry["details"] {
  const titles = [...new Set(group.map(({ trace }) => traceTitle(trace)))]
  const more = titles.splice(MAX_EXAMPLES).length
  if (more > 0) titles.push(`and ${more} more`)
  return titles.map((text, index) => ({ label: index === 0 ? "on" : "", text }))
}

function criterionEntry(group: Group<{ trace: TraceLabel; criterion: CriterionResult }>): Entry {
  const { kind, name } = group[0].criterion
  return { title: `The ${kind} "${name}"`, details: examples(group) }
}

function regressed(run: JudgedRun): Section[] {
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

function missed({ summary }: JudgedRun): Section[] {
  const { count: itemCount, items } = summary.missed
  const calls = items.flatMap(({ trace, misses }) => misses.map((miss) => ({ ...miss, trace })))
  return section({
    tone: "unsure",
    title: "Missed calls, which were blocked",
    sample: { count: calls.length + itemCount - items.length, items: calls },
    keyOf: ({ name }) => name,
    toEntry(group) {
      const [{ name, reason, cause, message = "" }] = group
      const options = [...new Set(group.flatMap(({ option }) => option ?? []))]
      // A case that was never run is mended for all of its calls at once, by a flag.
      const why = reason === "unexecuted-case" ? message : (cause ?? message)
      return {
        title: `"${name}", ${count(group.length, "call")}`,
        details: [
          { label: "why", text: why },
          ...options
            .slice(0, MAX_EXAMPLES)
            .map((text) => ({ label: "allow with", text, verbatim: true })),
          ...examples(group),
        ],
      }
    },
  })
}

function pending({ summary }: JudgedRun): Section[] {
  return section({
    tone: "unsure",
    title: "Pending verdicts",
    sample: summary.awaiting,
    keyOf: ({ criterion, reason }) => JSON.stringify([criterion.name, reason]),
    toEntry(group) {
      const { title, details } = criterionEntry(group)
      return { title, details: [{ label: "why", text: group[0].reason }, ...details] }
    },
  })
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

function fixed({ summary, traces }: JudgedRun): Section[] {
  const items = traces.flatMap((trace) =>
    trace.criteria
      .filter((each) => each.class === "fixed")
      .map((criterion) => ({ trace, criterion })),
  )
  return section({
    tone: "good",
    title: "Fixed",
    sample: { count: summary.verdicts.fixed, items },
    keyOf: ({ criterion }) => criterion.name,
    toEntry: criterionEntry,
  })
}

/** What needs attention comes first. */
export function findings(run: JudgedRun): Section[] {
  return [regressed, errored, missed, pending, withoutBaseline, fixed].flatMap((of) => of(run))
}
