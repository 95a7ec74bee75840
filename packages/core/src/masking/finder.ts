import { MASK } from "../codec/markers"
import type { KeyRules } from "./key-rules"

/**
 * The part of a text to mask. The search goes on from its end. An empty range masks nothing, and
 * marks a place that came close, such as a credential's name with an object for its value.
 */
export type Range = readonly [start: number, end: number]

/**
 * Recognises one form of credential. Searching a text with a regular expression costs about twenty
 * times as much as `indexOf`, so a finder is only asked about the places where its anchor occurs.
 * When it finds nothing, it must not read far, or the search would take more than linear time.
 */
export interface Finder {
  anchor: string
  find(text: string, at: number, rules: KeyRules): Range | undefined
}

/** Matches a sticky pattern at one position. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at
  return pattern.exec(text)
}

/** A finder for a sticky pattern that ends with its one group, which is the secret. */
export function patternFinder(
  anchor: string,
  pattern: RegExp,
  isSecret: (secret: string) => boolean = () => true,
): Finder {
  return {
    anchor,
    find(text, at) {
      const secret = matchAt(pattern, text, at)?.[1]
      const end = pattern.lastIndex
      if (!secret) return undefined
      // What stands just before a mask is the prefix that an earlier masking left.
      const isMasked = isSecret(secret) && !text.startsWith(MASK, end)
      return [isMasked ? end - secret.length : end, end]
    },
  }
}
