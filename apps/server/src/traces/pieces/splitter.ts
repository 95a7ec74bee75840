// Cuts JSON text into pieces, and keeps every character of it. Where it cuts depends only on the
// text nearby, so the same message, tool list or run of messages always gives the same piece.

import { hash, randomUUID } from "node:crypto"
import {
  hasReferences,
  PIECE_ID_CHARS,
  REFERENCE_MARKS,
  type ReferenceKind,
  reference,
  replaceReferences,
} from "@bitfab/core/shared"
import { badRequest } from "../../base/http/errors"
import { endOfString } from "../../base/lib/end-of-string"
import { cutString, EntryList } from "./entry-list"

/** Shorter text takes less room where it is than in a row of its own. */
const MIN_STRING_CHARS = 256
const MIN_CONTAINER_CHARS = 512
/** A longer string may be a history, of which only the end is new. */
const MAX_UNCUT_CHARS = 16_000
/** The record, its `rawSpan` and its `span_data` differ in every span. */
const ENVELOPE_LEVELS = 3
/** The keys that lead to where a sender may put references. The server reads the other fields. */
const OPEN_PATH = [
  ['"rawSpan"'],
  ['"span_data"'],
  ['"input"', '"output"', '"input_meta"', '"output_meta"'],
]
/** An id starts with a letter that says what its piece is. */
const ID_PREFIXES: Record<string, string> = { '"': "s", "[": "a", "{": "o" }
const PREFIXES_BY_KIND = { value: "sao", text: "s", items: "a", fields: "o" }
/** It is random, so no recorded text can pass for a stand-in. */
const STAND_IN_MARK = randomUUID()
const SEPARATOR = /[\s,:]*/y
const SCALAR = /[^\s,\]}]*/y

/** Gives the id of the piece that a sender's reference names. */
type IdOfName = (name: string) => string

/** Where a value is: how deep, and whether every key that led to it is on `OPEN_PATH`. */
interface Place {
  level: number
  isOnPath: boolean
}

const CONTENT: Place = { level: ENVELOPE_LEVELS, isOnPath: true }

function inside(place: Place, key = ""): Place {
  const { level, isOnPath } = place
  if (level === ENVELOPE_LEVELS) return place
  return { level: level + 1, isOnPath: isOnPath && OPEN_PATH[level]?.includes(key) === true }
}

function misplaced(): Error {
  return badRequest(
    "A reference is out of place. It must suit its piece, and lie in the span's input or output.",
  )
}

/** One pass over one text, which must be valid JSON but for its references. */
class Pass {
  #at = 0

  constructor(
    private readonly text: string,
    private readonly pieces: Map<string, string>,
    private readonly idOfName: IdOfName | undefined,
  ) {}

  read(place: Place): string {
    return this.#match(SEPARATOR) + this.#value(place) + this.#match(SEPARATOR)
  }

  readonly keep = (text: string): string => {
    const digest = hash("sha256", text, "base64url")
    const id = ID_PREFIXES[text.charAt(0)] + digest.slice(0, PIECE_ID_CHARS - 1)
    if (!this.pieces.has(id)) this.pieces.set(id, text)
    return id
  }

  #upTo(end: number): string {
    const start = this.#at
    this.#at = end
    return this.text.slice(start, end)
  }

  #match(pattern: RegExp): string {
    pattern.lastIndex = this.#at
    pattern.test(this.text)
    return this.#upTo(pattern.lastIndex)
  }

  #quoted(): string {
    return this.#upTo(endOfString(this.text, this.#at) + 1)
  }

  /** Checks that any references in `text` are of this kind, and puts ids in place of their names. */
  #withIds(text: string, allowed: ReferenceKind | undefined, place: Place): string {
    const { idOfName } = this
    if (!idOfName || !hasReferences(text)) return text
    if (!place.isOnPath || place.level < ENVELOPE_LEVELS) throw misplaced()
    return replaceReferences(text, ({ kind, name }) => {
      const id = idOfName(name)
      if (kind !== allowed || !PREFIXES_BY_KIND[kind].includes(id.charAt(0))) throw misplaced()
      return reference(kind, id)
    })
  }

  #value(place: Place): string {
    const first = this.text[this.#at]
    if (first === '"') return this.#string(place)
    if (first === "[" || first === "{") return this.#container(first, place)
    return this.#withIds(this.#match(SCALAR), "value", place)
  }

  #string(place: Place): string {
    const whole = this.#withIds(this.#quoted(), "text", place)
    const text = whole.length > MAX_UNCUT_CHARS ? cutString(whole, this.keep) : whole
    return text.length < MIN_STRING_CHARS ? text : reference("value", this.keep(text))
  }

  #container(opening: string, place: Place): string {
    const kind = opening === "[" ? "items" : "fields"
    const isContent = place.level === ENVELOPE_LEVELS
    const entries = new EntryList(kind, isContent ? this.keep : undefined)
    this.#at++
    let lead = this.#match(SEPARATOR)
    for (; !"]}".includes(this.text.charAt(this.#at)); lead = this.#match(SEPARATOR)) {
      if (this.text[this.#at] === REFERENCE_MARKS[kind]) {
        entries.add(lead, this.#withIds(this.#match(SCALAR), kind, place))
      } else if (kind === "items") {
        entries.add(lead, this.#value(inside(place)))
      } else {
        if (this.text[this.#at] !== '"') throw misplaced()
        const key = this.#withIds(this.#quoted(), undefined, place)
        entries.add(lead, key + this.#match(SEPARATOR) + this.#value(inside(place, key)), key)
      }
    }
    const text = opening + entries.finish() + lead + this.#upTo(this.#at + 1)
    const isPiece = isContent && text.length >= MIN_CONTAINER_CHARS
    return isPiece ? reference("value", this.keep(text)) : text
  }
}

/**
 * Gives a span's skeleton, which is its payload with references in place of all but the shortest
 * values, and adds what they name to `pieces`. Give `idOfName` if it has references already.
 */
export function splitPayload(
  payload: string,
  pieces: Map<string, string>,
  idOfName?: IdOfName,
): string {
  return new Pass(payload, pieces, idOfName).read({ level: 0, isOnPath: true })
}

/** A short piece of the same kind as the one with this id, which no other id gives. */
export function standInFor(id: string): string {
  const name = `"${STAND_IN_MARK}${id}"`
  if (id.startsWith(PREFIXES_BY_KIND.items)) return `[${name}]`
  return id.startsWith(PREFIXES_BY_KIND.fields) ? `{${name}:0}` : name
}

/** Adds a sender's piece to `pieces`, with any that are cut from it, and gives its id. */
export function splitPiece(text: string, pieces: Map<string, string>, idOfName: IdOfName): string {
  const pass = new Pass(text, pieces, idOfName)
  const rest = pass.read(CONTENT)
  return rest.startsWith(REFERENCE_MARKS.value) ? rest.slice(1, -1) : pass.keep(rest)
}
