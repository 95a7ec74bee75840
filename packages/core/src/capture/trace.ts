import type { Snapshot } from "../codec/snapshot"
import {
  type Exporter,
  RECORD_WEIGHT,
  type SpanRecord,
  type TraceHeader,
} from "../delivery/records"
import { errorMessage } from "../errors/error-message"
import { isRecord } from "../is-record"
import { MAX_VALUE_BYTES } from "../limits"
import { PieceTable } from "../pieces/piece-table"
import { MIN_PIECE_LENGTH } from "../pieces/splitter"
import { clockOriginUs, monotonicUs } from "../runtime/clock"
import { newId } from "../runtime/ids"
import { warnOnce } from "../runtime/warn"
import type { TraceRunOptions } from "../types/tracer"
import type { ActiveContext } from "./context"
import type { Recorder } from "./recorder"
import type { Span } from "./span"

/** What a trace tells the run that owns it. */
export interface TraceOwner {
  readonly options: TraceRunOptions
  spanStarted(span: Span): void
  /** Returns whether the span is still wanted. */
  spanEnded(span: Span, record: SpanRecord): boolean
}

const NO_PROVIDER = {}

function valuesWeight({ input, output }: Pick<SpanRecord, "input" | "output">): number {
  return input.weight + (output?.weight ?? 0)
}

/** One trace in progress. It keeps counts, not spans, so a long-lived root holds little memory. */
export class Trace {
  /** All that queued records keep of the trace. */
  readonly header: TraceHeader
  root: Span | undefined = undefined
  /** Sees each span that is sent. */
  onRecord: ((record: SpanRecord) => void) | undefined = undefined
  /** Called whenever its last open span ends. */
  onIdle: (() => void) | undefined = undefined
  private readonly originUs = clockOriginUs()
  private openSpans = 0
  private spanCount = 0
  /** Set once the closing record has been sent. */
  private endedAtUs: number | undefined = undefined
  private lastSpanEndedAtUs: number | undefined = undefined
  private sessionId: string | undefined = undefined
  /** The session that the server has been told of while the trace runs. */
  private announcedSessionId: string | undefined = undefined
  private data: Record<string, unknown> | undefined = undefined
  private dataWeight = 0
  private pieces: PieceTable | undefined = undefined
  private onClosed: (() => void) | undefined = undefined

  constructor(
    readonly recorder: Recorder,
    /** The context that was active when it began, which belongs to another trace. */
    public enclosing?: ActiveContext,
    /** Present when the trace is closed by its owner, and not by its last span. */
    readonly run?: TraceOwner,
  ) {
    this.header = {
      id: newId(),
      traceFunctionKey: "",
      experimentId: run?.options.experimentId,
      sourceSpanId: run?.options.source?.spanId,
      isAwaited: run !== undefined,
      dropped: false,
      lost: false,
    }
  }

  get id(): string {
    return this.header.id
  }

  /** Microseconds since the epoch, on a clock that cannot jump while this trace is open. */
  nowUs(): number {
    return this.originUs + monotonicUs()
  }

  spanStarted(span: Span): void {
    this.openSpans++
    this.run?.spanStarted(span)
    if (this.root) return
    this.root = span
    this.header.traceFunctionKey = span.definition.traceFunctionKey
    this.header.experimentId ??= span.definition.experimentId
    if (!this.run && this.recorder.config.waitUntil) this.keepHostAlive()
  }

  spanEnded(span: Span, record: SpanRecord): void {
    if (this.run?.spanEnded(span, record) ?? true) {
      this.lastSpanEndedAtUs = record.endedAtUs
      this.submit(record)
    }
    if (--this.openSpans > 0) return
    this.onIdle?.()
    if (!this.run && !this.endedAtUs) this.close()
  }

  /** Sends a finished span as part of this trace. */
  submit(record: SpanRecord): void {
    this.onRecord?.(record)
    if (this.header.dropped || this.recorder.closed) return
    this.spanCount++
    if (record.parentId || this.openSpans > 1) this.announceSession()
    // A root that called nothing has no other span to share with.
    const shared = record.parentId || this.pieces ? this.shareRecord(record) : record
    // The pieces of a refused record are counted nowhere, so later records must not hold them.
    if (this.exporter.add(shared) === false) this.pieces = undefined
  }

  /** The same value, without its own copy of what the trace's earlier values already hold. */
  share(snapshot: Snapshot): Snapshot {
    if (!snapshot.shareIn || snapshot.weight + (snapshot.reusedWeight ?? 0) < MIN_PIECE_LENGTH) {
      return snapshot
    }
    this.pieces ??= new PieceTable()
    return snapshot.shareIn(this.pieces)
  }

  setSessionId(sessionId: unknown): void {
    if (typeof sessionId !== "string" || !sessionId) return
    this.sessionId = this.copy(sessionId) as string
    if (this.spanCount > 0) this.announceSession()
    this.amend({})
  }

  setName(name: unknown): void {
    if (typeof name === "string" && name) this.amend({ name: this.copy(name) })
  }

  setMetadata(metadata: unknown): void {
    const json = isRecord(metadata) && this.copy(metadata)
    if (isRecord(json)) this.amend({ metadata: { ...(this.data?.metadata as object), ...json } })
  }

  addContext(context: unknown): void {
    const json = isRecord(context) && this.copy(context)
    if (!isRecord(json)) return
    const contexts = (this.data?.contexts ?? []) as unknown[]
    contexts.push(json)
    this.amend({ contexts })
  }

  drop(): void {
    if (this.header.dropped) return
    this.header.dropped = true
    // The spans that were already sent should not wait for a long-running root to be erased.
    if (!this.run) this.close()
  }

  /** Sends the closing record. `fields` are further keys of its raw trace, as plain JSON. */
  close(fields?: Record<string, unknown>): void {
    const data = this.header.dropped ? fields : (this.data || fields) && { ...this.data, ...fields }
    // A run is closed only after its graders and its turn in the queue, which are not its duration.
    this.endedAtUs ??= (this.run && this.lastSpanEndedAtUs) ?? this.nowUs()
    this.sendSummary(this.endedAtUs, this.spanCount, data)
    this.enclosing = this.pieces = undefined
    this.onClosed?.()
  }

  private get exporter(): Exporter {
    return this.run?.options.exporter ?? this.recorder.delivery
  }

  /** A trace that never closes, or has yet to, must still be deleted with its session. */
  private announceSession(): void {
    if (this.sessionId === this.announcedSessionId || this.endedAtUs || this.run) return
    this.announcedSessionId = this.sessionId
    this.sendSummary(this.nowUs(), undefined, this.data)
  }

  private sendSummary(
    endedAtUs: number,
    spanCount: number | undefined,
    data: Record<string, unknown> | undefined,
  ): void {
    const { config, closed } = this.recorder
    if (closed) return
    this.exporter.add({
      operation: "external_trace",
      trace: this.header,
      startedAtUs: this.root?.startedAtUs ?? endedAtUs,
      endedAtUs,
      spanCount,
      sessionId: this.header.dropped ? undefined : this.sessionId,
      dbSnapshot: this.run?.options.seeded ? undefined : (config.dbSnapshot ?? NO_PROVIDER),
      data,
      problems: undefined,
      weight: RECORD_WEIGHT + Math.min(this.dataWeight, MAX_VALUE_BYTES),
    })
  }

  private shareRecord(record: SpanRecord): SpanRecord {
    const input = this.share(record.input)
    const output = record.output && this.share(record.output)
    if (input === record.input && output === record.output) return record
    const weight = record.weight - valuesWeight(record) + valuesWeight({ input, output })
    return { ...record, input, output, weight }
  }

  private copy(value: unknown): unknown {
    const snapshot = this.recorder.codec.snapshot(value)
    this.dataWeight += snapshot.weight
    return snapshot.json
  }

  private amend(fields: Record<string, unknown>): void {
    this.data = { ...this.data, ...fields }
    // The server merges closing records, so a change made after the end still counts.
    if (this.endedAtUs && !this.run && !this.header.dropped) this.close()
  }

  /** Called as the root starts, since hosts accept `waitUntil` only during a request. */
  private keepHostAlive(): void {
    const { config, delivery } = this.recorder
    const closed = new Promise<void>((resolve) => {
      this.onClosed = resolve
    })
    try {
      config.waitUntil?.(closed.then(() => delivery.drain()))
    } catch (error) {
      warnOnce("wait-until", `The waitUntil function threw: ${errorMessage(error)}`)
    }
  }
}
