// What a search takes for a word and for an id. The index and the matcher both follow this file,
// so they agree on where an id starts and ends.
import { digest, UNSPACED_SCRIPTS } from "./terms"

const LETTER = String.raw`[\p{L}\p{N}\p{M}]`
/** A letter or digit of a script that puts spaces between its words. */
const SPACED = `[${LETTER}--[${UNSPACED_SCRIPTS}]]`
/** What RFC 5322 allows before an address's @, but for `=` and `|`, which mostly separate fields. */
const SYMBOL = "[!#$%&'*+\\-\\/?^_`\\{\\}~.]"
/** These also quote or mark up an address, when they stand before it. */
const OPENER = "['`*\\{\\/.]"
const LOCAL_SYMBOL = `(?:[${SYMBOL}--${OPENER}]|(?=${OPENER})(?<=${SPACED}${SYMBOL}{0,63})${OPENER})`
/** Symbols that follow a domain separate two addresses. */
const AFTER_DOMAIN = String.raw`${SPACED}@(?:${SPACED}[.\-]?){1,255}${SYMBOL}{0,63}`
// The first lookahead adds no condition. It spares text without an address the slow ones.
const ADDRESS_SYMBOL = `(?=${SYMBOL}[^@]{0,63}@)(?=(?:${SPACED}|${LOCAL_SYMBOL}){1,64}@${SPACED})(?<!${AFTER_DOMAIN})${SYMBOL}`
const JOINER = String.raw`(?<=${SPACED})[._+@\-](?=${SPACED})`
/** One character of an id. */
const IN_ID = `(?:${SPACED}|${JOINER}|${ADDRESS_SYMBOL}|(?=@)(?<=${ADDRESS_SYMBOL})@)`

const UNSPACED_CHARACTER = new RegExp(`[${LETTER}&&[${UNSPACED_SCRIPTS}]]`, "gv")
const BETWEEN_IDS = new RegExp(`(?!${IN_ID}).`, "sv")
const BETWEEN_WORDS = new RegExp(`[${SYMBOL}@]`, "v")
const DIGIT = /\p{N}/u
// Unicode classes are slow, so they are only used on what these two cannot settle.
const ROUGH_RUN = /[a-z0-9@!#$%&'*+/=?^_`{|}~.\x80-\uffff-]+/g
const PLAIN_WORD = /^[a-z0-9]+$/
const MAX_TERM_CHARS = 64
const ENDS_SQLITE_TERM = /[^\w.+@\x80-\uffff-]/

const INSIDE = {
  word: new RegExp(`(?<=${SPACED})${SPACED}`, "yv"),
  id: new RegExp(`(?<=${IN_ID})${IN_ID}`, "yv"),
}

/** Both databases limit a term's length, and SQLite would end one at most symbols. */
export function toTerm(id: string): string {
  return id.length > MAX_TERM_CHARS || ENDS_SQLITE_TERM.test(id) ? `§h${digest(id)}` : id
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
  // Copied, since a match is a view of the text, and one kept term would keep all of it in memory.
  for (const run of structuredClone(new Set(folded.match(ROUGH_RUN)))) {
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

/** Whether a place in folded text lies between two characters of one word or id. */
export function isInside(kind: "word" | "id", text: string, index: number): boolean {
  INSIDE[kind].lastIndex = index
  return INSIDE[kind].test(text)
}
