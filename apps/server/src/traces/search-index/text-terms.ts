// What a search takes for a word and for an id. The index and the matcher both follow this file,
// so they agree on where an id starts and ends.
import { digest, UNSPACED_SCRIPTS } from "./terms"

const LETTER = String.raw`[\p{L}\p{N}\p{M}]`
/** A letter or digit of a script that puts spaces between its words. */
const SPACED = `[${LETTER}--[${UNSPACED_SCRIPTS}]]`
/** Between two letters or digits, these make one id. An apostrophe does so only in an address. */
const JOINER = String.raw`(?:[._+@\-]|'(?=[${SPACED}._+\-]{1,64}@))`

const UNSPACED_CHARACTER = new RegExp(`[${LETTER}&&[${UNSPACED_SCRIPTS}]]`, "gv")
const BETWEEN_IDS = new RegExp(`(?!(?<=${SPACED})${JOINER}${SPACED})[^${SPACED}]`, "v")
const BETWEEN_WORDS = /[._+@'-]/
const DIGIT = /\p{N}/u
// Unicode classes are slow, so they are only used on what these two cannot settle.
const ROUGH_RUN = /[a-z0-9._+@'\x80-\uffff-]+/g
const PLAIN_WORD = /^[a-z0-9]+$/
const MAX_TERM_CHARS = 64

const sticky = (source: string): RegExp => new RegExp(source, "yv")
const LETTER_BEFORE = sticky(`(?<=${SPACED})`)
const LETTER_AFTER = sticky(SPACED)
const ID_BEFORE = sticky(`(?<=${SPACED}${JOINER}?)`)
const ID_AFTER = sticky(`${JOINER}?${SPACED}`)

/** The form in which texts are compared: case and a character's variants make no difference. */
export function fold(text: string): string {
  return text.normalize("NFKC").toLowerCase().replaceAll("ς", "σ")
}

/** Both databases limit a term's length, and SQLite would end one at an apostrophe. */
export function toTerm(id: string): string {
  return id.length > MAX_TERM_CHARS || id.includes("'") ? `§h${digest(id)}` : id
}

/** Whether folded text is nothing but one word of letters. */
export function isWord(text: string): boolean {
  return !DIGIT.test(text) && !BETWEEN_WORDS.test(text) && !BETWEEN_IDS.test(text)
}

/** A script written without spaces is indexed by single characters and by neighbouring pairs. */
function* unspacedTermsOf(run: string): Generator<string> {
  let previous = { character: "", end: -1 }
  for (const { 0: character, index } of run.matchAll(UNSPACED_CHARACTER)) {
    yield character
    if (previous.end === index) yield previous.character + character
    previous = { character, end: index + character.length }
  }
}

/** Adds the terms of folded text: each id whole, and each word, those inside ids too. */
export function addTextTerms(terms: Set<string>, folded: string): Set<string> {
  for (const run of new Set(folded.match(ROUGH_RUN))) {
    if (PLAIN_WORD.test(run)) {
      terms.add(toTerm(run))
      continue
    }
    for (const id of run.split(BETWEEN_IDS)) {
      if (id) terms.add(toTerm(id))
      for (const word of id.split(BETWEEN_WORDS)) {
        if (word && !DIGIT.test(word)) terms.add(toTerm(word))
      }
    }
    for (const term of unspacedTermsOf(run)) terms.add(term)
  }
  return terms
}

function holdsAt(pattern: RegExp, text: string, index: number): boolean {
  pattern.lastIndex = index
  return pattern.test(text)
}

/** Whether a part of folded text is not the middle, the start or the end of a longer word or id. */
export function standsAlone(text: string, start: number, end: number, as: "word" | "id"): boolean {
  const [before, after] = as === "word" ? [LETTER_BEFORE, LETTER_AFTER] : [ID_BEFORE, ID_AFTER]
  const startsEarlier = holdsAt(LETTER_AFTER, text, start) && holdsAt(before, text, start)
  const endsLater = holdsAt(LETTER_BEFORE, text, end) && holdsAt(after, text, end)
  return !startsEarlier && !endsLater
}
