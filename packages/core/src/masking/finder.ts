import { MASK } from "../codec/markers"
import type { KeyRules } from "./key-rules"

/**
 * The part of a text to mask. The search goes on from its end. An empty range masks nothing, and
 * marks a place that came close, such as a credential's name with an object for its value.
 */
export type Range = readonly [start: number, end: number]

/**
 * Recognises one form of credential. It is only asked about the places where its anchor occurs.
 * When it finds nothing, it must not read far, or the search would take more than linear time.
 */
export interface Finder {
  /**
   * A string is far cheaper to search for, provided that its first character is rare in prose.
   * Words that start with a common letter share one global pattern.
   */
  anchor: string | RegExp
  find(text: string, at: number, rules: KeyRules): Range | undefined
}

/** The first place at or after `from` where an anchor occurs, or -1. */
function indexOfAnchor(anchor: Finder["anchor"], text: string, from: number): number {
  if (typeof anchor === "string") return text.indexOf(anchor, from)
  return matchAt(anchor, text, from)?.index ?? -1
}

/** Everything that these finders find in a text, in no order. */
export function findRanges(finders: readonly Finder[], text: string, rules: KeyRules): Range[] {
  const ranges: Range[] = []
  for (const { anchor, find } of finders) {
    let at = indexOfAnchor(anchor, text, 0)
    while (at >= 0) {
      const range = find(text, at, rules)
      if (range) ranges.push(range)
      at = indexOfAnchor(anchor, text, Math.max(at + 1, range?.[1] ?? 0))
    }
  }
  return ranges
}

/** Puts a mask in the place of each range. Ranges that touch share one. */
export function replaceRanges(text: string, ranges: Range[]): string {
  let masked = ""
  let copiedUpTo = -1
  for (const [start, end] of ranges.sort((a, b) => a[0] - b[0])) {
    if (start === end) continue
    if (start > copiedUpTo) masked += text.slice(Math.max(copiedUpTo, 0), start) + MASK
    copiedUpTo = Math.max(copiedUpTo, end)
  }
  return copiedUpTo < 0 ? text : masked + text.slice(copiedUpTo)
}

/** Matches a sticky pattern at one position, or a global one from there on. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at
  return pattern.exec(text)
}

/** Finds a sticky pattern that ends with its one group, which is the secret. */
export function findPattern(
  pattern: RegExp,
  text: string,
  at: number,
  isSecret: (secret: string) => boolean = () => true,
): Range | undefined {
  const secret = matchAt(pattern, text, at)?.[1]
  const end = pattern.lastIndex
  if (!secret) return undefined
  // What stands just before a mask is the prefix that an earlier masking left.
  const isMasked = isSecret(secret) && !text.startsWith(MASK, end)
  return [isMasked ? end - secret.length : end, end]
}
