import { MASK } from "../codec/markers"
import { slotOf, TEXT_SLOTS } from "../runtime/text-slot"
import { indexOfAnchor, type Range } from "./finder"
import { KeyRules } from "./key-rules"
import { maskJson } from "./mask-json"
import { NAME_FINDERS } from "./named-values"
import { TOKEN_FINDERS } from "./token-formats"
import { URL_FINDER } from "./url-credentials"

const FINDERS = [...TOKEN_FINDERS, URL_FINDER, ...NAME_FINDERS]
/** For short text, one pattern rules out every anchor for less than a search for each. */
const SHORT_TEXT = 64
const ANY_ANCHOR = new RegExp(
  FINDERS.map(({ anchor }) => new RegExp(anchor).source.replace(".", "\\.")).join("|"),
)
const MIN_CACHED_LENGTH = 128
const MAX_CACHED_CHARACTERS = 1_500_000
/** How often JSON may be nested in a string of other JSON. Deeper text is searched as prose. */
const MAX_JSON_NESTING = 8

function isJson(text: string): boolean {
  try {
    JSON.parse(text)
    return true
  } catch {
    return false
  }
}

function replaceRanges(text: string, ranges: Range[]): string {
  let masked = ""
  let copiedUpTo = -1
  for (const [start, end] of ranges.sort((a, b) => a[0] - b[0])) {
    if (start === end) continue
    if (start > copiedUpTo) masked += text.slice(Math.max(copiedUpTo, 0), start) + MASK
    copiedUpTo = Math.max(copiedUpTo, end)
  }
  return copiedUpTo < 0 ? text : masked + text.slice(copiedUpTo)
}

/** Masks the credentials inside text and leaves the rest. It takes linear time on any text. */
export class TextMasker {
  /** Recent long texts and their results. An agent records its whole history with every call. */
  private cache: { texts: string[]; results: string[]; characters: number } | undefined

  constructor(private readonly rules = new KeyRules()) {}

  mask(text: string): string {
    if (text.length < MIN_CACHED_LENGTH || text.length > MAX_CACHED_CHARACTERS) {
      return this.search(text, 0)
    }
    const slot = slotOf(text)
    if (this.cache?.texts[slot] === text) return this.cache.results[slot] as string
    if (!this.cache || this.cache.characters + text.length > MAX_CACHED_CHARACTERS) {
      this.cache = { texts: new Array(TEXT_SLOTS), results: new Array(TEXT_SLOTS), characters: 0 }
    }
    const result = this.search(text, 0)
    this.cache.characters += text.length
    this.cache.texts[slot] = text
    this.cache.results[slot] = result
    return result
  }

  private search(text: string, nesting: number): string {
    if (text.length <= SHORT_TEXT && !ANY_ANCHOR.test(text)) return text
    const mayBeJson = nesting < MAX_JSON_NESTING && /^\s*[{["]/.test(text)
    // An escape can hide a credential from the finders, so JSON that has one is always read.
    const ranges = mayBeJson && text.includes("\\") ? undefined : this.find(text)
    if (ranges?.length === 0) return text
    if (!mayBeJson || !isJson(text)) return replaceRanges(text, ranges ?? this.find(text))
    return maskJson(text, this.rules, (inner) => this.search(inner, nesting + 1))
  }

  private find(text: string): Range[] {
    const ranges: Range[] = []
    for (const { anchor, find } of FINDERS) {
      let at = indexOfAnchor(anchor, text, 0)
      while (at >= 0) {
        const range = find(text, at, this.rules)
        if (range) ranges.push(range)
        at = indexOfAnchor(anchor, text, Math.max(at + 1, range?.[1] ?? 0))
      }
    }
    return ranges
  }
}

const byDefaultRules = new TextMasker()

/** Masks the credentials in a text by the default rules. Valid JSON stays valid. */
export function maskCredentials(text: string): string {
  return byDefaultRules.mask(text)
}
