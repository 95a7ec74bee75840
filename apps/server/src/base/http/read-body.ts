import { isUtf8 } from "node:buffer"
import { promisify } from "node:util"
import { gunzip } from "node:zlib"
import { isRecord } from "@bitfab/core/integration"
import { admissionOf } from "./back-pressure"
import { badRequest, HttpError } from "./errors"
import { type JsonLimits, parseJson } from "./parse-json"

export interface BodyLimits {
  wireBytes: number
  /** After gunzip. */
  plainBytes: number
}

const REST_LIMITS: BodyLimits = { wireBytes: 16_000_000, plainBytes: 16_000_000 }
/** Several times what the largest request within the contract's own limits needs. */
const REST_JSON_LIMITS: JsonLimits = { containers: 200_000, values: 500_000 }
const LEAST_GUNZIPPED_BYTES = 900_000
const utf8 = new TextDecoder()

function tooLarge(limit: number, stage = ""): HttpError {
  const bytes = limit.toLocaleString("en-US")
  return new HttpError(413, `The request body is too large: the limit is ${bytes} bytes${stage}.`)
}

async function readWire(request: Request, limit: number): Promise<Buffer> {
  if (request.headers.has("content-length")) return Buffer.from(await request.arrayBuffer())
  const parts: Uint8Array[] = []
  let size = 0
  // Cancelling the stream would close the socket before the refusal is written.
  for await (const part of request.body?.values({ preventCancel: true }) ?? []) {
    size += part.length
    if (size > limit) break
    parts.push(part)
  }
  if (size <= limit) return Buffer.concat(parts)
  // Left unread, the rest would block the next request on this connection.
  request.body?.pipeTo(new WritableStream()).catch(() => {})
  throw tooLarge(limit)
}

/** Gzip ends with the length of its content. That may be false, so none counts as small. */
function gunzippedBytes(wire: Buffer): number {
  const stated = wire.length < 4 ? 0 : wire.readUInt32LE(wire.length - 4)
  return Math.max(stated, wire.length, LEAST_GUNZIPPED_BYTES)
}

/** Undefined when the content is longer than `maxOutputLength`. */
async function gunzipUpTo(wire: Buffer, maxOutputLength: number): Promise<Buffer | undefined> {
  try {
    return await promisify(gunzip)(wire, { maxOutputLength, chunkSize: 1 << 18 })
  } catch (error) {
    if (error instanceof RangeError) return undefined
    throw badRequest("The request body is marked as gzip, but is not valid gzip.")
  }
}

export async function readBody(request: Request, limits = REST_LIMITS): Promise<Buffer> {
  const encoding = request.headers.get("content-encoding")?.toLowerCase() || "identity"
  if (encoding !== "identity" && encoding !== "gzip") {
    throw new HttpError(415, `Content-Encoding "${encoding}" is not supported. Use gzip, or none.`)
  }
  const wireBytes = Number(request.headers.get("content-length") ?? limits.wireBytes)
  if (wireBytes > limits.wireBytes) throw tooLarge(limits.wireBytes)
  const admission = admissionOf(request)
  const read = (): Promise<Buffer> =>
    readWire(request, limits.wireBytes).catch((error: unknown) => {
      throw error instanceof HttpError ? error : badRequest("The request body was cut short.")
    })
  const wire = await (admission?.receive(wireBytes, read) ?? read())
  if (encoding === "identity") {
    await admission?.work(wire.length)
    return wire
  }
  // No more is unzipped than there is room for. A body that understated its length waits again.
  for (const room of new Set([
    Math.min(gunzippedBytes(wire), limits.plainBytes),
    limits.plainBytes,
  ])) {
    await admission?.work(room)
    const plain = await gunzipUpTo(wire, room)
    if (plain) return plain
  }
  throw tooLarge(limits.plainBytes, " after gunzip")
}

/** The body's bytes, checked to be text. */
export async function readUtf8(request: Request, limits: BodyLimits): Promise<Buffer> {
  const bytes = await readBody(request, limits)
  if (!isUtf8(bytes)) throw badRequest("The request body is not valid UTF-8.")
  return bytes
}

export async function readText(request: Request, limits = REST_LIMITS): Promise<string> {
  return utf8.decode(await readUtf8(request, limits))
}

/** An empty body reads as an empty object. */
export async function readJsonObject(
  request: Request,
  limits = REST_LIMITS,
): Promise<Record<string, unknown>> {
  const body = parseJson(
    (await readText(request, limits)) || "{}",
    "The request body",
    REST_JSON_LIMITS,
  )
  if (!isRecord(body)) {
    throw badRequest("The request body must be a JSON object.")
  }
  return body
}
