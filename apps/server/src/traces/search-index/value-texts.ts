import { unescape as decodePercents } from "node:querystring"
import { parseExactly, toText } from "../../base/lib/exact-json"

const MAY_BE_JSON = /^\s*[[{"]/
const DATA_URL_PREFIX = /^data:[^,]{0,200};base64,/
const NOT_BASE64 = /[^A-Za-z0-9+/=]/
/** A shorter run of base64 could be a token or a key that someone looks for. */
const MIN_BYTES_CHARS = 10_000
const ESCAPE = /\\{1,8}(?:u([\da-fA-F]{4})|[bfnrt]|(["/]))|(?:%[\da-fA-F]{2}){1,1000}/g
const URL_OR_PATH = /(?::\/|(?<![^\s"'(]))\/\S*/g
const URL_DELIMITER = /[?&][\w.%[\]-]*=|[/?#]/g

function isEncodedBytes(text: string): boolean {
  return text.length >= MIN_BYTES_CHARS && !NOT_BASE64.test(text.replace(DATA_URL_PREFIX, ""))
}

function parseIfJson(text: string): unknown {
  try {
    return MAY_BE_JSON.test(text) ? parseExactly(text) : undefined
  } catch {
    return undefined
  }
}

function unescaped(text: string): string {
  return text.replace(ESCAPE, (found, code?: string, character?: string) => {
    if (found.startsWith("%")) return decodePercents(found)
    return code ? String.fromCharCode(Number.parseInt(code, 16)) : (character ?? " ")
  })
}

/** In a URL these symbols separate its parts, though elsewhere they may be part of an address. */
function urlPartsWithAddresses(text: string): string[] {
  if (!/@|%40/.test(text)) return []
  const parts = text.match(URL_OR_PATH)?.flatMap((url) => url.split(URL_DELIMITER)) ?? []
  return parts.map(unescaped).filter(Boolean)
}

/** What to leave out, since an agent repeats its history in every model call. */
export class Seen {
  readonly texts = new Set<string>()
  /** Of values that are shared between spans. */
  readonly objects = new WeakSet<object>()
  chars = 0
}

/**
 * The keys, strings and numbers in a value, as a reader would see them. JSON inside a string is
 * opened. Other text with escapes, such as a URL or JSON that was cut short, is given both ways.
 */
export function textsOf(value: unknown, seen: Seen, isShared: boolean): string[] {
  const texts: string[] = []
  // A loop, because JSON inside a string may be nested to any depth.
  const waiting = [value]
  while (waiting.length > 0) {
    const next = waiting.pop()
    if (next === null || next === undefined) continue
    if (typeof next === "object") {
      if (isShared && seen.objects.has(next)) continue
      if (isShared) seen.objects.add(next)
      const children = Array.isArray(next) ? next : Object.entries(next).flat()
      for (let at = children.length - 1; at >= 0; at--) waiting.push(children[at])
      continue
    }
    const text = toText(next)
    if (seen.texts.has(text) || isEncodedBytes(text)) continue
    seen.texts.add(text)
    seen.chars += text.length
    const parsed = parseIfJson(text)
    if (parsed !== undefined) {
      waiting.push(parsed)
      continue
    }
    texts.push(text)
    if (text.includes("\\") || text.includes("%")) texts.push(unescaped(text))
    for (const part of urlPartsWithAddresses(text)) texts.push(part)
  }
  return texts
}
