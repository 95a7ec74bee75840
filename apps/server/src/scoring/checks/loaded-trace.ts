import type { TraceTarget } from "@bitfab/api/contract"
import { counted } from "@bitfab/api/internal"
import type { TraceRow } from "../../base/db/tables/traces"
import { asObject, asText } from "../../base/lib/json-values"
import { isIncomplete } from "../../traces/queries"
import type { SpanView } from "../../traces/spans/span-view"
import type { Judgement } from "../verdicts/judgement"

/** A trace with its spans, in start order. */
export interface LoadedTrace {
  trace: TraceRow
  spans: SpanView[]
}

/** Why calls may have happened that the capture does not show. Null when it is whole. */
export function describeGap({ trace, spans }: LoadedTrace): string | null {
  const limit = asText(asObject(JSON.parse(trace.metadata))["bitfab.truncated_by"])
  if (limit) return `the capture stopped at a limit (${limit})`
  const whole = trace.status === "completed" && !isIncomplete(trace)
  return whole && !spans.some((span) => span.parentMissing)
    ? null
    : "spans are missing from the capture"
}

/** Judging waits for an original that is still arriving. A replay is only queued once it has ended. */
export function isStillArriving(trace: TraceRow): boolean {
  return trace.status === "pending" && trace.originalTraceId === null
}

/**
 * A case seeded without running is one span that holds an input and the expected output. Other SDKs mark it in no
 * way, so a lone seeded span counts as one unless it shows signs of having run.
 */
export function wasSeededWithoutRunning({ trace, spans: [root, child] }: LoadedTrace): boolean {
  if (trace.ingestionType !== "seeded" || !root || child) return false
  return root.error === null && (root.data.output_summary === true || !root.data.result_kind)
}

export const NEVER_RAN: Judgement = {
  outcome: "skipped",
  annotation:
    "This case was seeded without running. It has a baseline only for a check on its expected output.",
}

/** The span that an assertion is about, or a skipped verdict if the trace has no such span. */
export function findTarget(
  { trace, spans }: LoadedTrace,
  target: TraceTarget | null,
): { span: SpanView; skip?: undefined } | { skip: Judgement } {
  const skip = (annotation: string): { skip: Judgement } => ({
    skip: { outcome: "skipped", skipReason: "target-absent", annotation },
  })
  if (target?.kind !== "span") {
    const span = spans.find((each) => each.id === trace.rootSpanId)
    return span ? { span } : skip("The trace has no root span, so there is nothing to judge.")
  }
  const { name, occurrence = "last" } = target
  const named = spans.filter((span) => span.name === name)
  const span = named.at(occurrence === "first" ? 0 : occurrence === "last" ? -1 : occurrence)
  if (span) return { span }
  return skip(
    `The assertion is about the span ${JSON.stringify(name)} (occurrence: ${occurrence}), but the trace has ${counted(named.length, "span")} of that name.`,
  )
}
