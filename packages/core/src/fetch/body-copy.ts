import { startTimer } from "../runtime/timers"
import { MAX_BODY_BYTES } from "./body-values"

type Read = ReadableStreamReadResult<Uint8Array>

export interface BodyEnd {
  /** Absent when the body was too large to keep. */
  bytes: Uint8Array<ArrayBuffer> | undefined
  /** "stopped" means that the caller wanted no more of it. */
  how: "whole" | "stopped" | "failed"
  error?: unknown
}

/** How long a body that its caller dropped may take to arrive, so that it is recorded whole. */
const DROPPED_GRACE_MS = 5000

// `fetch` frees the connection of a response that is dropped unread, but not once a reader has it.
const dropped =
  globalThis.FinalizationRegistry && new FinalizationRegistry<BodyCopy>((copy) => copy.release())

function joined(chunks: Uint8Array[], size: number): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(size)
  let at = 0
  for (const chunk of chunks) {
    bytes.set(chunk, at)
    at += chunk.length
  }
  return bytes
}

/**
 * Keeps a copy of a body as it passes. Unlike `tee`, it lets the caller's `cancel` close the
 * connection. It never refers to the caller's stream, so that a dropped one can be collected.
 */
export class BodyCopy {
  /** Resolves after `onEnd` has been called. */
  readonly ended: Promise<BodyEnd>
  private resolveEnded: (end: BodyEnd) => void = () => {}
  private readonly reader: ReadableStreamDefaultReader<Uint8Array>
  private readonly readsAhead: Promise<Read>[] = []
  /** Undefined once the copy has ended. */
  private chunks: Uint8Array[] | undefined = []
  private size = 0
  private isCallerWaiting = false
  private isCancelled = false

  constructor(
    source: ReadableStream<Uint8Array>,
    private readonly signal?: AbortSignal | null,
    private readonly onEnd?: (end: BodyEnd) => void,
  ) {
    this.ended = new Promise((resolve) => {
      this.resolveEnded = resolve
    })
    this.reader = source.getReader()
    signal?.addEventListener("abort", this.onAbort)
  }

  /** Reads on until the copy ends, since many callers look only at a response's status. */
  async readAhead(): Promise<void> {
    while (this.chunks) {
      const read = this.read()
      this.readsAhead.push(read)
      await read.catch(() => {})
    }
  }

  /** The body for the caller. As with `fetch`, it is a byte stream. */
  stream(): ReadableStream<Uint8Array> {
    const source = { pull: this.pull.bind(this), cancel: this.cancel.bind(this) }
    const stream = new ReadableStream({ type: "bytes", ...source })
    dropped?.register(stream, this)
    return stream
  }

  /** Ends the copy with what has arrived. The caller can still read on. */
  readonly stop = (): void => this.end("stopped")

  /** Frees the source of a body that nobody will read, once the copy has had time to end. */
  release(): void {
    const cancel = (): void => void this.cancel().catch(() => {})
    if (this.chunks) startTimer(DROPPED_GRACE_MS, cancel, { keepsProcessAlive: false })
    else cancel()
  }

  private cancel(reason?: unknown): Promise<void> {
    this.isCancelled = true
    this.stop()
    return this.reader.cancel(reason)
  }

  /** A caller that is waiting gets an error from the abort, and that is what to record. */
  private readonly onAbort = (): void => {
    if (!this.isCallerWaiting) this.stop()
  }

  private async pull(controller: ReadableByteStreamController): Promise<void> {
    this.signal?.throwIfAborted()
    this.isCallerWaiting = true
    const { value } = await (this.readsAhead.shift() ?? this.read())
    this.isCallerWaiting = false
    if (this.isCancelled) return
    if (!value) {
      controller.close()
      return controller.byobRequest?.respond(0)
    }
    // A byte stream refuses an empty chunk, and takes over the memory of any other.
    return value.length > 0 ? controller.enqueue(new Uint8Array(value)) : this.pull(controller)
  }

  private async read(): Promise<Read> {
    try {
      const read = await this.reader.read()
      if (read.value) this.chunks?.push(read.value)
      this.size += read.value?.length ?? 0
      if (read.done || this.size > MAX_BODY_BYTES) this.end("whole")
      return read
    } catch (error) {
      this.end("failed", error)
      throw error
    }
  }

  private end(how: BodyEnd["how"], error?: unknown): void {
    const { chunks, size } = this
    if (!chunks) return
    this.chunks = undefined
    this.signal?.removeEventListener("abort", this.onAbort)
    const end = { bytes: size > MAX_BODY_BYTES ? undefined : joined(chunks, size), how, error }
    this.onEnd?.(end)
    this.resolveEnded(end)
  }
}
