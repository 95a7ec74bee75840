import { isRecord } from "@bitfab/core/integration"
import { v5 } from "uuid"
import { type JsonText, storableParameter } from "../../base/db/columns"
import { badRequest } from "../../base/http/errors"
import { parseJson } from "../../base/http/parse-json"
import { toText } from "../../base/lib/exact-json"
import { asText, type JsonObject } from "../../base/lib/json-values"
import { cutText } from "../../base/lib/text-window"

const UUID_CHARS = 36
// Spelled out digit by digit, it is several times as fast as with counts.
const LOWER_CASE_UUID = new RegExp(
  "^xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx$".replaceAll("x", "[0-9a-f]"),
)
const ID_NAMESPACE = "b17fab00-5d1c-4c5e-9a3e-7d2f6c1e8a40"
const LONE_SURROGATE = /\p{Surrogate}/gu
const MAX_RAW_ID_CHARS = 256
const MAX_KEY_CHARS = 500
export const MAX_NAME_CHARS = 1000

export function requireObject(value: unknown, name: string): JsonObject {
  if (!isRecord(value)) throw badRequest(`${name} must be a JSON object.`)
  return value
}

/** The same JSON, in a form that both databases store unchanged. */
export function storableJson(received: string): JsonText {
  return received.isWellFormed()
    ? received
    : received.replace(LONE_SURROGATE, (half) => `\\u${half.charCodeAt(0).toString(16)}`)
}

export function readPayload(received: string): { text: JsonText; payload: JsonObject } {
  const text = storableJson(received)
  return { text, payload: requireObject(parseJson(text, "The payload"), "The payload") }
}

export function asUuid(value: unknown): string | null {
  if (typeof value !== "string" || value.length !== UUID_CHARS) return null
  if (LOWER_CASE_UUID.test(value)) return value
  const lowered = value.toLowerCase()
  return LOWER_CASE_UUID.test(lowered) ? lowered : null
}

/** The same text always gives the same id, so that a record sent twice is stored once. */
export function deriveId(text: string): string {
  return v5(Buffer.from(text), ID_NAMESPACE)
}

/** A record's public id. The earliest clients send none, so theirs comes from their own. */
export function publicId(value: unknown, name: string, ownId: string, scope = ""): string {
  if (value === undefined || value === null) return asUuid(ownId) ?? deriveId(scope + ownId)
  const id = asUuid(value)
  if (!id) throw badRequest(`${name} must be a UUID.`)
  return id
}

function optionalText(value: unknown, name: string, maxChars: number): string | null {
  if (value === undefined || value === null || value === "") return null
  if (typeof value !== "string" || value.length > maxChars) {
    throw badRequest(`${name} must be a string of at most ${maxChars} characters.`)
  }
  // As the database will hold it, so that it still compares equal when read back.
  return storableParameter(value) as string
}

export function optionalRawId(value: unknown, name: string): string | null {
  return asUuid(value) ?? optionalText(value, name, MAX_RAW_ID_CHARS)
}

export function requireRawId(value: unknown, name: string): string {
  if (!optionalText(value, name, MAX_RAW_ID_CHARS)) throw badRequest(`${name} is missing.`)
  return value as string
}

export function functionKey(value: unknown, name = "traceFunctionKey"): string | null {
  return optionalText(value, name, MAX_KEY_CHARS)
}

export function experimentIdOf(payload: JsonObject): string | null {
  return asUuid(payload.experimentId) ?? asUuid(payload.testRunId)
}

/** A name or the like, cut to what its column holds. */
export function shortText(value: unknown, maxChars = MAX_KEY_CHARS): string | null {
  const text = asText(typeof value === "string" || typeof value === "number" ? toText(value) : null)
  return text && (storableParameter(cutText(text, maxChars)) as string)
}
