import {
  getCurrentTrace,
  type IntegrationOptions,
  type SpanHandle,
  type Tracer,
} from "@bitfab/core"
import {
  activeSpan,
  amendSpan,
  checkOptions,
  hasInterceptor,
  nearestInSpan,
  type OpenCall,
  openCall,
  startAgentSpan,
} from "@bitfab/core/integration"
import { loadAgents } from "./load"
import { INSTRUMENTATION, observedRuns, wrappedRuns } from "./scope"
import { describeSpan, spanNameOf, spanTypeOf } from "./span-data"
import type { OpenAISpan, OpenAITrace, TracingProcessor } from "./types"
import { watchRunners } from "./watch-runners"

interface OpenTrace {
  trace: OpenAITrace
  traceFunctionKey: string
  /** The root opens only when a span needs it, because `wrapRun` may record every span itself. */
  root?: SpanHandle
  /** The last text that a model gave. */
  output?: unknown
  failure?: { error: string }
  hasEnded?: boolean
  /** Keyed by the SDK's span id. A span that we do not record maps to its parent's span. */
  spans: Map<string, { parent: SpanHandle | undefined; call?: OpenCall }>
}

/**
 * Records every run from the SDK's own tracing. It only observes: its root has no input, and in a
 * replay it stops a tool before it runs, unless that tool may run live.
 */
export class BitfabOpenAITracingProcessor implements TracingProcessor {
  readonly #tracer: Tracer
  readonly #traceFunctionKey: string | undefined
  readonly #options: IntegrationOptions
  readonly #traces = new Map<string, OpenTrace>()
  /** Ends a trace that is garbage-collected unfinished. Some edge runtimes lack `FinalizationRegistry`. */
  readonly #dropped =
    globalThis.FinalizationRegistry &&
    new FinalizationRegistry<string>((traceId) => this.#end(traceId))

  /** Without a key, each trace is filed under its workflow's name. */
  constructor(
    tracer: Tracer,
    keyOrOptions?: string | IntegrationOptions,
    options: IntegrationOptions = {},
  ) {
    this.#tracer = tracer
    this.#traceFunctionKey = typeof keyOrOptions === "string" ? keyOrOptions : undefined
    this.#options = typeof keyOrOptions === "object" ? keyOrOptions : options
    checkOptions("The OpenAI Agents tracing processor", this.#options)
  }

  async onTraceStart(trace: OpenAITrace): Promise<void> {
    this.#dropped?.register(trace, trace.traceId)
    await this.#guardReplay(this.#open(trace))
  }

  async onTraceEnd({ traceId }: OpenAITrace): Promise<void> {
    this.#end(traceId)
  }

  async onSpanStart(span: OpenAISpan): Promise<void> {
    const known = this.#traces.get(span.traceId)
    // A run that is resumed, or that follows a failed one, goes on in a trace that has ended.
    const name = span.spanData.type === "task" ? span.spanData.name : undefined
    const open = known ?? { ...this.#open({ traceId: span.traceId, name }), hasEnded: true }
    this.#traces.set(span.traceId, open)
    this.#startSpan(open, span)
    if (!known) await this.#guardReplay(open)
  }

  async onSpanEnd({ traceId, spanId, parentId, spanData, error }: OpenAISpan): Promise<void> {
    const open = this.#traces.get(traceId)
    const call = open?.spans.get(spanId)?.call
    open?.spans.delete(spanId)
    if (!open) return
    call?.end(() => {
      const { input, ...outcome } = describeSpan(spanData)
      amendSpan(call.span, { input })
      open.output = outcome.content ?? open.output
      return { ...outcome, ...(error && { error: error.message }) }
    })
    if (error && !parentId) {
      // The SDK never ends the trace of a run that throws.
      open.failure = { error: error.message }
      open.hasEnded = true
    }
    this.#closeIfDone(open)
  }

  async forceFlush(): Promise<void> {
    await this.#tracer.flush()
  }

  /** Only flushes, since the tracer may have other users. */
  async shutdown(timeoutMs?: number): Promise<void> {
    await this.#tracer.flush(timeoutMs)
  }

  #open({ traceId, name, groupId }: OpenAITrace): OpenTrace {
    const traceFunctionKey = this.#traceFunctionKey ?? (name || "Agent workflow")
    const open = { trace: { traceId, name, groupId }, traceFunctionKey, spans: new Map() }
    this.#traces.set(traceId, open)
    return open
  }

  /** The SDK ignores what a processor throws, so tools have to be stopped at the runner. */
  async #guardReplay({ traceFunctionKey }: OpenTrace): Promise<void> {
    const span = activeSpan()
    if (!span || !hasInterceptor() || nearestInSpan(wrappedRuns)) return
    observedRuns.set(span, { tracer: this.#tracer, traceFunctionKey, options: this.#options })
    watchRunners((await loadAgents()).Runner.prototype)
  }

  #startSpan(open: OpenTrace, { spanId, parentId, spanData }: OpenAISpan): void {
    const type = spanTypeOf(spanData)
    const above = open.spans.get(parentId ?? "")
    const parent = above?.call?.span ?? above?.parent
    const wrapped = nearestInSpan(wrappedRuns)
    // The handler records the other kinds, with their real inputs.
    if (!type || (wrapped && type !== "guardrail" && type !== "custom")) {
      open.spans.set(spanId, { parent })
      return
    }
    const span = this.#tracer.startSpan(wrapped?.traceFunctionKey ?? open.traceFunctionKey, {
      name: spanNameOf(spanData),
      type,
      parent: wrapped ? undefined : (parent ?? this.#rootOf(open)),
      instrumentation: INSTRUMENTATION,
    })
    open.spans.set(spanId, { parent, call: openCall(span) })
  }

  #end(traceId: string): void {
    const open = this.#traces.get(traceId)
    if (!open) return
    open.hasEnded = true
    this.#closeIfDone(open)
  }

  /** The SDK does not await the ends of spans, so they may arrive after their trace's. */
  #closeIfDone(open: OpenTrace): void {
    if (!open.hasEnded || open.spans.size > 0) return
    this.#traces.delete(open.trace.traceId)
    open.root?.end(open.failure ?? { output: open.output })
  }

  #rootOf(open: OpenTrace): SpanHandle {
    if (open.root) return open.root
    const { name, groupId } = open.trace
    const startsTrace = !activeSpan()
    const options = { name, instrumentation: INSTRUMENTATION }
    open.root = startAgentSpan(this.#tracer, open.traceFunctionKey, options)
    if (startsTrace && groupId) open.root.run(() => getCurrentTrace().setSessionId(groupId))
    return open.root
  }
}
