// Bodies are recorded as values where they can be, so that masking and matching see their keys.
import { stub } from "../codec/markers"

/** As base64, this still fits in one span. */
export const MAX_BODY_BYTES = 5_000_000
export const TOO_LARGE = stub("too_large_body")

const LOOKS_LIKE_JSON = /^\s*[[{]/

/** A body that was cut short may stop inside a character, and is still text. */
function textOrBytes(bytes: Uint8Array, isWhole = true): string | Uint8Array {
  try {
    const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true })
    return decoder.decode(bytes, { stream: !isWhole })
  } catch {
    return bytes
  }
}

/** Two ids that differ past the 16th digit would be rounded to the same number. */
function refuseRounding(_key: string, value: unknown): unknown {
  if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER) throw new RangeError()
  return value
}

function parsedJson(text: string): object | undefined {
  try {
    return LOOKS_LIKE_JSON.test(text) ? JSON.parse(text, refuseRounding) : undefined
  } catch {
    return undefined
  }
}

export function requestTextValue(text: string, contentType: string): unknown {
  const isForm = /^application\/x-www-form-urlencoded/i.test(contentType)
  return parsedJson(text) ?? (isForm ? new URLSearchParams(text) : text)
}

/** A multipart body has a random boundary, so only its fields can be compared. */
async function formFields(bytes: Uint8Array<ArrayBuffer>, contentType: string): Promise<object> {
  const form = await new Response(bytes, { headers: { "content-type": contentType } }).formData()
  const describe = async (part: string | File): Promise<unknown> => {
    if (typeof part === "string") return part
    const content = textOrBytes(new Uint8Array(await part.arrayBuffer()))
    return { filename: part.name, type: part.type, content }
  }
  const fields = [...new Set(form.keys())].map(async (name) => {
    const parts = await Promise.all(form.getAll(name).map(describe))
    return [name, parts.length === 1 ? parts[0] : parts]
  })
  return Object.fromEntries(await Promise.all(fields))
}

export function requestBytesValue(bytes: Uint8Array<ArrayBuffer>, contentType: string): unknown {
  if (/^multipart\/form-data/i.test(contentType)) {
    return formFields(bytes, contentType).catch(() => textOrBytes(bytes))
  }
  const text = textOrBytes(bytes)
  return typeof text === "string" ? requestTextValue(text, contentType) : text
}

/** A replay must hand back the same bytes, so JSON is parsed only if it would be written the same. */
export function responseValue(bytes: Uint8Array, isWhole: boolean): unknown {
  const text = textOrBytes(bytes, isWhole)
  if (typeof text !== "string" || !LOOKS_LIKE_JSON.test(text)) return text
  try {
    const json: unknown = JSON.parse(text)
    return JSON.stringify(json) === text ? json : text
  } catch {
    return text
  }
}
