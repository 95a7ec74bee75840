import { mockedResult } from "../capture/mocked-result"
import { runCall } from "../capture/run-call"
import type { Answer } from "../types/interceptor"
import type { ResultKind, SpanOptions } from "../types/span"
import type { SpanHandle, StartSpanOptions, Tracer } from "../types/tracer"
import { type CallOutcome, type OpenCall, openCall, recordedSpan } from "./open-call"

export interface TracedCall<TResult> extends StartSpanOptions {
  /** The real work. It runs inside the span, and not at all when the call is answered. */
  run(span: SpanHandle): TResult | PromiseLike<TResult>
  /** What the call is declared to return, which shapes an override. Defaults to a promise. */
  kind?: ResultKind
  /** The user's view of the output, stored in its place. */
  finalize?: SpanOptions["finalize"]
  /** What to store for a result, live or revived. By default, the result itself. */
  record?(result: TResult): CallOutcome
  /** What to store for a throw, which is always rethrown. Omit `error` to record a pause. */
  recordError?(error: unknown): CallOutcome
  /**
   * For a result that streams: returns the stand-in that the caller gets, and ends `call` later.
   * Returning nothing leaves a generator or a `ReadableStream` to be recorded as it is read, and
   * anything else to `record`.
   */
  tap?(result: TResult, call: OpenCall): TResult | undefined
  /**
   * Rebuilds a result from `answer.value`, which is a recorded `output` or an override. A recorded
   * error is thrown without coming here, unless it ended a stream: `replayChunks` plays that.
   */
  revive?(answer: Answer, span: SpanHandle): TResult | PromiseLike<TResult>
}

/**
 * Runs one mockable call in a span. It is synchronous when the call is, live or recorded, so
 * `await` it inside an async function where the framework expects a promise.
 */
export function traceCall<TResult>(
  tracer: Tracer,
  traceFunctionKey: string | undefined,
  traced: TracedCall<TResult>,
): TResult | Promise<TResult> {
  return traceInSpan(tracer.startSpan(traceFunctionKey, traced), traced)
}

/** `traceCall`, in a span that has just been started. */
export function traceInSpan<TResult>(
  handle: SpanHandle,
  traced: TracedCall<TResult>,
): TResult | Promise<TResult> {
  const span = recordedSpan(handle)
  const run = (): unknown => traced.run(handle)
  if (!span) return handle.run(run) as TResult
  return runCall(span, {
    declared: traced.kind ?? "value",
    run,
    answer: (answer) => answered(traced, answer, handle),
    record: traced.record,
    recordError: traced.recordError,
    tap: (result) => traced.tap?.(result as TResult, openCall(handle)),
  }) as TResult
}

function answered<TResult>(traced: TracedCall<TResult>, answer: Answer, span: SpanHandle): unknown {
  const kind = answer.kind ?? traced.kind ?? "promise"
  if (!traced.revive) return mockedResult({ ...answer, kind }, traced.kind ?? "value")
  const revive = (): unknown => {
    if ("error" in answer && (kind === "value" || kind === "promise")) throw answer.error
    return traced.revive?.(answer, span)
  }
  const isSynchronous = kind === "value" || kind.endsWith("generator")
  return isSynchronous ? revive() : Promise.resolve().then(revive)
}
