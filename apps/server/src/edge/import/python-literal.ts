// Python frameworks often record a tool's arguments as `str(arguments)`, which is not JSON.

import { parseEmbedded } from "./foreign"

const JSON_OF: Record<string, string> = {
  True: "true",
  False: "false",
  None: "null",
  "(": "[",
  ")": "]",
  ",)": "]",
}
const ESCAPED: Record<string, string> = { n: "\n", r: "\r", t: "\t" }
/** Every escape that `repr` writes. */
const ESCAPE = /\\(?:x([\da-f]{2})|u([\da-f]{4})|U(00(?:0[\da-f]|10)[\da-f]{4})|([nrt\\'"]))/g
const NUMBER = /-?\d+(?:\.\d+)?(?:e[+-]?\d+)?/.source
/** A number that is a key, any other number, or a mark, a constant or a string's opening quote. */
const TOKEN = new RegExp(
  `\\s*(?:(${NUMBER})(?=:)|${NUMBER}|(,\\)|[{}[\\](),:'"]|True|False|None))`,
  "y",
)

function closingQuote(text: string, opening: number): number {
  for (let at = opening + 1; at < text.length; at += text[at] === "\\" ? 2 : 1) {
    if (text[at] === text[opening]) return at
  }
  return text.length
}

function decodeString(body: string): string {
  return body.replace(ESCAPE, (_escape, x, u, long, char: string | undefined) =>
    char ? (ESCAPED[char] ?? char) : String.fromCodePoint(Number.parseInt(x ?? u ?? long, 16)),
  )
}

/** Undefined at the first thing that is no token of a literal. The JSON parser checks their order. */
function toJson(text: string): string | undefined {
  let json = ""
  for (let at = 0; at < text.length; ) {
    TOKEN.lastIndex = at
    const match = TOKEN.exec(text)
    if (!match) return undefined
    const [token, numericKey, mark = ""] = match
    at += token.length
    if (mark === "'" || mark === '"') {
      const closing = closingQuote(text, at - 1)
      json += JSON.stringify(decodeString(text.slice(at, closing)))
      at = closing + 1
    } else {
      json += numericKey ? `"${numericKey}"` : (JSON_OF[mark] ?? token)
    }
  }
  return json
}

/**
 * Reads text that is a Python dict of strings, numbers, constants, lists, tuples and dicts. Anything
 * else is given back as it is, such as a dict that holds a date or another object.
 */
export function parsePythonDict(value: unknown): unknown {
  if (typeof value !== "string" || !value.startsWith("{")) return value
  // JSON that is still text here was quoted on purpose.
  if (parseEmbedded(value) !== value) return value
  const parsed = parseEmbedded(toJson(value.trimEnd()))
  return typeof parsed === "object" ? parsed : value
}
