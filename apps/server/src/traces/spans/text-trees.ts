// A value's text, as `toText` writes it, kept as a tree. Spans that were read together share their
// values, so what they repeat is written, hashed and compared once.

import { createHash } from "node:crypto"
import type { TextWindow } from "@bitfab/api/contract"
import { stringifyExactly, toText } from "../../base/lib/exact-json"
import { textWindow } from "../../base/lib/text-window"

interface Branch {
  length: number
  parts: Text[]
  digest?: string
}

/** Its shape depends only on the value, and not on how that was cut into pieces. */
export type Text = string | Branch

/** Shorter text is cheaper to repeat than to share. */
const MIN_BRANCH_CHARS = 256
/** About what a part takes in memory, besides its text. */
const CHARS_PER_PART = 16

export class TextTrees {
  /** About how much memory the texts keep alive. */
  heldChars = 0
  readonly #known = new Map<unknown, Text>()

  of(value: unknown): Text {
    if (typeof value !== "string") return this.#json(value)
    this.heldChars += value.length
    return toText(value)
  }

  #json(value: unknown): Text {
    const isShort = typeof value === "string" && value.length < MIN_BRANCH_CHARS
    if (isShort || value === null || (typeof value !== "object" && typeof value !== "string")) {
      return stringifyExactly(value)
    }
    const known = this.#known.get(value)
    if (known) return known
    const parts = typeof value === "string" ? this.#quoted(value) : this.#entries(value)
    const length = parts.reduce((sum, part) => sum + part.length, 0)
    const text = length < MIN_BRANCH_CHARS ? parts.join("") : { length, parts }
    this.heldChars += parts.length * CHARS_PER_PART
    this.#known.set(value, text)
    return text
  }

  #quoted(value: string): Text[] {
    const json = stringifyExactly(value)
    this.heldChars += json.length
    // With nothing to escape, as in an image, no copy need be kept.
    return json.length === value.length + 2 ? ['"', value, '"'] : [json]
  }

  #entries(value: object): Text[] {
    const parts: Text[] = []
    const isList = Array.isArray(value)
    for (const [key, each] of isList ? value.entries() : Object.entries(value)) {
      parts.push(parts.length > 0 ? "," : isList ? "[" : "{")
      if (!isList) parts.push(`${JSON.stringify(key)}:`)
      // A field that is not set is left out, as JSON leaves it out.
      if (each === undefined) parts.length -= 2
      else parts.push(this.#json(each))
    }
    if (parts.length === 0) return [isList ? "[]" : "{}"]
    parts.push(isList ? "]" : "}")
    return parts
  }
}

/** The same for the texts of equal values. */
export function digestOf(text: Text): string {
  if (typeof text === "string") return createHash("sha256").update(text, "utf16le").digest("base64")
  // JSON holds no control character, so a digest cannot be mistaken for a part.
  text.digest ??= createHash("sha256")
    .update(
      text.parts.map((part) => (typeof part === "string" ? part : `\0${digestOf(part)}`)).join(""),
    )
    .digest("base64")
  return text.digest
}

/** Puts back what was taken from the top of `stack`, less its first `skipped` characters. */
function putBack(stack: Text[], text: Text, skipped = 0): void {
  if (typeof text !== "string") {
    for (let at = text.parts.length - 1; at >= 0; at--) stack.push(text.parts[at] as Text)
  } else if (text.length > skipped) stack.push(text.slice(skipped))
}

/** Where two texts first differ. Undefined if they are the same. */
export function firstDifference(before: Text, after: Text): number | undefined {
  const [left, right] = [[before], [after]]
  let at = 0
  while (left.length > 0 && right.length > 0) {
    const [a, b] = [left.pop() as Text, right.pop() as Text]
    let shared = 0
    if (a === b) {
      at += a.length
      continue
    }
    if (typeof a === "string" && typeof b === "string") {
      const most = Math.min(a.length, b.length)
      while (shared < most && a.charCodeAt(shared) === b.charCodeAt(shared)) shared++
      at += shared
      if (shared < most) return at
    }
    putBack(left, a, shared)
    putBack(right, b, shared)
  }
  return before.length === after.length ? undefined : at
}

function slice(text: Text, from: number, to: number): string {
  if (typeof text === "string") return text.slice(Math.max(from, 0), to)
  let [found, at] = ["", 0]
  for (const part of text.parts) {
    if (at >= to) break
    if (at + part.length > from) found += slice(part, from - at, to - at)
    at += part.length
  }
  return found
}

/** What `textWindow` gives for the whole text. */
export function windowOf(text: Text, from: number, maxChars: number): TextWindow {
  // Either end may move by one character, so as not to split a surrogate pair.
  const start = Math.max(from - 1, 0)
  const near = textWindow(slice(text, start, from + maxChars + 1), from - start, maxChars)
  const offset = start + near.offset
  const end = offset + near.text.length
  return {
    // Copied, since a slice of a string keeps all of that string alive.
    text: structuredClone(near.text),
    offset,
    totalChars: text.length,
    nextOffset: end < text.length ? end : null,
  }
}
