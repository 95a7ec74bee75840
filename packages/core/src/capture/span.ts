import type { Codec } from "../codec/codec"
import { plainSnapshot, type Snapshot, toEncodedValue } from "../codec/snapshot"
import { type CaptureProblem, RECORD_WEIGHT, type SpanRecord } from "../delivery/records"
import { errorMessage } from "../errors/error-message"
import { stackFrames } from "../errors/stack-frames"
import { definedFields } from "../integration/fields"
import { isRecord } from "../is-record"
import { MAX_VALUE_BYTES } from "../limits"
import { newId } from "../runtime/ids"
import { shortLived } from "../runtime/short-lived"
import { warnOnce } from "../runtime/warn"
import { withoutDiscovery } from "../subtree/frame"
import type { Answer, Interception } from "../types/interceptor"
import type { CaptureSurface, ModelUsage, ResultKind } from "../types/span"
import type { SpanData } from "../types/span-data"
import type { SpanHandle, SpanOutcome } from "../types/tracer"
import { type ActiveContext, getContext, runInContext } from "./context"
import { pathThrough } from "./intercept"
import { isAction } from "./mock-policy"
import type { Recorder } from "./recorder"
import { type SpanDefinition, spanNameFor } from "./span-definition"
import { Trace } from "./trace"

export interface SpanStart {
  /** The context to join. Without one, the span starts a trace. */
  parent: ActiveContext | undefined
  args: readonly unknown[]
  /** The call's `this`, which qualifies the span's name. */
  receiver?: unknown
  /** These two default to the parent's. */
  surface?: CaptureSurface
  subtree?: unknown
}

const RELEASED = plainSnapshot(null, 0)

/** One call being recorded. It is also the context that its children see. */
export class Span implements SpanHandle, ActiveContext {
  readonly id = newId()
  readonly trace: Trace
  /** Outside a run it is let go at the end, or a loop that schedules itself would grow a chain. */
  parent: Span | undefined
  readonly codec: Codec
  readonly name: string
  readonly surface: CaptureSurface | undefined
  readonly subtree: unknown
  startedAtUs: number
  ended = false
  mockSource: Answer["source"] | undefined = undefined
  private input: Snapshot
  /** Kept only until the interceptor has seen them. */
  private args: readonly unknown[] | undefined
  private data: SpanData | undefined = undefined
  private dataWeight = 0

  constructor(
    recorder: Recorder,
    readonly definition: SpanDefinition,
    { parent, args, receiver, surface, subtree }: SpanStart,
  ) {
    this.trace = parent?.trace ?? new Trace(recorder, getContext())
    this.parent = parent?.span ?? this.trace.root
    // A tracer with no rules of its own follows those of the trace that it joins.
    this.codec = (recorder.config.redact ? recorder : this.trace.recorder).codec
    this.name = spanNameFor(definition, receiver)
    this.surface = surface ?? parent?.surface
    this.subtree = subtree ?? parent?.subtree
    // Copied before the call: agents push onto the messages array they were given.
    this.input = this.codec.snapshot(args)
    this.args = this.parent && this.trace.run?.options.interceptor ? args : undefined
    if (definition.isMarked && isAction(definition)) this.data = { action: true }
    this.startedAtUs = this.trace.nowUs()
    this.trace.spanStarted(this)
  }

  get span(): Span {
    return this
  }

  get traceId(): string {
    return this.trace.id
  }

  get recording(): boolean {
    return true
  }

  /** An answer is recorded as it is, so a mocked call has none. */
  get finalize(): SpanDefinition["finalize"] {
    return this.mockSource ? undefined : this.definition.finalize
  }

  get elapsedMs(): number {
    return Math.round((this.trace.nowUs() - this.startedAtUs) / 1000)
  }

  run<T>(fn: () => T): T {
    return runInContext(this, fn)
  }

  /** Adds a key to `span_data`. The value must be plain JSON, and is neither copied nor masked. */
  setData<Key extends keyof SpanData>(key: Key, json: SpanData[Key]): void {
    if (this.ended) return
    this.data ??= {}
    this.data[key] = json
  }

  /** For a framework that reports a call only after it began. */
  amend({ input, startedMsAgo }: { input?: readonly unknown[]; startedMsAgo?: number }): void {
    if (this.ended) return
    if (input) this.input = this.codec.snapshot(input)
    if (startedMsAgo !== undefined)
      this.startedAtUs = this.trace.nowUs() - Math.round(startedMsAgo * 1000)
  }

  addContext(context: Record<string, unknown>): void {
    const json = isRecord(context) && this.copy(context)
    if (isRecord(json)) this.appendContext(json)
  }

  addUsage(usage: ModelUsage): void {
    if (!isRecord(usage)) return
    const known = knownFields(usage)
    const parts = Array.isArray(usage.parts) && usage.parts.filter(isRecord).map(knownFields)
    this.appendContext(known, [parts ? { ...known, parts } : known])
  }

  setPrompt(prompt: string): void {
    if (typeof prompt === "string") this.setData("prompt", this.copy(prompt))
  }

  intercept(declared?: ResultKind): Interception {
    const { args } = this
    if (!args) return undefined
    this.args = undefined
    const accept = (answer: Answer | undefined): Answer | undefined => {
      this.mockSource = answer?.source
      return answer
    }
    const fail = (error: unknown): never => {
      this.end({ error })
      throw error
    }
    try {
      const interception = withoutDiscovery(() => this.offer(args, declared))
      return interception instanceof Promise
        ? interception.then(accept, fail)
        : accept(interception)
    } catch (error) {
      return fail(error)
    }
  }

  end(outcome: SpanOutcome = {}): void {
    if (this.ended) return
    const hasOutput = outcome.output !== undefined || !("error" in outcome)
    this.endWith(hasOutput ? this.codec.snapshot(outcome.output) : undefined, outcome)
  }

  /** Ends with an output that is already encoded. */
  endWith(output: Snapshot | undefined, outcome: Omit<SpanOutcome, "output">): void {
    if (this.ended) return
    if ("error" in outcome) this.recordError(outcome.error)
    if (outcome.summary) this.setData("output_summary", true)
    if (outcome.content !== undefined) this.setData("content", this.copy(outcome.content))
    if (outcome.reasoning !== undefined) this.setData("reasoning", this.copy(outcome.reasoning))
    const record = this.toRecord(output, outcome)
    this.ended = true
    // A timer or socket made during the call keeps this context alive, but need not keep its data.
    this.input = RELEASED
    this.args = this.data = undefined
    if (!this.trace.run) this.parent = undefined
    this.trace.spanEnded(this, record)
  }

  private offer(args: readonly unknown[], declared: ResultKind | undefined): Interception {
    const { traceFunctionKey, type, mockOnReplay, traits } = this.definition
    // Shared now, so that reading it masks only what earlier calls did not send.
    this.input = this.trace.share(this.input)
    return this.trace.run?.options.interceptor?.({
      span: this,
      traceFunctionKey,
      name: this.name,
      type,
      parentPath: pathThrough(this.parent),
      args,
      input: toEncodedValue(this.input),
      mockOnReplay,
      ...definedFields({ ...traits, declared }),
    })
  }

  private copy(value: unknown): unknown {
    const snapshot = this.codec.snapshot(value)
    this.dataWeight += snapshot.weight
    return snapshot.json
  }

  /** `model_usage` is sent even when it is empty, so that the server counts none of the contexts. */
  private appendContext(json: Record<string, unknown>, usage: ModelUsage[] = []): void {
    const contexts = this.data?.contexts ?? []
    contexts.push(json)
    this.setData("contexts", contexts)
    this.setData("model_usage", [...(this.data?.model_usage ?? []), ...usage])
  }

  private recordError(error: unknown): void {
    const { codec } = this
    const message = codec.snapshot(errorMessage(error)).json as string
    const detail = codec.snapshot(error)
    this.setData("error", message || "An error with no message")
    this.setData("error_source", "code")
    this.setData("error_detail", toEncodedValue(detail))
    this.dataWeight += message.length + detail.weight
    const stack = stackFrames(error)
    if (stack) this.setData("error_stack", String(this.copy(stack)))
  }

  private toRecord(output: Snapshot | undefined, { kind }: SpanOutcome): SpanRecord {
    const { definition, input } = this
    const { header, run } = this.trace
    const dataWeight = Math.min(this.dataWeight, MAX_VALUE_BYTES)
    return shortLived<SpanRecord>({
      operation: "external_span",
      trace: header,
      id: this.id,
      parentId: this.parent?.id,
      traceFunctionKey: definition.traceFunctionKey,
      experimentId: run?.options.experimentId ?? definition.experimentId ?? header.experimentId,
      name: this.name,
      type: definition.type,
      functionName: definition.functionName,
      instrumentation: definition.instrumentation,
      startedAtUs: this.startedAtUs,
      endedAtUs: this.trace.nowUs(),
      input,
      output,
      resultKind: kind ?? "promise",
      mockSource: this.mockSource,
      data: this.data,
      problems: input.stub || output?.stub ? this.reportStubs({ input, output }) : undefined,
      weight: RECORD_WEIGHT + input.weight + (output?.weight ?? 0) + dataWeight,
    })
  }

  private reportStubs(sides: Record<string, Snapshot | undefined>): CaptureProblem[] {
    return Object.entries(sides).flatMap(([side, snapshot]) => {
      if (!snapshot?.stub) return []
      const step = snapshot.stub.includes("too_large") ? "payload_budget" : "serialization_degraded"
      const error = `The ${side} of "${this.name}" holds a value that was recorded as ${snapshot.stub}.`
      const id = `stub:${this.definition.traceFunctionKey}:${side}:${step}`
      warnOnce(id, `${error} The call may not be replayable.`)
      return { source: "sdk", step, error }
    })
  }
}

function knownFields(usage: object): Record<string, unknown> {
  const isKnown = (value: unknown): boolean => typeof value === "string" || Number.isFinite(value)
  return Object.fromEntries(Object.entries(usage).filter(([, value]) => isKnown(value)))
}
