// The shared form: JSON text in which a reference may stand for a piece, which is the JSON text of
// one string, array or object, and may hold references itself. A reference starts with a control
// character. JSON cannot contain one, so nothing is escaped, and expanding is plain substitution.

export const REFERENCE_MARKS = {
  /** Stands where a value does, for the whole piece. */
  value: "\x01",
  /** Stands where an array's item does, for the items of an array that is not empty. */
  items: "\x02",
  /** Stands inside a string that is not a key, for the characters of a string. */
  text: "\x03",
  /** Stands where an object's field does, for the fields of an object that is not empty. */
  fields: "\x04",
} as const

export type ReferenceKind = keyof typeof REFERENCE_MARKS

export interface Reference {
  kind: ReferenceKind
  /** The piece's id, or its index among the pieces of the same request. */
  name: string
}

export const PIECE_ID_CHARS = 16

const KINDS = Object.keys(REFERENCE_MARKS) as ReferenceKind[]
const ANY_MARK = `[${Object.values(REFERENCE_MARKS).join("")}]`
const MARK = new RegExp(ANY_MARK)
const REFERENCE = new RegExp(`(${ANY_MARK})([\\w-]{1,${PIECE_ID_CHARS}});`, "g")

export function reference(kind: ReferenceKind, name: string | number): string {
  return `${REFERENCE_MARKS[kind]}${name};`
}

export function hasReferences(text: string): boolean {
  return MARK.test(text)
}

/** The text before, between and after the references, in turn with the references. */
function splitAtReferences(text: string): (string | Reference)[] {
  const parts: (string | Reference)[] = []
  let end = 0
  for (const { 0: found, 2: name = "", index } of text.matchAll(REFERENCE)) {
    const kind = KINDS[found.charCodeAt(0) - 1] as ReferenceKind
    parts.push(text.slice(end, index), { kind, name })
    end = index + found.length
  }
  parts.push(text.slice(end))
  return parts
}

export function referencesIn(text: string): Reference[] {
  return splitAtReferences(text).filter((part) => typeof part !== "string")
}

/** It adds strings up, which shares their memory until the result is read. */
export function replaceReferences(text: string, replace: (found: Reference) => string): string {
  let result = ""
  for (const part of splitAtReferences(text)) {
    result += typeof part === "string" ? part : replace(part)
  }
  return result
}
