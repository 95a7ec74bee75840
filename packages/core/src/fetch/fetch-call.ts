import { runCall } from "../capture/run-call"
import type { Span } from "../capture/span"
import { whenAbandoned } from "../capture/unread"
import { hasMethod } from "../codec/describe"
import { stub } from "../codec/markers"
import { openCall } from "../integration/open-call"
import type { Answer } from "../types/interceptor"
import type { SpanOutcome } from "../types/tracer"
import { BodyCopy } from "./body-copy"
import { MAX_BODY_BYTES, responseValue, TOO_LARGE } from "./body-values"
import {
  checkRecorded,
  describeResponse,
  identityOf,
  isEventStream,
  isResponse,
  type RecordedResponse,
  recordedBody,
  responseLike,
} from "./responses"

/** One request's span, from its sending to the end of its response's body. */
export class FetchCall {
  constructor(
    private readonly span: Span,
    private readonly url: string,
    private readonly signal: AbortSignal | null | undefined,
    /** Settles once the span has its whole input. */
    private readonly described: Promise<void> | undefined,
  ) {}

  run(send: () => Promise<Response>): Promise<Response> {
    const fail = (error: unknown): never => {
      this.end({ error })
      throw error
    }
    return runCall(this.span, {
      declared: "promise",
      run: () => Promise.resolve(send()).then((response) => this.record(response)),
      answer: async (answer) => this.answer(answer),
      observe: (response) => (response as Promise<Response>).catch(fail),
    }) as Promise<Response>
  }

  private end(outcome: SpanOutcome): void {
    if (this.described) openCall(this.span).endAfter(this.described, () => outcome)
    else this.span.end(outcome)
  }

  private record(response: Response): Response {
    const head = isResponse(response) ? describeResponse(response) : undefined
    const body = head && response.body
    const isFree = body && hasMethod(body, "getReader") && !body.locked
    const isTooLarge = Number(head?.headers?.["content-length"]) > MAX_BODY_BYTES
    if (!isFree || isTooLarge) {
      const standIn = body && { body: isTooLarge ? TOO_LARGE : stub("an unreadable body") }
      this.end({ output: head ? { ...head, ...standIn } : stub("not a Response") })
      return response
    }
    const copy = this.follow(body, head)
    void copy.readAhead()
    // An event stream may never end, so a flush does not wait for one.
    const isEndless = isEventStream(response.headers)
    if (!isEndless) this.span.trace.recorder.delivery.waitFor(copy.ended, copy.stop)
    const stream = isEndless ? this.watchedStream(copy) : copy.stream()
    return responseLike(response.constructor as typeof Response, response, stream)
  }

  private answer(answer: Answer): Response {
    if ("error" in answer && answer.value === undefined) throw answer.error
    this.signal?.throwIfAborted()
    if (isResponse(answer.value)) return this.record(answer.value)
    const recorded = checkRecorded(answer.value, this.span.name)
    const identity = identityOf(recorded, this.url)
    const body = recordedBody(recorded, identity.headers, answer)
    // Reading past the end of a partial recording fails the span, so it has to follow its reader.
    if (body && recorded.partial) {
      const { partial: _, ...head } = recorded
      return responseLike(Response, identity, this.watchedStream(this.follow(body, head)))
    }
    this.end({ output: recorded, ...("error" in answer && { error: answer.error }) })
    return responseLike(Response, identity, body && new BodyCopy(body, this.signal).stream())
  }

  /** Ends the span with the body. */
  private follow(body: ReadableStream<Uint8Array>, head: RecordedResponse): BodyCopy {
    return new BodyCopy(body, this.signal, ({ bytes, how, error }) => {
      const output = { ...head, body: bytes ? responseValue(bytes, how === "whole") : TOO_LARGE }
      if (how === "stopped") {
        output.partial = true
        this.span.setData("output_partial", true)
      }
      this.end(how === "failed" ? { output, error } : { output })
    })
  }

  /** The caller's stream. The copy stops if that is dropped, or outlives the tracer. */
  private watchedStream(copy: BodyCopy): ReadableStream<Uint8Array> {
    const stream = copy.stream()
    void copy.ended.then(whenAbandoned(this.span, stream, copy.stop))
    return stream
  }
}
