import { randomUUID } from "node:crypto"
import { endOfString } from "./end-of-string"

// A double holds 15 digits. A longer integer travels from parse to stringify as a marked string,
// which no sender can forge because the mark never leaves this process.
const MARK = `exact-${randomUUID()}:`
const MARKED = new RegExp(`"${MARK}(-?\\d+)"`, "g")
// Spelled out, the search skips ahead. With a count, it stops at every character.
const SIXTEEN_DIGITS = new RegExp("\\d".repeat(16))
const LONG_INTEGER = /(?<=^|[\s:,[])-?\d{16,}(?![\d.eE])/g

/**
 * `JSON.parse`, for a value that is only passed on to `stringifyExactly` or `toText`. Give `parsed`
 * if the text was parsed already, to save doing so again when it has no long integer.
 */
export function parseExactly(json: string, parsed?: unknown): unknown {
  if (!SIXTEEN_DIGITS.test(json)) return parsed ?? JSON.parse(json)
  const parts: string[] = []
  let copiedTo = 0
  for (let at = 0; at < json.length; ) {
    const found = json.indexOf('"', at)
    const opening = found === -1 ? json.length : found
    const outside = json.slice(at, opening)
    const marked = outside.length < 16 ? outside : outside.replace(LONG_INTEGER, markUnsafe)
    if (marked.length > outside.length) {
      parts.push(json.slice(copiedTo, at), marked)
      copiedTo = opening
    }
    at = endOfString(json, opening) + 1
  }
  // The digits were all inside strings, as those of OTLP's times are.
  if (parts.length === 0) return parsed ?? JSON.parse(json)
  return JSON.parse(parts.join("") + json.slice(copiedTo))
}

function markUnsafe(digits: string): string {
  return Number.isSafeInteger(Number(digits)) ? digits : `"${MARK}${digits}"`
}

/** `JSON.stringify`, giving back every digit of the integers that `parseExactly` read. */
export function stringifyExactly(value: unknown): string {
  const json = JSON.stringify(value)
  return json.includes(MARK) ? json.replace(MARKED, "$1") : json
}

/** A string as it is, and any other value as JSON. */
export function toText(value: unknown): string {
  if (typeof value !== "string") return stringifyExactly(value)
  return value.startsWith(MARK) ? value.slice(MARK.length) : value
}

/** The strings, numbers and booleans of an object, as text. */
export function scalarPairs(object: object): [string, string][] {
  return Object.entries(object)
    .filter(([, value]) => typeof value !== "object")
    .map(([key, value]) => [key, toText(value)])
}
