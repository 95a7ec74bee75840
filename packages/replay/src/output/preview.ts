const MAX_PREVIEW_CHARACTERS = 8000

export function shorten(text: string): string {
  if (text.length <= MAX_PREVIEW_CHARACTERS) return text
  // A slice alone would keep the whole text in memory.
  return structuredClone(`${text.slice(0, MAX_PREVIEW_CHARACTERS).toWellFormed()}…`)
}

/** A copy of a JSON value, or the start of its text when it is large. The span holds all of it. */
export function preview(json: unknown): unknown {
  const text = JSON.stringify(json) ?? ""
  return text.length <= MAX_PREVIEW_CHARACTERS ? structuredClone(json) : shorten(text)
}
