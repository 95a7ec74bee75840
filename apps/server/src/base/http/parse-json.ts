import { errorMessage } from "@bitfab/core"
import { endOfString } from "../lib/end-of-string"
import { badRequest } from "./errors"

export const MAX_JSON_DEPTH = 512

/** Checked on the text, since parsing millions of open brackets is what would do the harm. */
function nestsTooDeeply(text: string): boolean {
  let depth = 0
  for (let at = 0; at < text.length; at++) {
    const char = text.charCodeAt(at)
    if (char === 34) at = endOfString(text, at)
    else if (char === 93 || char === 125) depth--
    else if ((char === 91 || char === 123) && ++depth > MAX_JSON_DEPTH) return true
  }
  return false
}

/** Parses JSON from a caller. `what` starts the sentence that explains a refusal. */
export function parseJson(text: string, what: string): unknown {
  if (nestsTooDeeply(text)) {
    throw badRequest(`${what} is nested more than ${MAX_JSON_DEPTH} levels deep.`)
  }
  try {
    return JSON.parse(text)
  } catch (error) {
    throw badRequest(`${what} is not valid JSON: ${errorMessage(error)}`)
  }
}
