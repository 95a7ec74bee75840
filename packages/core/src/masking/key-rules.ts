import { holdsMask } from "../codec/markers"
import {
  isCredentialParameter,
  kindOfInnerName,
  kindOfName,
  looksRandom,
  type NameKind,
} from "./credential-names"

/** How the value under a key is masked. "all" and "keep" come from the user's `redact` option. */
export type KeyRule = NameKind | "all" | "keep"

const MAX_REMEMBERED_KEYS = 4096
const MAX_REMEMBERED_LENGTH = 64
const MIN_SLICE_LENGTH = 13
const MAX_READ_LENGTH = 256
/** Values that hide nothing. The words are those of `fetch`'s `credentials` option. */
const NOT_SECRET = new Set(["", "include", "omit", "same-origin"])

function normalize(key: string): string {
  return key.toLowerCase().replace(/[\s_.-]/g, "")
}

/**
 * The engine's one copy of a name. It equals an object's key by identity, which is the fastest
 * comparison, and unlike a slice it keeps no longer text in memory.
 */
function interned(name: string): string {
  // A shorter name is never a slice, and a Map's keys are often seen only once.
  if (name.length < MIN_SLICE_LENGTH) return name
  return Object.keys({ [name]: true })[0] as string
}

/** Whether text is masked whole under a key that has this rule. */
export function hides(rule: KeyRule, text: string): boolean {
  if (rule === "ordinary" || rule === "keep") return false
  if (rule === "all") return true
  return !NOT_SECRET.has(text) && (rule !== "ambiguous" || (looksRandom(text) && !holdsMask(text)))
}

/** Decides which keys hold credentials, for objects and for names inside text alike. */
export class KeyRules {
  private readonly chosen = new Map<string, KeyRule>()
  private readonly remembered = new Map<string, KeyRule>()

  constructor(keys: readonly string[] = [], keep: readonly string[] = []) {
    for (const key of keep) this.chosen.set(normalize(key), "keep")
    for (const key of keys) this.chosen.set(normalize(key), "all")
  }

  of(key: string): KeyRule {
    return this.remembered.get(key) ?? this.lookUp(key)
  }

  /**
   * The rule for a field of an object that is under the rule `enclosing`. `label` is the object's
   * `name` or `key`, which names its `value`, as in a list of headers or environment variables.
   */
  ofField(key: string, enclosing: KeyRule, label?: unknown): KeyRule {
    let rule = this.of(key)
    if (rule === "ordinary" && key === "value" && typeof label === "string") rule = this.of(label)
    if (enclosing === "ordinary" || enclosing === "keep") return rule
    if (enclosing === "all") return enclosing
    return rule === "ordinary" || rule === "ambiguous" ? kindOfInnerName(key, enclosing) : rule
  }

  /**
   * The rule for an array's item. The item before it names it when that is a command's flag, or
   * the first half of a pair in a list of headers.
   */
  ofItem(previous: unknown, enclosing: KeyRule, isHeaderPair: boolean): KeyRule {
    if (enclosing !== "ordinary" || typeof previous !== "string") return enclosing
    const isName = isHeaderPair || (previous.length < 40 && /^--[\w-]+$/.test(previous))
    return isName ? this.of(previous) : enclosing
  }

  /** The rule for a parameter of a URL's query. */
  ofParameter(name: string, value: string): KeyRule {
    const rule = this.of(name)
    if (rule !== "ordinary" && rule !== "ambiguous") return rule
    return isCredentialParameter(name, value) ? "credential" : rule
  }

  private lookUp(key: string): KeyRule {
    // A long key is not remembered, and may be asked about once for each value after it.
    const name = key.slice(-MAX_READ_LENGTH)
    const rule = (this.chosen.size > 0 && this.chosen.get(normalize(name))) || kindOfName(name)
    if (this.remembered.size >= MAX_REMEMBERED_KEYS) this.remembered.clear()
    if (key.length <= MAX_REMEMBERED_LENGTH) this.remembered.set(interned(key), rule)
    return rule
  }
}
