import { Recorder } from "./capture/recorder"
import { Run } from "./capture/run"
import { importRun } from "./capture/run-records"
import { startSpan } from "./capture/start-span"
import { spanDecorator, wrapInSpan } from "./capture/wrap"
import type { TracerConfig } from "./config"
import type { TraceRecord } from "./delivery/records"
import type { WrapFetch } from "./fetch/options"
import { wrapFetch } from "./fetch/wrap-fetch"
import type { WrapProvider } from "./providers/options"
import { providerWrapper } from "./providers/wrap-provider"
import type {
  NodeMethodDecorator,
  NodeOptions,
  TracedFunction,
  TraceMethodDecorator,
  TraceOptions,
} from "./subtree/types"
import { nodeDecorator, wrapInNode } from "./subtree/with-node"
import { traceDecorator, wrapInTrace } from "./subtree/with-trace"
import type { ValueCodec } from "./types/codec"
import type { SpanOptions } from "./types/span"
import type {
  Connection,
  DeliveryStats,
  ImportedRun,
  SpanHandle,
  SpanMethodDecorator,
  StartSpanOptions,
  TraceRun,
  TraceRunOptions,
  Tracer,
} from "./types/tracer"

export class BitfabTracer implements Tracer {
  // Truly private, so that logging a tracer never prints its key.
  readonly #recorder: Recorder
  readonly wrapAnthropic: WrapProvider = providerWrapper(this, "wrapAnthropic")
  readonly wrapOpenAI: WrapProvider = providerWrapper(this, "wrapOpenAI")
  readonly wrapOpenRouter: WrapProvider = providerWrapper(this, "wrapOpenRouter")
  readonly wrapOpenAIResponses: WrapProvider = providerWrapper(this, "wrapOpenAIResponses")
  readonly wrapJev: WrapProvider<"onReply"> = providerWrapper(this, "wrapJev")
  readonly wrapFetch: WrapFetch = (fetch, options) => wrapFetch(this, fetch, options)

  constructor(config: TracerConfig = {}) {
    this.#recorder = new Recorder(config)
  }

  get captureEnabled(): boolean {
    return this.#recorder.captureEnabled
  }

  set captureEnabled(enabled: boolean) {
    this.#recorder.captureEnabled = enabled
  }

  get connection(): Connection {
    return this.#recorder.connection
  }

  get codec(): ValueCodec {
    return this.#recorder.codec
  }

  get deliveryStats(): DeliveryStats {
    return this.#recorder.delivery.stats
  }

  /** Returns a function that behaves as the given one, and records each call as a span. */
  withSpan<TArgs extends unknown[], TReturn>(
    traceFunctionKey: string,
    optionsOrFn: SpanOptions | ((...args: TArgs) => TReturn),
    maybeFn?: (...args: TArgs) => TReturn,
  ): (...args: TArgs) => TReturn {
    return typeof optionsOrFn === "function"
      ? wrapInSpan(this.#recorder, traceFunctionKey, {}, optionsOrFn)
      : wrapInSpan(this.#recorder, traceFunctionKey, optionsOrFn ?? {}, maybeFn)
  }

  /** `withSpan` as a standard method decorator. */
  span(traceFunctionKey: string, options: SpanOptions = {}): SpanMethodDecorator {
    return spanDecorator(this.#recorder, traceFunctionKey, options)
  }

  withTrace<TArgs extends unknown[], TReturn, This = unknown>(
    traceFunctionKey: string,
    optionsOrFn: TraceOptions | TracedFunction<This, TArgs, TReturn>,
    maybeFn?: TracedFunction<This, TArgs, TReturn>,
  ): TracedFunction<This, TArgs, TReturn> {
    return typeof optionsOrFn === "function"
      ? wrapInTrace(this.#recorder, traceFunctionKey, {}, optionsOrFn)
      : wrapInTrace(this.#recorder, traceFunctionKey, optionsOrFn ?? {}, maybeFn)
  }

  trace(traceFunctionKey: string, options: TraceOptions = {}): TraceMethodDecorator {
    return traceDecorator(this.#recorder, traceFunctionKey, options)
  }

  withNode<This, TArgs extends unknown[], TReturn>(
    optionsOrFn: NodeOptions | TracedFunction<This, TArgs, TReturn>,
    maybeFn?: TracedFunction<This, TArgs, TReturn>,
  ): TracedFunction<This, TArgs, TReturn> {
    return typeof optionsOrFn === "function"
      ? wrapInNode({}, optionsOrFn)
      : wrapInNode(optionsOrFn ?? {}, maybeFn)
  }

  node(options: NodeOptions = {}): NodeMethodDecorator {
    return nodeDecorator(options)
  }

  startSpan(traceFunctionKey: string | undefined, options: StartSpanOptions = {}): SpanHandle {
    return startSpan(this.#recorder, traceFunctionKey, options)
  }

  createRun(options: TraceRunOptions = {}): TraceRun {
    return new Run(this.#recorder, options)
  }

  importRun(records: readonly TraceRecord[]): ImportedRun {
    return importRun(this.#recorder, records)
  }

  flush(timeoutMs?: number): Promise<boolean> {
    return this.#recorder.delivery.flush(timeoutMs)
  }

  close(timeoutMs = 30_000): Promise<boolean> {
    return this.#recorder.close(timeoutMs)
  }
}

export function createTracer(config?: TracerConfig): Tracer {
  return new BitfabTracer(config)
}
