import type { RecordedSpan, Recording } from "@bitfab/api"
import type { Answer, EncodedValue, ResultKind, ValueCodec } from "@bitfab/core"
import { findStubs, isMask } from "@bitfab/core/integration"
import { recordedOutput } from "../recorded-values"

/** Why a recording cannot be handed back, as the end of a sentence; undefined if it can. */
export function flawOf(span: RecordedSpan, { ingestionType }: Recording): string | undefined {
  if (span.outputSummary) return "holds only a summary of the result, which cannot be rebuilt"
  if (Object(errorDetailOf(span)?.json).name === "MockMissError") {
    return "comes from a replay in which that call was a miss"
  }
  if (isMask(span.output)) return "has an output that was wholly redacted"
  const [stubPath] = findStubs(span.output)
  if (stubPath !== undefined) {
    return `has a stub in place of its output${stubPath && ` (at ${stubPath})`}`
  }
  const isEmpty = span.output === undefined && span.error === null
  return isEmpty && ingestionType === "imported" ? "was imported with no output" : undefined
}

export function kindOf(span: RecordedSpan | undefined): ResultKind | undefined {
  return span?.resultKind as ResultKind | undefined
}

export function errorDetailOf({ errorDetail }: RecordedSpan): EncodedValue | undefined {
  // Other clients record only a message, and a detail that was too large arrives as a stub.
  const isEncoded = typeof errorDetail === "object" && errorDetail !== null && "json" in errorDetail
  return isEncoded ? errorDetail : undefined
}

/** What the recorded call did, as a fresh copy. */
export function recordedAnswer(codec: ValueCodec, span: RecordedSpan): Answer {
  const answer = { source: "recorded", kind: kindOf(span) } as const
  const value = recordedOutput(codec, span)
  if (span.error === null) return { ...answer, value }
  const detail = errorDetailOf(span)
  return { ...answer, value, error: detail ? codec.decode(detail) : new Error(span.error) }
}
