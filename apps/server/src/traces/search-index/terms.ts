// The terms of the search index that stand for a trace's name, function, metadata and calls. Each
// starts with "§", which no word or id contains, so a keyword never matches one.
import { createHash } from "node:crypto"
import { storableParameter } from "../../base/db/columns"
import { cutText } from "../../base/lib/text-window"

/** The scripts that are written without spaces, as the inside of a character class. */
export const UNSPACED_SCRIPTS = "Han Hiragana Katakana Hangul Thai Lao Khmer Myanmar"
  .split(" ")
  .map((script) => `\\p{Script_Extensions=${script}}`)
  .join("")

/** Marks a trace with too many words to index. A search reads it instead. */
export const UNINDEXED_TERM = "§u"

const WORD = /[\p{L}\p{N}\p{M}]+/gu
const UNSPACED = new RegExp(`([${UNSPACED_SCRIPTS}]+)`, "u")
const MAX_WORD_CHARS = 64

/** The form in which texts are compared: case and a character's variants make no difference. */
export function fold(text: string): string {
  // The lower case of "İ" is "i" with a second dot.
  const lower = text.normalize("NFKC").toLowerCase().replaceAll("i\u0307", "i")
  return lower.replaceAll("ς", "σ").replace(/[‘’ʼ]/g, "'")
}

function wordsOf(text: string): string[] {
  return fold(text).match(WORD) ?? []
}

/** Joins a text's words with spaces, so that a substring test matches whole words in order. */
export function asPhrase(text: string): string {
  const parts = wordsOf(text).flatMap((word) => word.split(UNSPACED))
  return ` ${parts.flatMap((part) => (UNSPACED.test(part) ? [...part] : part || [])).join(" ")} `
}

function runsOf(characters: string[], length: number): string[] {
  return characters.slice(length - 1).map((_, at) => characters.slice(at, at + length).join(""))
}

export function digest(...parts: string[]): string {
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 24)
}

export function functionTerm(traceFunctionKey: string): string {
  return `§f${digest(storableParameter(traceFunctionKey) as string)}`
}

export function callTerm(spanName: string): string {
  return `§c${digest(storableParameter(spanName) as string)}`
}

export function metadataTerm([key, value]: [string, string]): string {
  return `§m${digest(key.toLowerCase(), value.toLowerCase())}`
}

export function nameWordTerms(name: string): string[] {
  const words = asPhrase(name).split(" ").filter(Boolean)
  return words.map((word) => `§w${cutText(word, MAX_WORD_CHARS)}`)
}

/** Every run of three characters, so that any longer part of the name can be looked up. */
export function namePartTerms(name: string): string[] {
  return runsOf([...name.toLowerCase()], 3).map((run) => `§p${Buffer.from(run).toString("hex")}`)
}
