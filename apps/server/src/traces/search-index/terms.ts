// Turns text into the terms of the search index. Words are terms as they stand. Every other kind
// starts with "§", which no word contains, so a keyword never matches one.
import { createHash } from "node:crypto"
import { storableParameter } from "../../base/db/columns"
import { cutText } from "../../base/lib/text-window"

const WORD = /[\p{L}\p{N}\p{M}]+/gu
const ROUGH_WORD = /[a-z0-9\x80-\uffff]+/g
const ASCII_WORD = /^[a-z0-9]+$/
const UNSPACED_SCRIPTS = [
  "Han",
  "Hiragana",
  "Katakana",
  "Hangul",
  "Thai",
  "Lao",
  "Khmer",
  "Myanmar",
]
const UNSPACED = new RegExp(
  `([${UNSPACED_SCRIPTS.map((script) => `\\p{Script_Extensions=${script}}`).join("")}]+)`,
  "u",
)
const MAX_WORD_CHARS = 64

function wordsOf(text: string): string[] {
  return text.normalize("NFKC").toLowerCase().match(WORD) ?? []
}

/** Joins a text's words with spaces, so that a substring test matches whole words in order. */
export function asPhrase(text: string): string {
  const parts = wordsOf(text).flatMap((word) => word.split(UNSPACED))
  return ` ${parts.flatMap((part) => (UNSPACED.test(part) ? [...part] : part || [])).join(" ")} `
}

function runsOf(characters: string[], length: number): string[] {
  return characters.slice(length - 1).map((_, at) => characters.slice(at, at + length).join(""))
}

/** A script written without spaces is indexed by single characters and by neighbouring pairs. */
function termsOfWord(word: string): string[] {
  return word.split(UNSPACED).flatMap((part) => {
    if (!UNSPACED.test(part)) return part === "" ? [] : cutText(part, MAX_WORD_CHARS)
    const characters = [...part]
    return [...characters, ...runsOf(characters, 2)]
  })
}

/** The distinct terms of a text, in the order of their first use. */
export function wordTerms(text: string): string[] {
  const terms = new Set<string>()
  // Unicode classes are slow, so they are only used on words that are not plain ASCII.
  for (const run of new Set(text.toLowerCase().match(ROUGH_WORD))) {
    if (ASCII_WORD.test(run)) terms.add(run.slice(0, MAX_WORD_CHARS))
    else for (const term of wordsOf(run).flatMap(termsOfWord)) terms.add(term)
  }
  return [...terms]
}

function digest(...parts: string[]): string {
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 24)
}

export function functionTerm(traceFunctionKey: string): string {
  return `§f${digest(storableParameter(traceFunctionKey) as string)}`
}

export function metadataTerm([key, value]: [string, string]): string {
  return `§m${digest(key.toLowerCase(), value.toLowerCase())}`
}

export function nameWordTerms(name: string): string[] {
  return wordTerms(name).map((term) => `§w${term}`)
}

/** Every run of three characters, so that any longer part of the name can be looked up. */
export function namePartTerms(name: string): string[] {
  return runsOf([...name.toLowerCase()], 3).map((run) => `§p${Buffer.from(run).toString("hex")}`)
}
