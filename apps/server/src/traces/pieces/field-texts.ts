import { endOfString } from "../../base/lib/end-of-string"

/** The text of each field of a JSON object, whose values may hold references. */
export function fieldTexts(object = "{}"): Map<string, string> {
  const fields = new Map<string, string>()
  if (!object.trimStart().startsWith("{")) return fields
  let [depth, start, colon] = [0, object.indexOf("{"), -1]
  for (let at = start; at < object.length; at++) {
    const char = object[at]
    if (char === '"') at = endOfString(object, at)
    else if (char === "{" || char === "[") depth++
    else if (depth === 1 && char === ":") colon = at
    else if (depth === 1 && colon > start && (char === "," || char === "}")) {
      fields.set(JSON.parse(object.slice(start + 1, colon)), object.slice(colon + 1, at))
      start = at
    } else if (char === "}" || char === "]") depth--
  }
  return fields
}

/** The text of each field of a payload's `span_data`. */
export function spanFieldTexts(payload: string): Map<string, string> {
  return fieldTexts(fieldTexts(fieldTexts(payload).get("rawSpan")).get("span_data"))
}
