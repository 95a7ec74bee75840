/** A UUID or a timestamp, as it stands in a text. */
export interface Token {
  /** The same for one value in any spelling. */
  key: string
  uuid?: string
  /** The moment that it names. A version 7 UUID has one too. */
  moment?: { ms: number; precisionMs: number }
}

const COLON = "(?::|%3A)"
const SPELLINGS = [
  /[0-9a-f]{8}-[0-9a-f]{4}-[47][0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}/.source,
  // ISO 8601, also in a URL.
  `\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d${COLON}\\d\\d(?:${COLON}\\d\\d(?:\\.\\d{1,9})?)?(?:Z|[+-]\\d\\d:?\\d\\d)?`,
  // What `toString`, `toUTCString` and, in American English, `toLocaleString` give.
  /[a-z]{3},? (?:[a-z]{3} \d\d|\d\d [a-z]{3}) \d{4} \d\d:\d\d:\d\d GMT(?:[+-]\d{4})?/.source,
  /\d\d?\/\d\d?\/\d{4}, \d\d?:\d\d:\d\d\s[AP]M/.source,
  // Seconds or milliseconds since the epoch.
  /(?<![\d.])(?:\d{13}|\d{10}(?:\.\d{1,3})?)(?!\d)/.source,
]
const TOKEN = new RegExp(`(${SPELLINGS.join("|")})`, "gi")
const UUID_LENGTH = 36

function momentOf(text: string): NonNullable<Token["moment"]> {
  if (/^\d{13}$/.test(text)) return { ms: Number(text), precisionMs: 1 }
  const precisionMs = text.includes(".") ? 1 : 1000
  if (/^[\d.]+$/.test(text)) return { ms: Math.round(Number(text) * 1000), precisionMs }
  const spelled = text.replace(/%3A/gi, ":").replace(/\s/g, " ")
  const hasSeconds = /\d:\d\d:\d\d/.test(spelled)
  return { ms: Date.parse(spelled), precisionMs: hasSeconds ? precisionMs : 60_000 }
}

export function toToken(text: string): Token {
  if (text.length !== UUID_LENGTH || text[8] !== "-") {
    const moment = momentOf(text)
    return { key: String(moment.ms), moment }
  }
  const uuid = text.toLowerCase()
  if (uuid[14] !== "7") return { key: uuid, uuid }
  const ms = Number.parseInt(uuid.slice(0, 8) + uuid.slice(9, 13), 16)
  return { key: uuid, uuid, moment: { ms, precisionMs: 1 } }
}

/** The tokens are at the odd positions, and the text around them at the even ones. */
export function splitAtTokens(text: string): string[] {
  return text.split(TOKEN)
}

export function tokensIn(text: string): string[] {
  return text.match(TOKEN) ?? []
}

export function withoutTokens(text: string): string {
  return text.replace(TOKEN, "\0")
}
