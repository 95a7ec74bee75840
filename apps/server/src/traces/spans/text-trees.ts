// A value's text, as `toText` writes it, kept as a tree. Spans that were read together share their
// values, so what they repeat is written, hashed and compared once.

import type { TextWindow } from "@bitfab/api/contract"
import { stringifyExactly, toText } from "../../base/lib/exact-json"
import { textWindow } from "../../base/lib/text-window"
import { CutString } from "../pieces/piece-set"

/** A polynomial hash in two bases, with the powers that shift another hash past its text. */
type Hash = [first: number, second: number, firstShift: number, secondShift: number]

interface Branch {
  length: number
  parts: Text[]
  hash?: Hash
}

export type Text = string | Branch

/** Shorter text is cheaper to repeat than to share. */
const MIN_BRANCH_CHARS = 256
/** About what a part takes in memory, besides its text. */
const CHARS_PER_PART = 16
const FIRST_BASE = 0x01000193
const SECOND_BASE = 0x5bd1e995

function branchOf(parts: Text[]): Branch {
  return { length: parts.reduce((sum, part) => sum + part.length, 0), parts }
}

export class TextTrees {
  /** About how much memory the texts keep alive. */
  heldChars = 0
  readonly #jsons = new Map<unknown, Text>()
  readonly #escaped = new Map<unknown, Text>()
  readonly #unescaped = new Map<unknown, Text>()

  of(value: unknown): Text {
    if (typeof value === "string") return toText(value)
    return value instanceof CutString ? this.#inside(value, false) : this.#json(value)
  }

  #once(known: Map<unknown, Text>, value: unknown, write: () => Text[]): Text {
    const held = known.get(value)
    if (held !== undefined) return held
    const branch = branchOf(write())
    const text = branch.length < MIN_BRANCH_CHARS ? branch.parts.join("") : branch
    this.heldChars += branch.parts.length * CHARS_PER_PART
    known.set(value, text)
    return text
  }

  #json(value: unknown): Text {
    const isLong =
      typeof value === "string" && value.length >= MIN_BRANCH_CHARS && toText(value) === value
    if (isLong || value instanceof CutString) {
      return this.#once(this.#jsons, value, () => ['"', this.#inside(value, true), '"'])
    }
    if (value === null || typeof value !== "object") return stringifyExactly(value)
    return this.#once(this.#jsons, value, () => this.#entries(value))
  }

  /** A string's characters. It is never cut inside a surrogate pair, so each part escapes alone. */
  #inside(value: string | CutString, escapes: boolean): Text {
    return this.#once(escapes ? this.#escaped : this.#unescaped, value, () => {
      if (value instanceof CutString) return value.parts.map((part) => this.#inside(part, escapes))
      const text = escapes ? JSON.stringify(value).slice(1, -1) : value
      this.heldChars += text.length
      // With nothing to escape, as in an image, no copy need be kept.
      return [text.length === value.length ? value : text]
    })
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

function hashOf(text: Text): Hash {
  if (typeof text !== "string" && text.hash) return text.hash
  let [first, second, firstShift, secondShift] = [0, 0, 1, 1]
  if (typeof text === "string") {
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at)
      first = (Math.imul(first, FIRST_BASE) + code) | 0
      second = (Math.imul(second, SECOND_BASE) + code) | 0
      firstShift = Math.imul(firstShift, FIRST_BASE)
      secondShift = Math.imul(secondShift, SECOND_BASE)
    }
    return [first, second, firstShift, secondShift]
  }
  for (const part of text.parts) {
    const hash = hashOf(part)
    first = (Math.imul(first, hash[2]) + hash[0]) | 0
    second = (Math.imul(second, hash[3]) + hash[1]) | 0
    firstShift = Math.imul(firstShift, hash[2])
    secondShift = Math.imul(secondShift, hash[3])
  }
  text.hash = [first, second, firstShift, secondShift]
  return text.hash
}

/** The same for equal texts, however they were cut. It may pair calls, but proves no two equal. */
export function fingerprintOf(text: Text): string {
  const [first, second] = hashOf(text)
  return `${text.length} ${first} ${second}`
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
