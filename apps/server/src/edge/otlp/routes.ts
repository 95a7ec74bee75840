import type { Context, MiddlewareHandler } from "hono"
import { HttpError } from "../../base/http/errors"
import type { App } from "../../base/http/handlers"
import type { BodyLimits } from "../../base/http/read-body"
import { ImportWriter } from "../import/import-writer"
import { Reading } from "../import/reading"
import { type Encoding, jsonEncoding } from "./encoding"
import { readTraceRequest } from "./read-request"

export const OTLP_PATH = "/v1/traces"

const PROTOBUF = "application/x-protobuf"
const JSON_TYPE = "application/json"
/** What the OTLP specification recommends. */
const MAX_BYTES = 20 * 1024 * 1024
const LIMITS: BodyLimits = { wireBytes: MAX_BYTES, plainBytes: MAX_BYTES }
const MAX_CAUSES_SHOWN = 5

function mediaType({ req }: Context): string {
  return req.header("content-type")?.split(";")[0]?.trim().toLowerCase() ?? ""
}

async function encodingOf(context: Context): Promise<Encoding> {
  if (mediaType(context) !== PROTOBUF) return jsonEncoding
  return (await import("./protobuf")).protobufEncoding
}

async function reply(
  context: Context,
  name: "Response" | "Status",
  message: object,
  status = 200,
): Promise<Response> {
  const body = (await encodingOf(context)).write(name, message)
  const headers = { "content-type": mediaType(context) === PROTOBUF ? PROTOBUF : JSON_TYPE }
  return new Response(body, { status, headers })
}

/** Turns a refusal, that of a key included, into a `Status` message in the request's encoding. */
export const otlpFailures: MiddlewareHandler = async (context, next) => {
  await next()
  if (!context.error) return
  const { error: message } = (await context.res.json()) as { error: string }
  // Exporters drop a batch on a 500, and send it again on a 503.
  const status = context.error instanceof HttpError ? context.error.status : 503
  // Hono carries the other headers over, Retry-After among them.
  context.res = await reply(context, "Status", { message }, status)
}

function partialSuccess(problems: string[]): object | undefined {
  if (problems.length === 0) return undefined
  const errorMessage = problems.slice(0, MAX_CAUSES_SHOWN).join(" ")
  return { rejectedSpans: String(problems.length), errorMessage }
}

export function mountOtlp(app: App): void {
  app.post(OTLP_PATH, async (context) => {
    if (![PROTOBUF, JSON_TYPE].includes(mediaType(context))) {
      throw new HttpError(415, `Content-Type must be ${PROTOBUF} or ${JSON_TYPE}.`)
    }
    const { read, decodeSpan } = await encodingOf(context)
    const writer = new ImportWriter(context.var.caller, { live: true })
    const reading = new Reading(writer)
    await readTraceRequest(await read(context.req.raw, LIMITS), reading, { decode: decodeSpan })
    await writer.finish()
    return reply(context, "Response", { partialSuccess: partialSuccess(reading.problems) })
  })
  app.all(OTLP_PATH, () => {
    throw new HttpError(405, "Send traces with POST.", { allow: "POST" })
  })
}
