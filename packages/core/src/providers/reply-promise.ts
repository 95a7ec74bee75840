import { fieldAt, textAt } from "../integration/fields"
import { isAsyncIterable } from "../integration/stream-tap"
import { encodeChunks, RecordedStream } from "./client-stream"

type Transform = (reply: unknown, request?: unknown) => unknown

/**
 * The promise that the official clients return. It reads the response body only once it is
 * awaited, so that `asResponse()` can hand the body over unread.
 */
export interface ReplyPromise extends Promise<unknown> {
  asResponse?(): Promise<Response>
  withResponse?(): Promise<unknown>
  /** OpenAI's and Anthropic's lazy `then`, on which their `parse` helpers are built. */
  _thenUnwrap?(transform: Transform): ReplyPromise
  /** Anthropic's threads and tool runner take the response from here, and parse it themselves. */
  _responseProps?(): Promise<ResponseProps>
  /** Jev's. */
  map?(transform: Transform): ReplyPromise
}

interface ResponseProps {
  response: Response
  [prop: string]: unknown
}

interface ReplyObserver {
  /** Returns what the caller gets. */
  onReply(reply: unknown): unknown
  onError?(error: unknown): void
  /** The caller took the raw response, or has not asked for anything yet. */
  onUnparsed?(response: Promise<Response>, taken: boolean): void
}

const PARSES = new Set<PropertyKey>(["then", "catch", "finally", "withResponse"])
const DERIVES = new Set<PropertyKey>(["_thenUnwrap", "map"])

/** Reports a client's reply without changing when, or whether, its body is read. */
export function observeReply(original: ReplyPromise, observer: ReplyObserver): ReplyPromise {
  const lazy = deriveLazily(original, observer.onReply)
  if (!lazy) return observeEagerly(original, observer)

  let claimed = false
  // A reply that is never awaited must still end its span.
  setTimeout(() => {
    if (!claimed && lazy.asResponse) observer.onUnparsed?.(lazy.asResponse(), false)
  })
  const watch = (promise: ReplyPromise): ReplyPromise =>
    new Proxy(promise, {
      get(target, key, watched) {
        const member = Reflect.get(target, key)
        if (typeof member !== "function" || key === "constructor") return member
        if (key === "_responseProps") return () => observedProps(watched, target)
        return (...args: unknown[]) => {
          if (PARSES.has(key) && observer.onError) target.catch(observer.onError)
          const result = member.apply(target, args)
          if (key === "asResponse" && !claimed) observer.onUnparsed?.(result, true)
          claimed ||= PARSES.has(key) || key === "asResponse"
          return DERIVES.has(key) ? watch(result) : result
        }
      },
    })
  return watch(lazy)
}

/** A stream's own response is read through the observer, so the caller gets a copy of its events. */
async function observedProps(watched: ReplyPromise, reply: ReplyPromise): Promise<ResponseProps> {
  const data = await watched
  const props = (await reply._responseProps?.()) as ResponseProps
  if (!isAsyncIterable(data)) return props
  // The original stream keeps its time limit. The copy has no pings that would reset one.
  const response = new Response(toEvents(data), props.response)
  return { controller: fieldAt(data, "controller"), ...props, response, streamIdleTimeout: null }
}

function observeEagerly(original: ReplyPromise, observer: ReplyObserver): ReplyPromise {
  const observed = Promise.resolve(original).then(observer.onReply, (error) => {
    observer.onError?.(error)
    throw error
  })
  for (const key of new Set(["withResponse", "asResponse", ...Object.keys(original)])) {
    const helper = fieldAt(original, key)
    if (typeof helper !== "function") continue
    Reflect.set(observed, key, (...args: unknown[]) => {
      // The helper's own promise carries any failure to the caller.
      observed.catch(() => {})
      return helper.apply(original, args)
    })
  }
  return observed
}

/** A recorded reply with the helpers of a live one. Its response has no headers of the original. */
export function recordedReply(reply: Promise<unknown>, body: unknown): ReplyPromise {
  const props = (): ResponseProps => ({
    options: { body, stream: fieldAt(body, "stream") },
    response: new Response(),
  })
  const derive = (transform: Transform): ReplyPromise =>
    recordedReply(
      reply.then((data) => transform(data, props())),
      body,
    )
  return Object.assign(reply, {
    asResponse: () => reply.then(toResponse),
    withResponse: () =>
      reply.then((data) => ({ data, response: new Response(), request_id: null })),
    _responseProps: () => reply.then(props),
    _thenUnwrap: derive,
    map: derive,
  })
}

function toResponse(reply: unknown): Response {
  if (!(reply instanceof RecordedStream)) return Response.json(reply ?? null)
  return new Response(toEvents(reply), { headers: { "content-type": "text/event-stream" } })
}

function toEvents(chunks: AsyncIterable<unknown>): ReadableStream<Uint8Array> {
  return encodeChunks(chunks, (chunk) => {
    const type = textAt(chunk, "type")
    return `${type ? `event: ${type}\n` : ""}data: ${JSON.stringify(chunk)}\n\n`
  })
}

/** Stands for a reply while a replay decides whether it is live, recorded or refused. */
export function deferredReply(pending: Promise<{ result: unknown }>): ReplyPromise {
  const decided = pending as Promise<{ result: ReplyPromise }>
  const derive = (transform: Transform): ReplyPromise =>
    deferredReply(
      decided.then(({ result }) => ({
        result: deriveLazily(result, transform) ?? Promise.resolve(result).then(transform),
      })),
    )
  const helpers: Partial<ReplyPromise> = {
    // biome-ignore lint/suspicious/noThenProperty: a real promise would read the body at once
    then: (...handlers) => decided.then(({ result }) => result).then(...handlers),
    asResponse: () => decided.then(({ result }) => result.asResponse?.() as Promise<Response>),
    withResponse: () => decided.then(({ result }) => result.withResponse?.()),
    _responseProps: () =>
      decided.then(({ result }) => result._responseProps?.() as Promise<ResponseProps>),
    _thenUnwrap: derive,
    map: derive,
  }
  return Object.assign(Object.create(Promise.prototype), helpers)
}

function deriveLazily(reply: ReplyPromise, transform: Transform): ReplyPromise | undefined {
  return reply._thenUnwrap?.(transform) ?? reply.map?.(transform)
}
