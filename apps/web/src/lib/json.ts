import { parseExactly } from "./exact-json"

export type JsonObject = Record<string, unknown>

export { isRecord as isObject } from "@bitfab/api/internal"

/** The object or array that a string spells out; else the value itself. */
export function unwrapJson(value: unknown): unknown {
  if (typeof value !== "string" || !/^\s*[[{]/.test(value)) return value
  try {
    return parseExactly(value)
  } catch {
    return value
  }
}

/** A string as it is, and anything else as indented JSON. */
export function toText(value: unknown): string {
  return typeof value === "string" ? value : (JSON.stringify(value, null, 2) ?? "")
}

const JSON_TOKEN = /"((?:[^"\\]|\\.)*)"?|[{}[\]]|([:,])\s*/g

const JSON_ESCAPE = /\\(?:u[\da-f]{4}|["\\/bfnrt])/g

/** Each escape is read on its own, because the string may have been cut. */
function unescaped(text: string): string {
  return text.replace(JSON_ESCAPE, (sequence) => JSON.parse(`"${sequence}"`).replace(/\s/, " "))
}

/** A one-line preview without JSON's punctuation, which would take most of the line. It may be cut. */
export function plainPreview(preview: string | null | undefined): string | null {
  if (!preview || !/^\[*\{"|^\[+"/.test(preview)) return preview ?? null
  return preview.replace(JSON_TOKEN, (_token, text?: string, separator?: string) =>
    separator ? `${separator} ` : unescaped(text ?? ""),
  )
}
