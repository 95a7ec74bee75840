import { errorMessage } from "../errors/error-message"
import { realDateMs } from "../runtime/clock"
import type { Reply } from "./transport"

/** Why records did not arrive. `cause` completes the sentence "… not delivered: ". */
export interface Failure {
  cause: string
  /** Whether sending the same records again may work. */
  retry: boolean
  status?: number
  retryAfterMs?: number
  /** Nothing is listening at the address. */
  refused?: boolean
  /** How many records the server turned down, when it kept the rest. */
  rejected?: number
}

/** The server's answer to a batch of records. */
export interface TraceResponse {
  /** The id under which each trace in the batch is stored, by its sender's id. */
  traceIds?: Record<string, string>
  partialSuccess?: { rejectedSpans?: number | string; errorMessage?: string } | null
  error?: unknown
  /** The version of the shared form that the server takes. */
  sharedForm?: number
  /** For a request in that form, the id of each of its pieces. */
  pieceIds?: string[]
}

/** What came of one request. It has no failure if the server stored every record. */
export interface Outcome {
  failure: Failure | undefined
  body?: TraceResponse
}

const RETRIED_STATUSES = new Set([408, 429, 500, 502, 503, 504])

export function failureOfError(error: unknown): Failure {
  // `fetch` wraps the error that has the code.
  const { code, cause } = (error ?? {}) as { code?: string; cause?: { code?: string } }
  const reason = code ?? cause?.code
  if (reason !== "ECONNREFUSED") {
    return { cause: `the request failed (${reason ?? errorMessage(error)})`, retry: true }
  }
  return {
    cause:
      "the connection was refused (ECONNREFUSED). Start a server with `bitfab serve`, or set BITFAB_SERVICE_URL to a running one",
    retry: true,
    refused: true,
  }
}

function parseTraceResponse(text: string): TraceResponse | undefined {
  try {
    const body: unknown = JSON.parse(text)
    return typeof body === "object" && body !== null ? body : undefined
  } catch {
    return undefined
  }
}

function parseRetryAfter(header: string | undefined): number | undefined {
  if (!header) return undefined
  const waitMs = /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - realDateMs()
  return Number.isNaN(waitMs) ? undefined : Math.max(waitMs, 0)
}

function quoted(detail: unknown): string {
  return typeof detail === "string" ? ` (${detail.slice(0, 300)})` : ""
}

export function outcomeOfReply(reply: Reply): Outcome {
  const body = parseTraceResponse(reply.text)
  return { failure: failureOfReply(reply, body), body }
}

function failureOfReply(
  { status, retryAfter }: Reply,
  body: TraceResponse | undefined,
): Failure | undefined {
  if (status < 200 || status > 299 || body?.error != null) {
    const advice = status === 401 ? ". Check BITFAB_API_KEY" : ""
    return {
      cause: `the server answered ${status}${quoted(body?.error)}${advice}`,
      retry: RETRIED_STATUSES.has(status),
      status,
      retryAfterMs: parseRetryAfter(retryAfter),
    }
  }
  if (!body) {
    return { cause: "the answer is not a Bitfab server's. Check BITFAB_SERVICE_URL", retry: false }
  }
  const rejected = Number(body.partialSuccess?.rejectedSpans ?? 0)
  if (!rejected) return undefined
  const cause = `the server rejected them${quoted(body.partialSuccess?.errorMessage)}`
  return { cause, retry: false, status, rejected }
}
