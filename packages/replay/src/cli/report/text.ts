export const PASTE_HEADING = "To let these replays finish, paste:"

/** Characters that move the cursor, reorder text, or are not allowed in XML. */
const CONTROLS = /[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu

function asEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`
}

export function hasControls(text: string): boolean {
  return text.search(CONTROLS) >= 0
}

export function showControls(text: string, spell = asEscape): string {
  return text.replace(CONTROLS, spell)
}

/** Someone's text, made safe to print and fitted on one line. */
export function oneLine(text: string, maxCharacters = 300): string {
  const line = text.replace(/\s+/g, " ").trim()
  if (line.length <= maxCharacters) return showControls(line)
  return `${showControls(line.slice(0, maxCharacters).toWellFormed())}…`
}

export function manyLines(text: string): string {
  return text
    .split(/\r?\n/)
    .map((line) => showControls(line))
    .join("\n")
}

/** `JSON.stringify` leaves these as they are, and a terminal acts on some of them. */
export function escapeJsonControls(json: string): string {
  return json.replace(/[\u007f-\u009f]/g, asEscape)
}

export { counted as count } from "@bitfab/api/internal"
