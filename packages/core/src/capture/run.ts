import { toEncodedValue } from "../codec/snapshot"
import type { SpanRecord } from "../delivery/records"
import { errorMessage } from "../errors/error-message"
import { warnOnce } from "../runtime/warn"
import { pauseDiscovery } from "../subtree/hook"
import type { FinishedSpan, TraceRun, TraceRunOptions } from "../types/tracer"
import { addAdopter, runInContext } from "./context"
import type { Recorder } from "./recorder"
import { copyFields, isStored } from "./run-records"
import type { Span } from "./span"
import { Trace, type TraceOwner } from "./trace"

function toFinishedSpan(record: SpanRecord): FinishedSpan {
  const { id, parentId, traceFunctionKey, name, type, startedAtUs, endedAtUs } = record
  return {
    id,
    traceId: record.trace.id,
    parentId,
    traceFunctionKey,
    name,
    type,
    startedAtUs,
    endedAtUs,
    input: toEncodedValue(record.input),
    output: record.output && toEncodedValue(record.output),
    error: record.data?.error,
    mocked: record.mockSource !== undefined,
  }
}

/** A trace that replay or seeding opens and closes. */
export class Run implements TraceRun, TraceOwner {
  private readonly trace: Trace
  private readonly open = new Set<Span>()
  private readonly waiters: (() => void)[] = []
  private isAbandoned = false
  private closing: Promise<boolean> | undefined

  constructor(
    recorder: Recorder,
    readonly options: TraceRunOptions,
  ) {
    this.trace = new Trace(recorder, undefined, this)
    this.trace.setName(options.name)
    this.trace.setSessionId(options.sessionId)
    this.trace.setMetadata(options.metadata)
  }

  get traceId(): string {
    return this.trace.id
  }

  enter<T>(fn: () => T): T {
    const context = { trace: this.trace, span: undefined, surface: undefined, subtree: undefined }
    return runInContext(context, fn)
  }

  adopt(calls: "all" | "marked"): () => void {
    const { trace } = this
    const context = {
      trace,
      surface: undefined,
      get span() {
        return trace.root
      },
      get subtree() {
        return trace.root?.subtree
      },
    }
    return addAdopter({ calls, context })
  }

  async ended(): Promise<void> {
    if (this.open.size > 0) await new Promise<void>((resolve) => this.waiters.push(resolve))
  }

  abandon(error: unknown): void {
    for (const span of [...this.open].reverse()) span.end({ error })
    // Later calls are still offered to the interceptor, so their side effects stay mocked.
    this.isAbandoned = true
  }

  close({ fields, timeoutMs }: Parameters<TraceRun["close"]>[0] = {}): Promise<boolean> {
    this.closing ??= this.deliver(fields, timeoutMs)
    return this.closing
  }

  spanStarted(span: Span): void {
    if (!this.isAbandoned) this.open.add(span)
  }

  spanEnded(span: Span, record: SpanRecord): boolean {
    if (!this.open.delete(span)) return false
    try {
      pauseDiscovery(() => this.options.onSpan?.(toFinishedSpan(record)))
    } catch (error) {
      warnOnce("on-span", `An onSpan callback threw: ${errorMessage(error)}`)
    }
    if (this.open.size === 0) for (const resolve of this.waiters.splice(0)) resolve()
    return true
  }

  private async deliver(fields: object | undefined, timeoutMs?: number): Promise<boolean> {
    const { header, recorder } = this.trace
    const { seeded, source } = this.options
    this.trace.close({
      ingestion_type: seeded ? "seeded" : undefined,
      input_source_trace_id: source?.traceId,
      replay_attempt: source?.attempt,
      ...copyFields(fields),
    })
    return this.options.exporter !== undefined || isStored(recorder, header, timeoutMs)
  }
}
