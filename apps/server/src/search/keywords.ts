import { badRequest } from "../base/http/errors"
import { fold } from "../traces/search-index/terms"
import { addTextTerms, isInside, isWord, toTerm } from "../traces/search-index/text-terms"

/** One word, id or quoted phrase of a search. */
export interface Keyword {
  /** Every trace that holds it has these terms in the index. */
  terms: string[]
  /** Every trace that has the terms holds it, so none has to be read. */
  isDecidedByIndex: boolean
  /** Its first place in folded text. */
  find(folded: string): { start: number; end: number } | undefined
}

/** A quoted phrase, or else what stands between spaces. Keyboards also make curly quotation marks. */
const PART = /["“]([^"“”]*)["”]|\S+/g
/** Leaves out the punctuation of a sentence around a keyword, and keeps that of `C++` or `ann@`. */
const WITHOUT_PUNCTUATION = /\.?[\p{L}\p{N}\p{M}@#$%&+=^_~-](?:.*[\p{L}\p{N}\p{M}@#$%&+=^_~-])?/u
const LETTER = /[\p{L}\p{N}\p{M}]/u

function termsIn(text: string): string[] {
  return [...addTextTerms(new Set(), text)]
}

function endsOf(text: string): string[] {
  const characters = [...text]
  return [characters[0] ?? "", characters.at(-1) ?? ""]
}

/** A symbol at a keyword's end may join it to an id or an address, which has different terms. */
function certainTerms(text: string): string[] {
  const [befores = [], afters = []] = endsOf(text).map((end) =>
    LETTER.test(end) ? [""] : ["", "x", "@x", "x@x"],
  )
  const joined = befores.flatMap((before) =>
    afters.map((after) => addTextTerms(new Set(), before + text + after)),
  )
  return termsIn(text).filter((term) => joined.every((terms) => terms.has(term)))
}

/** `typed` is the keyword with the quotation marks or the punctuation around it. */
function toKeyword(text: string, typed: string, isQuoted: boolean): Keyword {
  const kind = isWord(typed) ? "word" : "id"
  const terms = certainTerms(text)
  // A word is also indexed where it is part of an id, which only a bare one may match.
  const isDecidedByIndex = terms.includes(toTerm(text)) && (kind === "word" || !isWord(text))
  // An id may go on past an @ at either end, and past any symbol that ends a phrase.
  const [mayStartInside, mayEndInside] = endsOf(text).map((end) =>
    isQuoted ? !LETTER.test(end) : end === "@",
  )
  const literal = text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+")
  const pattern = new RegExp(literal, "g")
  return {
    terms: isDecidedByIndex ? [toTerm(text)] : terms,
    isDecidedByIndex,
    find(folded) {
      pattern.lastIndex = 0
      for (let found = pattern.exec(folded); found; found = pattern.exec(folded)) {
        const [start, end] = [found.index, pattern.lastIndex]
        const startsWell = mayStartInside || !isInside(kind, folded, start)
        if (startsWell && (mayEndInside || !isInside(kind, folded, end))) return { start, end }
        pattern.lastIndex = start + 1
      }
      return undefined
    },
  }
}

export function parseKeywords(searchQuery = ""): Keyword[] {
  const keywords = [...fold(searchQuery).matchAll(PART)].flatMap(([part, phrase]) => {
    const text = phrase?.trim() ?? (LETTER.test(part) && WITHOUT_PUNCTUATION.exec(part)?.[0])
    return text ? toKeyword(text, part, phrase !== undefined) : []
  })
  if (searchQuery && keywords.length === 0) {
    throw badRequest('searchQuery has no letters or digits. Put symbols in "quotation marks".')
  }
  return keywords
}
