import { sampleHash } from "../runtime/sample-hash"
import { findRanges, type Range, replaceRanges } from "./finder"
import { KeyRules } from "./key-rules"
import { KnownTexts } from "./known-texts"
import { maskJson } from "./mask-json"
import { NAME_FINDERS } from "./named-values"
import { TOKEN_FINDERS } from "./token-formats"
import { URL_FINDER } from "./url-credentials"
import type { VariableSecret } from "./variable-secrets"

const FINDERS = [...TOKEN_FINDERS, URL_FINDER, ...NAME_FINDERS]
/** For short text, one pattern rules out every anchor for less than a search for each. */
const SHORT_TEXT = 64
const ANY_ANCHOR = new RegExp(
  FINDERS.map(({ anchor }) => new RegExp(anchor).source.replace(".", "\\.")).join("|"),
)
/** A timestamp or a UUID, which has anchors and yet no name or prefix. */
const ONLY_A_VALUE = /^(?:\d{4}-\d\d-\d\dT[\d:.+Z-]+|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$/
const TEXT_SLOTS = 4096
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

/** Masks the credentials inside text and leaves the rest. It takes linear time on any text. */
export class TextMasker {
  /** Long texts that come again and again, as a system prompt does, and their results. */
  private cache: { texts: string[]; results: string[]; characters: number } | undefined
  /** The hash of the last text in each slot. Keeping one that comes only once would slow the collector. */
  private readonly seen = new Int32Array(TEXT_SLOTS)
  private readonly known: KnownTexts | undefined

  /** `secrets` are masked wherever they stand, except those of a variable that the rules keep. */
  constructor(
    private readonly rules = new KeyRules(),
    secrets: readonly VariableSecret[] = [],
  ) {
    const masked = secrets.filter(({ variable }) => rules.of(variable) !== "keep")
    this.known = masked.length > 0 ? new KnownTexts(masked.map(({ text }) => text)) : undefined
  }

  mask(text: string): string {
    if (text.length < MIN_CACHED_LENGTH || text.length > MAX_CACHED_CHARACTERS) {
      return this.search(text, 0)
    }
    const hash = sampleHash(text)
    const slot = hash & (TEXT_SLOTS - 1)
    if (this.seen[slot] !== hash) {
      this.seen[slot] = hash
      return this.search(text, 0)
    }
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
    if (text.length <= SHORT_TEXT && !this.known?.mayBeIn(text)) {
      if (!ANY_ANCHOR.test(text) || ONLY_A_VALUE.test(text)) return text
    }
    const mayBeJson = nesting < MAX_JSON_NESTING && /^\s*[{["]/.test(text)
    // An escape can hide a credential from the finders, so JSON that has one is always read.
    const ranges = mayBeJson && text.includes("\\") ? undefined : this.find(text)
    if (ranges?.length === 0) return text
    if (!mayBeJson || !isJson(text)) return replaceRanges(text, ranges ?? this.find(text))
    return maskJson(text, this.rules, (inner) => this.search(inner, nesting + 1))
  }

  private find(text: string): Range[] {
    const ranges = findRanges(FINDERS, text, this.rules)
    return this.known?.mayBeIn(text) ? ranges.concat(this.known.find(text)) : ranges
  }
}

const byDefaultRules = new TextMasker()

/**
 * Masks the credentials in a text by the default rules. Valid JSON stays valid. The environment
 * plays no part, since a server calls this on text from other machines.
 */
export function maskCredentials(text: string): string {
  return byDefaultRules.mask(text)
}
