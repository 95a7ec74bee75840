import { mockedResult } from "../capture/mocked-result"
import { type StreamListener, tapStream } from "../capture/tap-stream"
import type { Answer } from "../types/interceptor"

/** How a stream ended, and what had passed through it by then. */
export interface StreamEnd<TChunk> {
  chunks: TChunk[]
  /** Present, even as `undefined`, when the stream failed. */
  error?: unknown
  /** Its reader left early, aborted it, or dropped it unread. */
  cancelled: boolean
}

export interface StreamTap<TChunk> {
  /** Called exactly once. */
  onEnd(end: StreamEnd<TChunk>): void
  /** Sees each chunk before its reader does. It must not throw. */
  onChunk?(chunk: TChunk): void
  /** Ends the recording even when nobody is reading. */
  signal?: AbortSignal
  /** Wraps each read, so that a generator's body can run inside a span. */
  around?<T>(read: () => T): T
  /** Runs `cancel` if `stream` is garbage-collected unread. It returns a function that stops watching. */
  whenAbandoned?(stream: object, cancel: () => void): () => void
}

/** Keeps the chunks of one stream. It never refers to the stream, which must stay collectable. */
class Recording<TChunk> implements StreamListener {
  private chunks: TChunk[] | undefined = []
  private pendingReads = 0
  private stopWatching: (() => void) | undefined

  constructor(private readonly tap: StreamTap<TChunk>) {
    if (tap.signal?.aborted) this.onAbort()
    else tap.signal?.addEventListener("abort", this.onAbort)
  }

  watch(stream: object): void {
    this.stopWatching = this.tap.whenAbandoned?.(stream, this.cancel)
  }

  read<T>(read: () => T): T {
    const step = this.tap.around ? this.tap.around(read) : read()
    const settle = (): number => this.pendingReads--
    this.pendingReads++
    Promise.resolve(step).then(settle, settle)
    return step
  }

  chunk(chunk: unknown): void {
    if (!this.chunks) return
    const copy = copyPlain(chunk, new Map()) as TChunk
    this.chunks.push(copy)
    this.tap.onChunk?.(copy)
  }

  end(how: "closed" | "cancelled" | "unseen"): void {
    this.finish({ cancelled: how !== "closed" || this.tap.signal?.aborted === true })
  }

  error(error: unknown): void {
    this.finish({ cancelled: false, error })
  }

  private readonly cancel = (): void => this.end("cancelled")

  // Clients also abort on their way to throwing, so an active reader gets to report first.
  private readonly onAbort = (): void => {
    setTimeout(() => this.pendingReads === 0 && this.cancel())
  }

  private finish(how: Omit<StreamEnd<TChunk>, "chunks">): void {
    const { chunks } = this
    if (!chunks) return
    this.chunks = undefined
    this.tap.signal?.removeEventListener("abort", this.onAbort)
    this.stopWatching?.()
    this.tap.onEnd({ ...how, chunks })
  }
}

/** Clients assemble their final message by mutating chunks that they have already handed out. */
function copyPlain(value: unknown, copies: Map<object, object>): unknown {
  if (typeof value !== "object" || value === null) return value
  if (!Array.isArray(value) && Object.getPrototypeOf(value) !== Object.prototype) return value
  if (copies.has(value)) return copies.get(value)
  const copy = (Array.isArray(value) ? [...value] : { ...value }) as Record<string, unknown>
  copies.set(value, copy)
  for (const key of Object.keys(copy)) copy[key] = copyPlain(copy[key], copies)
  return copy
}

/** Passes `source` through at its reader's pace, and reports what was read. */
export function tapAsyncIterable<TChunk>(
  source: AsyncIterable<TChunk>,
  tap: StreamTap<TChunk>,
): Required<AsyncIterableIterator<TChunk>> {
  type Step = IteratorResult<TChunk>
  const recording = new Recording(tap)
  let iterator: AsyncIterator<TChunk> | undefined

  async function step(
    advance: (from: AsyncIterator<TChunk>) => Step | Promise<Step>,
    ending: "closed" | "cancelled" = "closed",
  ): Promise<Step> {
    try {
      const result = await recording.read(() => {
        iterator ??= source[Symbol.asyncIterator]()
        return advance(iterator)
      })
      if (result.done) recording.end(ending)
      else recording.chunk(result.value)
      return result
    } catch (error) {
      recording.error(error)
      throw error
    }
  }

  const tapped: Required<AsyncIterableIterator<TChunk>> = {
    next: (...sent) => step((from) => from.next(...sent)),
    return: (value) => step((from) => from.return?.(value) ?? { done: true, value }, "cancelled"),
    throw: (error) => step((from) => from.throw?.(error) ?? Promise.reject(error)),
    [Symbol.asyncIterator]: () => tapped,
  }
  recording.watch(tapped)
  return tapped
}

/** As `tapAsyncIterable`. It reads nothing ahead, and cancelling it cancels `source`. */
export function tapReadableStream<TChunk>(
  source: ReadableStream<TChunk>,
  tap: StreamTap<TChunk>,
): ReadableStream<TChunk> {
  const recording = new Recording(tap)
  recording.watch(source)
  return tapStream(source, recording)
}

/** Plays back the answer to a stream or a generator: its chunks, then its error if it had one. */
export function replayChunks<TChunk>(answer: Answer): AsyncGenerator<TChunk, unknown> {
  return mockedResult(answer, "async_generator") as AsyncGenerator<TChunk, unknown>
}

/** `ReadableStream.from`, which browsers and workers do not all have. */
export function toReadableStream<TChunk>(chunks: AsyncIterator<TChunk>): ReadableStream<TChunk> {
  return new ReadableStream<TChunk>(
    {
      async pull(controller) {
        const step = await chunks.next()
        if (step.done) controller.close()
        else controller.enqueue(step.value)
      },
      async cancel() {
        await chunks.return?.()
      },
    },
    { highWaterMark: 0 },
  )
}

export function isAsyncIterable(value: unknown): value is AsyncIterable<unknown> {
  return typeof (value as AsyncIterable<unknown> | undefined)?.[Symbol.asyncIterator] === "function"
}
