import { withoutDiscovery } from "../subtree/frame"
import type { ModelUsage, UserFunction } from "../types/span"
import type { SpanOutcome } from "../types/tracer"
import { shapeOf } from "./result-shape"
import type { Span } from "./span"
import { unreadEnding } from "./unread"

export interface CallOutcome extends SpanOutcome {
  /** Left out when the call was mocked, since no tokens were spent. `durationMs` is filled in. */
  usage?: ModelUsage
}

/** Ends a span, with what its `finalize` makes of the output. The caller never waits for that. */
export function endCall(span: Span, outcome: CallOutcome): void {
  if (outcome.usage && !span.mockSource) {
    span.addUsage({ durationMs: span.elapsedMs, ...outcome.usage })
  }
  const { finalize } = span
  if (finalize && !("error" in outcome)) endWithView(span, outcome, finalize)
  else span.end(outcome)
}

function endWithView(span: Span, outcome: SpanOutcome, finalize: UserFunction): void {
  const { kind } = outcome
  const succeed = (output: unknown): void => span.end({ ...outcome, output, summary: true })
  // Marked as a summary too, so that a replay does not throw an error that the call never did.
  const fail = (error: unknown): void => span.end({ error, kind, summary: true })
  try {
    const view = span.run(() => withoutDiscovery(() => finalize(outcome.output)))
    if (shapeOf(view) === "thenable") {
      const giveUp = unreadEnding(span, "a finalize that never finished", kind ?? "promise")
      span.trace.recorder.delivery.waitFor(Promise.resolve(view).then(succeed, fail), giveUp)
    } else succeed(view)
  } catch (error) {
    fail(error)
  }
}

/** `describe` reads a framework's objects. If that fails, the app must not notice. */
export function endDescribed(
  span: Span,
  describe: () => CallOutcome,
  fallback?: SpanOutcome,
): void {
  try {
    endCall(span, describe())
  } catch {
    span.end(fallback)
  }
}
