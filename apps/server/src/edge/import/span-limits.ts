import { overLimit } from "../../base/http/errors"
import { TRACE_JSON_LIMITS } from "../../base/http/parse-json"

/** In one OTLP request, or one Langfuse trace. */
export const MAX_SPANS = 100_000
/** Just over the 20 MiB of an OTLP request. */
const MAX_SPAN_CHARS = 21_000_000

function occurrences(text: string, char: string): number {
  let count = 0
  for (let at = text.indexOf(char); at !== -1; at = text.indexOf(char, at + 1)) count++
  return count
}

/**
 * Refuses another tool's span that is too large to convert. Any of its strings may be parsed as
 * JSON, so their brackets are counted together, before the first one is.
 */
export function requireConvertible(span: object): void {
  let chars = 0
  let brackets = 0
  const measure = (value: unknown): void => {
    if (typeof value === "string") {
      chars += value.length
      brackets += occurrences(value, "{") + occurrences(value, "[")
    } else if (typeof value === "object" && value !== null) {
      for (const inner of Array.isArray(value) ? value : Object.values(value)) measure(inner)
    }
  }
  measure(span)
  if (chars > MAX_SPAN_CHARS) throw overLimit("It", "characters", MAX_SPAN_CHARS)
  const { containers } = TRACE_JSON_LIMITS
  if (brackets > containers) throw overLimit("Its text", "objects and arrays", containers)
}
