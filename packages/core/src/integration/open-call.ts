import { type CallOutcome, endDescribed } from "../capture/end-call"
import type { Span } from "../capture/span"
import { unreadEnding, whenAbandoned } from "../capture/unread"
import type { SpanHandle, SpanOutcome } from "../types/tracer"
import type { StreamEnd, StreamTap } from "./stream-tap"

export type { CallOutcome }

/** A call whose end an integration reports itself, such as one whose result streams. */
export interface OpenCall {
  readonly span: SpanHandle
  /** Ends the span. If `describe` throws, the span ends with `fallback` and the app sees nothing. */
  end(describe: () => CallOutcome, fallback?: SpanOutcome): void
  /** Ends the span when `work` settles, with its error if it fails. A flush waits for it. */
  endAfter<T>(work: PromiseLike<T>, describe: (value: T) => CallOutcome): void
  /** Runs `end` if `result` is dropped or outlives the tracer. Returns how to call that off. */
  whenAbandoned(result: object, end: () => void): () => void
  /** A tap that ends the span with the stream's chunks and error, plus what `describe` adds. */
  streamTap<TChunk>(
    describe?: (end: StreamEnd<TChunk>) => CallOutcome,
    signal?: AbortSignal,
  ): StreamTap<TChunk>
}

/** The span behind a handle, unless nothing is being recorded. */
export function recordedSpan(handle: SpanHandle): Span | undefined {
  return handle.recording ? (handle as Span) : undefined
}

export function openCall(span: SpanHandle): OpenCall {
  const recorded = recordedSpan(span)
  let isEnding = false
  const call: OpenCall = {
    span,
    end(describe, fallback) {
      if (isEnding || !recorded) return
      isEnding = true
      endDescribed(recorded, describe, fallback)
    },
    endAfter(work, describe) {
      const ending = Promise.resolve(work).then(
        (value) => call.end(() => describe(value)),
        (error) => call.end(() => ({ error })),
      )
      const giveUp = recorded && unreadEnding(recorded, "a result that never finished", "promise")
      if (giveUp) recorded.trace.recorder.delivery.waitFor(ending, giveUp)
    },
    whenAbandoned: (result, end) => (recorded ? whenAbandoned(recorded, result, end) : () => {}),
    streamTap: (describe, signal) => ({
      signal,
      around: (read) => span.run(read),
      whenAbandoned: call.whenAbandoned,
      onEnd(end) {
        const failure = "error" in end ? { error: end.error } : {}
        const outcome: SpanOutcome = { kind: "stream", output: end.chunks, ...failure }
        if (end.cancelled) recorded?.setData("output_partial", true)
        call.end(() => ({ ...outcome, ...describe?.(end) }), outcome)
      },
    }),
  }
  return call
}
