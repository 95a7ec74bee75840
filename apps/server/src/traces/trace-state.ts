import type { Recording } from "@bitfab/api/contract"
import type { TraceRow } from "../base/db/tables/traces"

/** Closed, and holding every span that its sender counted. */
function isWhole(trace: TraceRow): boolean {
  if (!trace.closed) return false
  // Early clients send no count, but their root is the last span to end.
  if (trace.expectedSpanCount === null) return trace.rootSpanId !== null
  return trace.spanCount >= trace.expectedSpanCount
}

export function unreplayableCause(
  trace: Pick<TraceRow, "status" | "rootSpanId" | "inputProblem">,
): Recording["unreplayableCause"] {
  if (trace.status === "dropped") return "dropped"
  if (trace.rootSpanId === null) return "no-root"
  if (trace.status !== "completed") return "incomplete"
  return trace.inputProblem === null ? null : "input"
}

function unreplayableReason(trace: TraceRow): string | null {
  switch (unreplayableCause(trace)) {
    case "dropped":
      return "It was dropped, so nothing of it was kept."
    case "no-root":
      return "Its root span, which holds the input, has not arrived."
    case "incomplete":
      return trace.closed
        ? `Only ${trace.spanCount} of its ${trace.expectedSpanCount} spans arrived.`
        : "It has not been closed, so some of its spans may be missing."
    default:
      return trace.inputProblem
  }
}

/** Call it after records were added to a trace. */
export function updateDerivedColumns(trace: TraceRow): void {
  if (trace.status !== "dropped") {
    trace.status = trace.status === "completed" || isWhole(trace) ? "completed" : "pending"
  }
  const { startedAtUs, endedAtUs } = trace
  const isTimed = startedAtUs !== null && endedAtUs !== null
  trace.durationMs = isTimed ? Math.max(0, Math.round((endedAtUs - startedAtUs) / 1000)) : null
  trace.unreplayableReason = unreplayableReason(trace)
}

function isFinal(trace: TraceRow | undefined): boolean {
  return trace?.status === "completed" || trace?.status === "dropped"
}

export function becameWhole(before: TraceRow | undefined, after: TraceRow): boolean {
  return isFinal(after) && !isFinal(before)
}
