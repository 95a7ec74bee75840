import {
  type StreamTap,
  tapAsyncIterable,
  tapReadableStream,
  toReadableStream,
} from "../integration/stream-tap"

type OpenIterator = () => AsyncIterator<unknown>

/** The `Stream` class of the OpenAI and Anthropic clients, as far as a replay needs it. */
export class RecordedStream implements AsyncIterable<unknown> {
  constructor(
    private readonly open: OpenIterator,
    readonly controller: AbortController,
  ) {}

  [Symbol.asyncIterator](): AsyncIterator<unknown> {
    return this.open()
  }

  tee(): RecordedStream[] {
    return toReadableStream(this.open())
      .tee()
      .map((branch) => new RecordedStream(() => branch.values(), this.controller))
  }

  /** Newline-delimited JSON, as the clients' `Stream.fromReadableStream` reads it. */
  toReadableStream(): ReadableStream<Uint8Array> {
    return encodeChunks(this, (chunk) => `${JSON.stringify(chunk)}\n`)
  }
}

export function encodeChunks(
  chunks: AsyncIterable<unknown>,
  format: (chunk: unknown) => string,
): ReadableStream<Uint8Array> {
  async function* encode(): AsyncGenerator<Uint8Array> {
    const encoder = new TextEncoder()
    for await (const chunk of chunks) yield encoder.encode(format(chunk))
  }
  return toReadableStream(encode())
}

/** Plays recorded chunks as a client's stream. As with a live stream, an abort ends it without an error. */
export function recordedStream(chunks: AsyncIterable<unknown>, signal: unknown): RecordedStream {
  const controller = new AbortController()
  async function* untilAborted(): AsyncGenerator<unknown> {
    for await (const chunk of chunks) {
      if (signal instanceof AbortSignal && signal.aborted) controller.abort()
      if (controller.signal.aborted) return
      yield chunk
    }
  }
  return new RecordedStream(untilAborted, controller)
}

/**
 * Records a stream as it is read. An instance of a client's `Stream` class is rebuilt, to keep its
 * methods.
 */
export function tapClientStream(
  stream: AsyncIterable<unknown>,
  createTap: (signal?: AbortSignal) => StreamTap<unknown>,
): AsyncIterable<unknown> {
  if (stream instanceof ReadableStream) return tapReadableStream(stream, createTap())
  const { controller, tee } = stream as Partial<RecordedStream>
  if (!controller || !tee) return tapAsyncIterable(stream, createTap(controller?.signal))

  const unread = [tapAsyncIterable(stream, createTap(controller.signal))]
  const Stream = stream.constructor as typeof RecordedStream
  // A second read goes to the client's own stream, so that the caller gets the client's own error.
  return new Stream(() => unread.pop() ?? stream[Symbol.asyncIterator](), controller)
}
