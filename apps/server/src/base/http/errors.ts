import type { BitfabError } from "@bitfab/core"
import type { ContentfulStatusCode } from "hono/utils/http-status"
import { isConflict, isDiskFull, isOverLimit, isUnavailable } from "../db/failures"
import { logFailure } from "../log"

/** A refusal whose message is meant for the caller. */
export class HttpError extends Error {
  /** Set when the request is invalid, so that a form can name its own fields. */
  fields: BitfabError["fields"]

  constructor(
    readonly status: ContentfulStatusCode,
    message: string,
    readonly headers?: Record<string, string>,
  ) {
    super(message)
  }
}

export function badRequest(message: string): HttpError {
  return new HttpError(400, message)
}

/** Also the answer for another organization's id, so that its existence is not revealed. */
export function notFound(kind: string, id: string): HttpError {
  return new HttpError(404, `${kind} ${id} was not found in this organization.`)
}

/** `what` starts the sentence, and `things` is what it has too many of. */
export function overLimit(what: string, things: string, limit: number): HttpError {
  const most = limit.toLocaleString("en-US")
  return new HttpError(413, `${what} holds too many ${things}: the limit is ${most}.`)
}

export function tooBusy(): HttpError {
  const message = "The server has more work than it can hold. Try again in a moment."
  return new HttpError(429, message, { "retry-after": "1" })
}

/** What the caller is told about any error. One that was not foreseen is logged, and not shown. */
export function toHttpError(error: unknown, route: string): HttpError {
  if (error instanceof HttpError) return error
  if (isOverLimit(error)) return badRequest("A name or key is too long to store. Shorten it.")
  logFailure("request failed", error, { route })
  if (isDiskFull(error)) {
    const message =
      "The disk that holds the server's database is full. Delete traces with `bitfab delete`, or free space on that disk."
    return new HttpError(503, message, { "retry-after": "10" })
  }
  if (isUnavailable(error) || isConflict(error)) {
    const message = "The server's database is unavailable. Try again in a moment."
    return new HttpError(503, message, { "retry-after": "2" })
  }
  return new HttpError(500, "The server failed unexpectedly. Its log has the cause.")
}
