import type { Fidelity } from "@bitfab/api"
import {
  AFTER_WRITE,
  blockToPaste,
  describeAction,
  groupMisses,
  groupUnrecorded,
  whyMissed,
} from "@bitfab/api/internal"
import { toJson } from "../../output/to-json"
import type { TraceLabel } from "./regression"
import { examples, MAX_ENTRIES } from "./section"
import { count } from "./text"
import type { Entry, JudgedRun, Section } from "./types"

type MissedCall = Fidelity["misses"][number] & { trace: TraceLabel }

/** The server lists the first items of the whole experiment, and this process knows all of its own. */
function missedCalls({ summary, result }: JudgedRun): MissedCall[] {
  const listed = summary.missed.items
  const listedIds = new Set(listed.map(({ attempt }) => attempt.traceId))
  const rest = result.items
    .filter(({ traceId }) => !listedIds.has(traceId))
    .map(({ originalTraceId, turn, fidelity }) => ({
      trace: { traceId: originalTraceId, name: null, inputPreview: null, turn },
      misses: fidelity.misses,
    }))
  return [...listed, ...rest].flatMap(({ trace, misses }) =>
    misses.map((miss) => ({ ...miss, trace })),
  )
}

/** Never shortened, because each blocked call needs a decision of its own. */
export function missed(run: JudgedRun): Section[] {
  const calls = missedCalls(run)
  if (calls.length === 0) return []
  const entries = groupMisses(calls).map((group) => ({
    title: `"${group[0].name}", ${count(group.length, "call")}`,
    details: [{ label: "why", text: whyMissed(group[0]) }, ...examples(group)],
  }))
  const title = `Missed calls, which were blocked (${count(run.summary.missed.count, "item")})`
  return [{ tone: "unsure", title, entries, omitted: 0, paste: blockToPaste(calls) }]
}

/** A stand-in accepts any arguments, so this may be the only place where wrong ones show. */
function actionExamples({ result }: JudgedRun, name: string): Entry["details"] {
  const named = (call: { name: string }): boolean => call.name === name
  const item = result.items.find(({ fidelity }) => fidelity.newActions.some(named))
  const added = item?.fidelity.newActions.find(named)
  const dropped = item?.fidelity.unused.find(named)
  return [
    ...(added ? [{ label: "such as", text: toJson(added.input) }] : []),
    ...(dropped ? [{ label: "in place of", text: toJson(dropped.input) }] : []),
  ]
}

export function actions(run: JudgedRun): Section[] {
  const { summary } = run
  const changes = summary.account.actions
  if (changes.length === 0) return []
  const entries = changes.slice(0, MAX_ENTRIES).map((action) => ({
    title: `"${action.name}": ${describeAction(action)}, in ${count(action.traces, "trace")}`,
    details: actionExamples(run, action.name),
  }))
  const omitted = changes.length - entries.length
  return [{ tone: "plain", title: "New and dropped actions", entries, omitted }]
}

export function unrecorded({ result }: JudgedRun): Section[] {
  const calls = result.items.flatMap(({ fidelity }) => fidelity.unrecorded ?? [])
  if (calls.length === 0) return []
  const groups = groupUnrecorded(calls)
  const entries = groups.slice(0, MAX_ENTRIES).map((group) => {
    const [{ name, at, afterWrite }] = group
    return {
      title: `"${name}", ${count(group.length, "call")}`,
      details: [
        ...(at ? [{ label: "at", text: at }] : []),
        ...(afterWrite ? [{ label: "note", text: AFTER_WRITE }] : []),
      ],
    }
  })
  const title = "Unrecorded calls, which went out for real"
  return [{ tone: "plain", title, entries, omitted: groups.length - entries.length }]
}
