import { badRequest } from "../base/http/errors"
import { addTextTerms, fold, isWord, standsAlone, toTerm } from "../traces/search-index/text-terms"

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
/** From the first letter or digit to the last. An @ in front stays, to find a domain's addresses. */
const WITHOUT_PUNCTUATION = /@?[\p{L}\p{N}\p{M}](?:.*[\p{L}\p{N}\p{M}])?/u

function termsIn(text: string): string[] {
  return [...addTextTerms(new Set(), text)]
}

/** Punctuation at a phrase's end may join it to more in a trace, which makes a different id there. */
function certainTerms(text: string): string[] {
  const joined = new Set(termsIn(text.replace(/^(?=[._+@'-])|(?<=[._+@'-])$/g, "x")))
  // So may an apostrophe near its end, if an address goes on from there.
  const mayBeAddress = /'[^@\s]*$/.test(text)
  return termsIn(text).filter((term) => joined.has(term) && (!mayBeAddress || isWord(term)))
}

function toKeyword(text: string, isQuoted: boolean): Keyword {
  const kind = isWord(text) && !isQuoted ? "word" : "id"
  const terms = certainTerms(text)
  // A word is also indexed where it is part of an id, which a quoted one must not match.
  const isDecidedByIndex = terms.includes(toTerm(text)) && !(isQuoted && isWord(text))
  const literal = text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+")
  const pattern = new RegExp(literal, "g")
  return {
    terms: isDecidedByIndex ? [toTerm(text)] : terms,
    isDecidedByIndex,
    find(folded) {
      pattern.lastIndex = 0
      for (let found = pattern.exec(folded); found; found = pattern.exec(folded)) {
        const [start, end] = [found.index, pattern.lastIndex]
        if (standsAlone(folded, start, end, kind)) return { start, end }
        pattern.lastIndex = start + 1
      }
      return undefined
    },
  }
}

export function parseKeywords(searchQuery = ""): Keyword[] {
  const keywords = [...fold(searchQuery).matchAll(PART)].flatMap(([part, phrase]) => {
    const text = phrase?.trim() ?? WITHOUT_PUNCTUATION.exec(part)?.[0]
    return text ? toKeyword(text, phrase !== undefined) : []
  })
  if (searchQuery && keywords.length === 0) {
    throw badRequest('searchQuery has no letters or digits. Put symbols in "quotation marks".')
  }
  return keywords
}
