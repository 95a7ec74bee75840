import { hasMethod } from "../codec/describe"
import { stub } from "../codec/markers"
import { BodyCopy } from "./body-copy"
import { requestBytesValue, requestTextValue, TOO_LARGE } from "./body-values"
import type { FetchRequest } from "./options"

export interface DescribedRequest {
  request: FetchRequest
  signal: AbortSignal | null | undefined
  /** Present when the body takes time to read. It resolves once `request` has it. */
  bodyRead?: Promise<void>
}

/** Headers that change what a request asks for. Most others differ from run to run, or are secret. */
const IDENTIFYING_HEADERS = [
  "idempotency-key",
  "range",
  "soapaction",
  "stripe-account",
  "x-amz-target",
  "x-http-method-override",
]
const STREAMED = stub("a streamed request body")
const WORD_OR_VERSION = /^(?:[a-z][a-zA-Z_.-]{0,29}|[A-Z][a-z]+(?:\.[a-z]+)?|v\d{1,2}[a-z]*\d?|)$/

/** Requests to one endpoint get one name, whatever ids their paths hold. */
export function endpointPath(path: string): string {
  const segments = path.split("/").map((part) => (WORD_OR_VERSION.test(part) ? part : ":id"))
  return segments.join("/").replace(/\/$/, "")
}

function isRequest(input: unknown): input is Request {
  return typeof input === "object" && input !== null && hasMethod(input, "clone")
}

/** Throws for an address that `fetch` would refuse. A page may give a relative one. */
export function urlOf(input: unknown): URL {
  const { location } = globalThis as { location?: { href: string } }
  return new URL(isRequest(input) ? input.url : String(input), location?.href)
}

async function readBody(copy: Request | Response, contentType: string | null): Promise<unknown> {
  const body = new BodyCopy(copy.body as ReadableStream)
  void body.readAhead()
  const { bytes, how } = await body.ended
  body.release()
  if (!bytes || how === "failed") return bytes ? STREAMED : TOO_LARGE
  return requestBytesValue(bytes, contentType ?? copy.headers.get("content-type") ?? "")
}

/** The value of a body, or a promise of it. What the caller gave is left unread. */
function bodyValue(body: unknown, given: Request | undefined, contentType: string | null): unknown {
  if (body == null) return given?.body ? readBody(given.clone(), contentType) : undefined
  if (typeof body === "string") return requestTextValue(body, contentType ?? "")
  if (body instanceof URLSearchParams) return new URLSearchParams(body)
  const isStream = hasMethod(body, "getReader") || hasMethod(body, Symbol.asyncIterator)
  return isStream ? STREAMED : readBody(new Response(body as Blob), contentType)
}

/** Reads `fetch`'s arguments as it would: what `init` has wins over what a `Request` has. */
export function describeRequest(
  url: URL,
  [input, init]: [unknown, (RequestInit | null)?],
  matchHeaders: readonly string[] = [],
): DescribedRequest {
  const given = isRequest(input) ? input : undefined
  const method = (init?.method ?? given?.method ?? "GET").toUpperCase()
  const request: FetchRequest = { method, url: url.origin + url.pathname }
  if (url.search) request.query = url.searchParams

  const headers = new Headers(init?.headers ?? given?.headers)
  const kept = [...IDENTIFYING_HEADERS, ...matchHeaders].flatMap((name) => {
    const value = headers.get(name)
    return value === null ? [] : [[name.toLowerCase(), value]]
  })
  if (kept.length > 0) request.headers = Object.fromEntries(kept)

  const signal = init?.signal === undefined ? given?.signal : init.signal
  const body = bodyValue(init?.body, given, headers.get("content-type"))
  if (body !== undefined) request.body = body instanceof Promise ? STREAMED : body
  if (!(body instanceof Promise)) return { request, signal }
  const setBody = (value: unknown): void => {
    request.body = value
  }
  return { request, signal, bodyRead: body.then(setBody, () => {}) }
}
