import type { TextWindow } from "@bitfab/api/contract"

function splitsPair(text: string, at: number): boolean {
  return (text.codePointAt(at - 1) ?? 0) > 0xffff
}

/** At most `maxChars` from the start, without splitting a surrogate pair. */
export function cutText(text: string, maxChars: number): string {
  return text.slice(0, splitsPair(text, maxChars) ? maxChars - 1 : maxChars)
}

/** Neither end of a window splits a pair, and following `nextOffset` always makes progress. */
export function textWindow(whole: string, from: number, maxChars: number): TextWindow {
  const offset = Math.min(splitsPair(whole, from) ? from - 1 : from, whole.length)
  const rest = whole.slice(offset)
  const text = cutText(rest, maxChars) || cutText(rest, maxChars * 2)
  const end = offset + text.length
  return { text, offset, totalChars: whole.length, nextOffset: end < whole.length ? end : null }
}

/** The start of a text, with an ellipsis if it was cut. */
export function excerpt(text: string, maxChars = 200): string {
  return text.length > maxChars ? `${cutText(text, maxChars)}…` : text
}
