import { errorMessage } from "@bitfab/core"
import { endOfString } from "../lib/end-of-string"
import { badRequest, overLimit } from "./errors"

export const MAX_JSON_DEPTH = 512

/** A limit on bytes does not bound memory: the three bytes of `{},` take over 60 once parsed. */
export interface JsonLimits {
  /** Objects and arrays. */
  containers: number
  /** Keys and values of every kind. */
  values: number
}

/** For a span, or a document that holds spans. */
export const TRACE_JSON_LIMITS: JsonLimits = { containers: 1_000_000, values: 4_000_000 }

export function measureJson(text: string): JsonLimits & { depth: number } {
  let level = 0
  let depth = 0
  let containers = 0
  let values = 1
  for (let at = 0; at < text.length; at++) {
    const char = text.charCodeAt(at)
    if (char === 34) at = endOfString(text, at)
    else if (char === 93 || char === 125) level--
    else if (char === 44 || char === 58) values++
    else if (char === 91 || char === 123) {
      containers++
      depth = Math.max(depth, ++level)
    }
  }
  return { depth, containers, values }
}

/** Checked on the text, since parsing it is what would do the harm. */
function requireWithinLimits(text: string, what: string, limits: JsonLimits): void {
  const { depth, containers, values } = measureJson(text)
  if (depth > MAX_JSON_DEPTH) {
    throw badRequest(`${what} is nested more than ${MAX_JSON_DEPTH} levels deep.`)
  }
  if (containers > limits.containers) throw overLimit(what, "objects and arrays", limits.containers)
  if (values > limits.values) throw overLimit(what, "keys and values", limits.values)
}

/** Parses JSON from a caller. `what` starts the sentence that explains a refusal. */
export function parseJson(text: string, what: string, limits = TRACE_JSON_LIMITS): unknown {
  requireWithinLimits(text, what, limits)
  try {
    return JSON.parse(text)
  } catch (error) {
    throw badRequest(`${what} is not valid JSON: ${errorMessage(error)}`)
  }
}
