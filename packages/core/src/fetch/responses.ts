import { override } from "../capture/unread"
import { hasMethod } from "../codec/describe"
import { BitfabError } from "../errors/bitfab-error"
import { isRecord } from "../is-record"

/** A response as it is recorded. An override may give one, with only `status` required. */
export interface RecordedResponse {
  status: number
  statusText?: string
  headers?: Record<string, string>
  /** Where a redirect led. */
  url?: string
  /** Parsed JSON, text, or a `Uint8Array`. */
  body?: unknown
  /** The caller stopped reading before the body's end. */
  partial?: true
}

/** What `new Response` cannot be given. */
type Identity = Pick<Response, "url" | "redirected" | "type" | "status" | "statusText" | "ok"> & {
  headers: Headers
}

/** Headers about the connection, or for a browser to enforce. */
const NOISE =
  /^(?:connection|keep-alive|transfer-encoding|alt-svc|nel|report-to|reporting-endpoints|strict-transport-security|(?:access-control|cross-origin)-.*|.*-policy(?:-report-only)?)$/
const BODILESS_STATUSES = [101, 103, 204, 205, 304]
const AFTER_AN_EVENT = /(?<=\n\r?\n)/

/** Judged by its methods, since undici and polyfills have classes of their own. */
export function isResponse(value: unknown): value is Response {
  const response = Object(value)
  return hasMethod(response, "clone") && hasMethod(Object(response.headers), Symbol.iterator)
}

export function isEventStream(headers: Headers): boolean {
  return /^text\/event-stream/i.test(headers.get("content-type") ?? "")
}

export function describeResponse(response: Response): RecordedResponse {
  const { status, statusText, url, redirected } = response
  const kept = [...response.headers].filter(([name]) => !NOISE.test(name))
  return { status, statusText, headers: Object.fromEntries(kept), ...(redirected && { url }) }
}

function identify(response: Response, identity: Identity): Response {
  for (const [key, value] of Object.entries(identity)) override(response, key, value)
  const { clone } = Object.getPrototypeOf(response) as Response
  override(response, "clone", () => identify(clone.call(response), identity))
  return response
}

/** A response of the class `Kind` that has this body, and is otherwise like `model`. */
export function responseLike(
  Kind: typeof Response,
  { url, redirected, type, status, statusText, ok, headers }: Identity,
  body: ReadableStream | null,
): Response {
  // Servers send statuses and status texts that the constructor refuses.
  const init = { headers, status: status >= 200 && status < 600 ? status : 500 }
  return identify(new Kind(body, init), { url, redirected, type, status, statusText, ok, headers })
}

export function checkRecorded(value: unknown, spanName: string): RecordedResponse {
  if (isRecord(value) && typeof value.status === "number") return { ...value, status: value.status }
  throw new BitfabError(
    `"${spanName}" must be answered with a Response, or with { status, headers, body }.`,
  )
}

export function identityOf(recorded: RecordedResponse, requestUrl: string): Identity {
  const { status, statusText = "", url = requestUrl } = recorded
  const [ok, redirected] = [status >= 200 && status < 300, recorded.url !== undefined]
  const headers = new Headers(recorded.headers)
  return { url, redirected, type: "basic", status, statusText, ok, headers }
}

/** The recorded body, which then fails with `ending.error` if there is one. Events come one by one. */
export function recordedBody(
  { body, status }: RecordedResponse,
  headers: Headers,
  ending: object,
): ReadableStream<Uint8Array> | null {
  if (body === undefined || BODILESS_STATUSES.includes(status)) return null
  const whole = body instanceof Uint8Array || typeof body === "string" ? body : JSON.stringify(body)
  const isEvents = typeof whole === "string" && isEventStream(headers)
  const parts = (isEvents ? whole.split(AFTER_AN_EVENT) : [whole]).values()
  const pull = (controller: ReadableStreamDefaultController<Uint8Array>): void => {
    const { value } = parts.next()
    if (typeof value === "string") controller.enqueue(new TextEncoder().encode(value))
    else if (value) controller.enqueue(value)
    else if ("error" in ending) controller.error(ending.error)
    else controller.close()
  }
  // With nothing read ahead, an error cannot overtake the chunks before it.
  return new ReadableStream({ pull }, { highWaterMark: 0 })
}
