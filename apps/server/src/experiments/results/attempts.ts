import type { AttemptState } from "@bitfab/api/contract"
import { itemKey } from "../replay/item-key"
import { asVerdict, type MarkOutcome, runOutcome } from "./classify"
import type { ItemFacts, ResultRows, TraceFacts } from "./load-rows"
import { type Mark, missedMarks, replayMarks } from "./marks"

/** "unrun": the function was never called. "aborted": it was, and the replay gave up on it. */
type Ending = "returned" | "threw" | "missed" | "unrun" | "aborted" | "running" | "incomplete"

interface Sighting {
  /** The original's id; for a trace with no original, its own. */
  subjectId: string
  attempt: number
  item: ItemFacts | undefined
  trace: TraceFacts | undefined
}

export interface Attempt extends Sighting {
  ending: Ending
  /** It threw and its original did not. Such a run passes checks like "notCalled" by doing nothing. */
  isNewCrash: boolean
  marks: Mark[]
  outcome: MarkOutcome | null
}

/** One for each pair. A second trace of a finished pair is left out. */
function sightings({ items, replays }: ResultRows): Sighting[] {
  const traces = new Map(replays.map((trace) => [trace.id, trace]))
  const byPair = new Map<string, Sighting>()
  for (const item of items) {
    const trace = traces.get(item.traceId ?? "")
    byPair.set(itemKey(item), {
      subjectId: item.originalTraceId,
      attempt: item.attempt,
      item,
      trace,
    })
    traces.delete(item.traceId ?? "")
  }
  for (const trace of traces.values()) {
    const subjectId = trace.originalTraceId ?? trace.id
    const attempt = trace.attempt ?? 0
    const key = itemKey({ originalTraceId: subjectId, attempt })
    if (!byPair.has(key)) byPair.set(key, { subjectId, attempt, item: undefined, trace })
  }
  return [...byPair.values()]
}

function endingOf({ experiment }: ResultRows, { item, trace }: Sighting): Ending {
  if (item?.errorKind === "miss") return "missed"
  if (item?.errorKind === "replay") return item.traceId ? "aborted" : "unrun"
  if (item?.errorKind === "trace") return "threw"
  if (trace?.status === "completed") {
    if (item) return "returned"
    // A replay that became whole while these rows were read has an item by now.
    if (trace.originalTraceId) return "running"
    return trace.hasError ? "threw" : "returned"
  }
  const isOpen = experiment.status === "pending" || experiment.status === "interrupted"
  return isOpen && trace?.status === "pending" ? "running" : "incomplete"
}

function marksOf(rows: ResultRows, { subjectId, item, trace }: Sighting, ending: Ending): Mark[] {
  if (ending === "missed") return missedMarks(rows, item?.traceId ?? null)
  if (trace?.status !== "completed" || (ending !== "returned" && ending !== "threw")) return []
  const threw = ending === "threw"
  return replayMarks(rows, { traceId: trace.id, subjectId, finishedAt: item?.finishedAt, threw })
}

function outcomeOf(ending: Ending, isNewCrash: boolean, marks: Mark[]): MarkOutcome | null {
  if (ending === "missed") return "skipped"
  const outcome = runOutcome(marks.map((mark) => mark.outcome))
  return isNewCrash && outcome === "pass" ? "fail" : outcome
}

export function attemptsOf(rows: ResultRows): Attempt[] {
  return sightings(rows).map((sighting) => {
    const { subjectId, attempt, item, trace } = sighting
    const ending = endingOf(rows, sighting)
    const marks = marksOf(rows, sighting, ending)
    const isNewCrash = ending === "threw" && !rows.originals.get(subjectId)?.hasError
    const outcome = outcomeOf(ending, isNewCrash, marks)
    return { subjectId, attempt, item, trace, ending, isNewCrash, marks, outcome }
  })
}

export function stateOf({ ending, outcome }: Attempt): AttemptState {
  if (ending === "running") return "pending"
  if (ending === "threw" || ending === "unrun" || ending === "aborted") return "errored"
  if (outcome === "skipped") return "skipped"
  if (outcome === "awaiting" || (outcome === null && ending === "returned"))
    return "awaitingVerdicts"
  if (!asVerdict(outcome)) return "ungradable"
  return outcome === "pass" ? "succeeded" : "failed"
}

export function crashed({ ending }: Attempt): boolean {
  return ending === "threw" || ending === "aborted"
}

/** Whether the attempt ended and left no result to compare. */
export function hasNoResult({ ending }: Attempt): boolean {
  return ending === "incomplete" || ending === "unrun" || ending === "aborted"
}
