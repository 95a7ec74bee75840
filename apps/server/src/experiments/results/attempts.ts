import type { NotComparedReason } from "@bitfab/api/contract"
import type { ItemFacts, TraceFacts, TraceInputs } from "./load-inputs"

/**
 * "unrun": the replay could not call the function. "aborted": it did, and gave up on it.
 * "unstarted": nothing of the attempt has arrived. "unreached": its conversation stopped before it.
 */
export type Ending =
  | "returned"
  | "threw"
  | "missed"
  | "unrun"
  | "aborted"
  | "running"
  | "incomplete"
  | "unstarted"
  | "unreached"

export interface Attempt {
  attempt: number
  item: ItemFacts | undefined
  trace: TraceFacts | undefined
  ending: Ending
  /** Its trace is whole, and shows what the code did. */
  isScorable: boolean
  /** Why nothing on it can be compared, whatever its verdicts say. */
  gap: NotComparedReason | null
}

function endingOf({ experiment }: TraceInputs, item?: ItemFacts, trace?: TraceFacts): Ending {
  if (item?.errorKind === "miss") return "missed"
  if (item?.errorKind === "earlier-turn") return "unreached"
  if (item?.errorKind === "replay") return item.traceId ? "aborted" : "unrun"
  if (item?.errorKind === "trace") return "threw"
  if (!item && !trace) return "unstarted"
  if (trace?.status === "completed") return !item && trace.hasError ? "threw" : "returned"
  const mayArrive = experiment.status !== "completed" && trace?.status === "pending"
  return mayArrive ? "running" : "incomplete"
}

function gapOf(inputs: TraceInputs, ending: Ending, isWhole: boolean): NotComparedReason | null {
  const { original, originalTraceId } = inputs
  if (originalTraceId && !original) return "original-deleted"
  // A run that throws passes checks like "notCalled" by doing nothing. One that throws as its
  // original did has only repeated it.
  if (ending === "aborted" || (ending === "threw" && !original?.hasError)) return "crashed"
  if (ending === "unstarted" || ending === "running") return "never-ran"
  if (ending === "unrun") return "could-not-run"
  if (ending === "unreached") return "earlier-turn"
  if (isWhole) return null
  return ending === "missed" ? "missed" : "incomplete"
}

/** Every planned attempt, and any other that arrived. A second trace of one attempt is left out. */
export function attemptsOf(inputs: TraceInputs): Attempt[] {
  const { experiment, originalTraceId, items, replays } = inputs
  const numbers = new Set([
    ...Array(originalTraceId ? experiment.attempts : 0).keys(),
    ...[...items, ...replays].map(({ attempt }) => attempt ?? 0),
  ])
  return [...numbers]
    .sort((a, b) => a - b)
    .map((attempt) => {
      const item = items.find((each) => each.attempt === attempt)
      const trace = replays.find((each) =>
        item ? each.id === item.traceId : (each.attempt ?? 0) === attempt,
      )
      const ending = endingOf(inputs, item, trace)
      const isWhole = trace?.status === "completed"
      const isScorable = isWhole && ending !== "aborted"
      return { attempt, item, trace, ending, isScorable, gap: gapOf(inputs, ending, isWhole) }
    })
}

export function hasErrored({ ending }: { ending: Ending }): boolean {
  return ending === "threw" || ending === "aborted"
}

/** Whether the attempt ended and left nothing to score. */
export function hasNoResult({ ending }: { ending: Ending }): boolean {
  return ending === "incomplete" || ending === "unrun" || ending === "aborted"
}
