import type { Exporter, TraceRecord } from "../delivery/records"
import type { WrapFetch } from "../fetch/options"
import type { ProviderWrappers } from "../providers/options"
import type { SubtreeTracing } from "../subtree/types"
import type { EncodedValue, ValueCodec } from "./codec"
import type { CallTraits, Interception, Interceptor } from "./interceptor"
import type { CurrentSpan, ModelUsage, ResultKind, SpanOptions, SpanType } from "./span"

export interface StartSpanOptions extends Omit<SpanOptions, "finalize">, CallTraits {
  /** The argument array, copied now. */
  input?: readonly unknown[]
  /** Defaults to the active span. */
  parent?: SpanHandle
  /** The integration that made the span, such as "langgraph". */
  instrumentation?: string
}

export interface SpanOutcome {
  output?: unknown
  /** Present, even as `undefined`, when the call threw. */
  error?: unknown
  /** Defaults to "promise". */
  kind?: ResultKind
  /** The output only describes the result, so a replay cannot hand it back. */
  summary?: boolean
  /** A model call's visible text and its reasoning, as `spans.list` reads them. */
  content?: unknown
  reasoning?: unknown
}

/** A span whose start and end its owner reports, for frameworks that work by callbacks. */
export interface SpanHandle extends CurrentSpan {
  /** False when nothing is being recorded. Every method is still safe to call. */
  readonly recording: boolean
  /** Runs `fn` with this span as the active one. */
  run<T>(fn: () => T): T
  /**
   * Offers the call to the active interceptor, once. On an answer the span is flagged as mocked,
   * and its owner skips the real work. If this throws, the span has ended with that error.
   */
  intercept(): Interception
  addUsage(usage: ModelUsage): void
  /** Only the first call counts. */
  end(outcome?: SpanOutcome): void
}

export interface FinishedSpan {
  id: string
  traceId: string
  parentId: string | undefined
  traceFunctionKey: string
  name: string
  type: SpanType
  startedAtUs: number
  endedAtUs: number
  input: EncodedValue
  output: EncodedValue | undefined
  error: string | undefined
  mocked: boolean
}

export interface TraceRunOptions {
  experimentId?: string
  name?: string
  sessionId?: string
  metadata?: Record<string, unknown>
  /** Seeded traces carry no database snapshot reference. */
  seeded?: boolean
  /** The recorded run that this one repeats. */
  source?: { traceId: string; spanId: string; attempt: number }
  /** Runs that are given the same object are the turns of one conversation. */
  conversation?: object
  interceptor?: Interceptor
  /** Takes the run's records in place of the server. */
  exporter?: Exporter
  onSpan?: (span: FinishedSpan) => void
  /** Whatever the run's owner wants `getRunAttachment()` to return inside it. */
  attachment?: unknown
}

/** One trace that its owner opens and closes. It is recorded even when capture is off. */
export interface TraceRun {
  readonly traceId: string
  /** Runs `fn` outside any active span. Its first span is the root; later roots nest under it. */
  enter<T>(fn: () => T): T
  /**
   * Until the returned function is called, calls that are made outside any span join this run: all
   * of them, or only those that are marked for mocking.
   */
  adopt(calls: "all" | "marked"): () => void
  /** Resolves once the root and every span already started have ended. */
  ended(): Promise<void>
  /** Ends the spans that are still open with this error. Later ones are not recorded. */
  abandon(error: unknown): void
  /**
   * Sends the closing record, with `fields` as extra keys of its raw trace. Resolves to whether
   * the server stored all of this trace in time. Runs that close together share requests.
   */
  close(options?: { fields?: Record<string, unknown>; timeoutMs?: number }): Promise<boolean>
}

/** A run that was recorded in another process. */
export type ImportedRun = Pick<TraceRun, "traceId" | "close">

/** Where a tracer sends its traces. REST clients built for that tracer use the same server. */
export interface Connection {
  serviceUrl: string
  timeoutMs: number
  /** Read on use; `undefined` while there is no key. */
  apiKey(): string | undefined
}

/** Counts since the tracer was created. */
export interface DeliveryStats {
  queuedSpans: number
  queuedBytes: number
  deliveredSpans: number
  /** Spans that the queue had no room for, the server refused, or a deadline left unsent. */
  droppedSpans: number
}

export interface SpanMethodDecoratorContext {
  readonly kind: "method"
  readonly name: string | symbol
}

export type SpanMethodDecorator = <This, TArgs extends unknown[], TReturn>(
  method: (this: This, ...args: TArgs) => TReturn,
  context: SpanMethodDecoratorContext,
) => (this: This, ...args: TArgs) => TReturn

export interface Tracer extends ProviderWrappers, SubtreeTracing {
  captureEnabled: boolean
  readonly connection: Connection
  readonly codec: ValueCodec
  readonly deliveryStats: DeliveryStats
  withSpan<TArgs extends unknown[], TReturn>(
    traceFunctionKey: string,
    optionsOrFn: SpanOptions | ((...args: TArgs) => TReturn),
    maybeFn?: (...args: TArgs) => TReturn,
  ): (...args: TArgs) => TReturn
  span(traceFunctionKey: string, options?: SpanOptions): SpanMethodDecorator
  /** Returns a `fetch` that records each request made inside a trace, as a marked call. */
  readonly wrapFetch: WrapFetch
  /** Works beneath both `withSpan` and `withTrace`. With no key, it takes its parent's. */
  startSpan(traceFunctionKey: string | undefined, options?: StartSpanOptions): SpanHandle
  createRun(options?: TraceRunOptions): TraceRun
  /** Takes over the records that a run's `exporter` was given, closing record included. */
  importRun(records: readonly TraceRecord[]): ImportedRun
  /** Resolves to whether everything recorded so far reached the server in time. */
  flush(timeoutMs?: number): Promise<boolean>
  /** Flushes, then records nothing more. */
  close(timeoutMs?: number): Promise<boolean>
}
