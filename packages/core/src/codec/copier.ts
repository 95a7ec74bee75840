import { errorMessage } from "../errors/error-message"
import { LARGE_TEXT_LENGTH, MAX_PAYLOAD_BYTES, MAX_VALUE_DEPTH } from "../limits"
import { hides, type KeyRule } from "../masking/key-rules"
import { isOwn } from "../runtime/is-own"
import { warnOnce } from "../runtime/warn"
import { hook, pauseDiscovery } from "../subtree/hook"
import { type Description, describe, readFields } from "./describe"
import {
  disguise,
  EXTENSION_KEY,
  type Extension,
  type LeafExtension,
  needsDisguise,
  renameKeys,
} from "./extensions"
import { FUNCTION_PLACEHOLDER, MASK, stub, tooLargeStub } from "./markers"
import type { Redaction } from "./redaction"
import { LazySnapshot, plainSnapshot, type Snapshot } from "./snapshot"
import { type Visit, Visits } from "./visits"

export interface CopyRules {
  redaction: Redaction
  /** The prototypes of the classes in the tracer's `classes`, by name. */
  classes: ReadonlyMap<string, object>
}

type Fields = Record<string, unknown>
/** The name of the field that holds a value. An array's items share the array's. */
type Key = string | undefined

// An object met again is written out again, so that the JSON reads well on its own. Past this
// size it is only referred to, since objects that share their children multiply at every level.
const MAX_REPEATED_SIZE = 1_000_000
const MAX_SIZE_WITH_LARGE_TEXT = MAX_PAYLOAD_BYTES - 100_000
const BYTES_PER_OBJECT = 48
const MAX_RESERVED_ITEMS = 1024
/** A shorter key cannot hold a token or a URL with a credential. */
const MIN_SEARCHED_KEY_LENGTH = 20

/**
 * Copies a value into one that is safe to keep and to give to superjson: masked by its keys,
 * bounded, and with stubs for what cannot be recorded. Strings are shared and not read, so the cost
 * follows the number of fields and not their length. The snapshot searches their text later.
 */
export class Copier {
  /** Roughly the length as JSON, counting each object once. */
  private size = 0
  private repeatedSize = 0
  /** The memory that the copy takes beyond its `size`. */
  private overhead = 0
  private deepest = 0
  private isPlain = true
  private isExtended = false
  private mustDedupe = false
  private redactorFailed = false
  private firstStub: string | undefined = undefined
  private visits: Visits | undefined = undefined
  /** The rule of the key that holds the value being copied. */
  private rule: KeyRule = "ordinary"
  private headerListDepth = -1

  constructor(private readonly rules: CopyRules) {}

  /** Whether the value has outgrown any request, so that copying more of it is pointless. */
  get isFull(): boolean {
    return this.size > MAX_PAYLOAD_BYTES
  }

  /** Copies a value, or one part of it. Objects in earlier parts may since have changed. */
  part(value: unknown): unknown {
    // Copying runs the application's getters, `toJSON` and redactor, which are not its own calls.
    const copy = hook.enter ? this.pausedValue(value) : this.value(value, undefined, 0)
    this.visits?.release()
    this.visits = undefined
    return copy
  }

  finish(copy: unknown): Snapshot {
    if (this.redactorFailed) return plainSnapshot(MASK, MASK.length)
    if (this.isFull) return plainSnapshot(tooLargeStub(this.size), 64, tooLargeStub(this.size))
    const dedupe = this.mustDedupe || this.repeatedSize > MAX_REPEATED_SIZE
    const weight = this.size + this.overhead + (dedupe ? 0 : this.repeatedSize)
    const options = this.isPlain ? undefined : { dedupe, isExtended: this.isExtended }
    return new LazySnapshot(copy, this.rules.redaction, options, weight, this.firstStub)
  }

  private pausedValue(value: unknown): unknown {
    return pauseDiscovery(() => this.value(value, undefined, 0))
  }

  private value(value: unknown, key: Key, depth: number): unknown {
    if (typeof value === "string") return this.text(value, key)
    if (typeof value === "object" && value !== null) return this.object(value, key, depth)
    if (typeof value === "function") return this.leaf("function", FUNCTION_PLACEHOLDER)
    if (typeof value === "symbol") return this.stubbed(stub("Symbol"))
    if (!isJsonScalar(value)) this.isPlain = false
    this.size += 4
    return value
  }

  /** Copies a value that has a rule of its own. */
  private under(rule: KeyRule, value: unknown, key: Key, depth: number): unknown {
    const enclosing = this.rule
    if (rule === enclosing) return this.value(value, key, depth)
    const isHidden =
      rule === "all" ? value != null : rule === "credential" && ArrayBuffer.isView(value)
    this.rule = rule
    const copy = this.value(isHidden ? MASK : value, key, depth)
    this.rule = enclosing
    return copy
  }

  private text(original: string, key: Key): string {
    const { redaction } = this.rules
    let text = hides(this.rule, original) ? MASK : original
    if (redaction.hasRedactor && !this.redactorFailed) {
      // Credentials are masked first, since the function may edit one beyond recognition.
      const redacted = redaction.redact(redaction.maskText(text, key), key)
      this.redactorFailed = redacted === undefined
      text = redacted ?? MASK
    }
    if (this.wouldOverflow(text)) return this.stubbed(tooLargeStub(text.length + 2))
    this.size += text.length + 2
    if (isWide(text)) this.overhead += text.length
    return text
  }

  private object(value: object, key: Key, depth: number): unknown {
    if (depth >= MAX_VALUE_DEPTH) return this.stubbed(stub("too_deep"))
    this.visits ??= Visits.borrow()
    const earlier = this.visits.get(value)
    if (earlier) return this.repeated(earlier, depth)

    const visit = this.visits.add(value)
    const sizeBefore = this.size + this.repeatedSize
    const deepestBefore = this.deepest
    this.deepest = depth
    this.overhead += BYTES_PER_OBJECT
    this.size += 2
    try {
      visit.copy = this.contents(value, visit, key, depth + 1)
    } catch (error) {
      warnOnce("unreadable", `A value could not be read for recording: ${errorMessage(error)}`)
      visit.copy = this.stubbed(stub("unreadable"))
    }
    visit.size = this.size + this.repeatedSize - sizeBefore
    visit.height = this.deepest - depth
    if (deepestBefore > this.deepest) this.deepest = deepestBefore
    return visit.copy
  }

  private repeated({ copy, size, height }: Visit, depth: number): unknown {
    this.isPlain = false
    this.size += 16
    this.repeatedSize += Math.max(size, 0)
    this.deepest = Math.max(this.deepest, depth + height)
    // When superjson writes out a repeated part of a cycle, it can lose the link back.
    if (size < 0 || this.deepest >= MAX_VALUE_DEPTH) this.mustDedupe = true
    return copy
  }

  /** `depth` is that of the contents. */
  private contents(value: object, visit: Visit, key: Key, depth: number): unknown {
    if (Array.isArray(value)) return this.array(value, visit, key, depth)
    const prototype = Object.getPrototypeOf(value)
    if (prototype === Object.prototype || prototype === null) {
      const fields = readFields(value)
      if (isOnlyData(fields)) return this.fields(fields, visit, depth)
    }
    return this.described(describe(value, this.rules.classes), value, visit, key, depth)
  }

  private array(items: readonly unknown[], visit: Visit, key: Key, depth: number): unknown[] {
    const { keys } = this.rules.redaction
    // `fetch` also takes its headers as a list of pairs.
    const isHeaderPair = key === "headers" && depth === this.headerListDepth + 1
    if (key === "headers" && Array.isArray(items[0])) this.headerListDepth = depth
    let previous: unknown
    const { length } = items
    // An array that grows from nothing takes room for 17 items, and most hold one or two.
    const copy = new Array<unknown>(Math.min(length, MAX_RESERVED_ITEMS))
    visit.copy = copy
    for (let index = 0; index < length && !this.isFull; index++) {
      const item = items[index]
      copy[index] = this.under(keys.ofItem(previous, this.rule, isHeaderPair), item, key, depth)
      previous = item
    }
    this.size += copy.length
    return copy
  }

  private fields(copy: Fields, visit: Visit, depth: number, extension?: Extension): Fields {
    visit.copy = copy
    const { keys, maskText } = this.rules.redaction
    let hasRefusedKey = false
    let hasSecretKey = false
    for (const key in copy) {
      if (this.isFull) break
      if (!isOwn(copy, key)) continue
      const field = copy[key]
      const label = key === "value" ? (copy.name ?? copy.key) : undefined
      const value = this.under(keys.ofField(key, this.rule, label), field, key, depth)
      // The key is already the copy's own, so even `__proto__` is assigned as data.
      if (value !== field) copy[key] = value
      hasRefusedKey ||= needsDisguise(key)
      hasSecretKey ||= key.length >= MIN_SEARCHED_KEY_LENGTH && maskText(key) !== key
      this.size += key.length + 4
    }
    // This cannot wait for the snapshot, because superjson repeats keys in its notes.
    if (hasSecretKey) renameKeys(copy, distinct(maskText))
    if (hasRefusedKey) renameKeys(copy, disguise)
    if (extension) copy[EXTENSION_KEY] = extension
    if (hasRefusedKey || extension) this.extend()
    return copy
  }

  private described(
    description: Description,
    value: object,
    visit: Visit,
    key: Key,
    depth: number,
  ): unknown {
    if (description.as === "stub") return this.stubbed(description.text)
    if (description.as === "substitute")
      return this.substitute(description.value, visit, key, depth)
    const { keys } = this.rules.redaction
    this.isPlain = false
    switch (description.as) {
      case "copy":
        this.size += description.size
        return description.copy
      case "leaf":
        return this.leaf(description.extension, description.text)
      case "fields":
        return this.fields(description.fields, visit, depth, description.extension)
      case "Map":
        return this.map(value as Map<unknown, unknown>, visit, depth)
      case "Set":
        return this.set(value as Set<unknown>, visit, key, depth)
      case "URL": {
        const text = this.text(String(value), key)
        return URL.canParse(text) ? new URL(text) : text
      }
      case "URLSearchParams":
        return this.leaf(
          description.as,
          this.pairs(value as URLSearchParams, (name, text) => keys.ofParameter(name, text)),
        )
      case "Headers":
        return this.leaf(
          description.as,
          this.pairs(value as Headers, (name) => keys.of(name)),
        )
    }
  }

  private substitute(value: unknown, visit: Visit, key: Key, depth: number): unknown {
    // Copied as this visit's own contents, so that a cycle through `toJSON` is still a cycle.
    const isObject = typeof value === "object" && value !== null
    return isObject ? this.contents(value, visit, key, depth) : this.value(value, key, depth)
  }

  private map(map: Map<unknown, unknown>, visit: Visit, depth: number): Map<unknown, unknown> {
    const { keys } = this.rules.redaction
    const copy = new Map()
    visit.copy = copy
    for (const [key, item] of map) {
      if (this.isFull) break
      const name = typeof key === "string" ? key : undefined
      const rule = name === undefined ? this.rule : keys.ofField(name, this.rule)
      // As JSON, each entry is an array of its own.
      const copiedKey = this.under("ordinary", key, undefined, depth + 1)
      copy.set(copiedKey, this.under(rule, item, name, depth + 1))
    }
    return copy
  }

  private set(set: Set<unknown>, visit: Visit, key: Key, depth: number): Set<unknown> {
    const copy = new Set()
    visit.copy = copy
    for (const item of set) {
      if (this.isFull) break
      copy.add(this.value(item, key, depth))
    }
    return copy
  }

  private pairs(
    pairs: Iterable<[string, string]>,
    ruleOf: (key: string, text: string) => KeyRule,
  ): string[][] {
    return Array.from(pairs, ([key, text]) => [
      key,
      this.under(ruleOf(key, text), text, key, 0) as string,
    ])
  }

  private leaf(extension: LeafExtension, json: string | string[][]): Fields | string {
    if (typeof json === "string" && this.wouldOverflow(json)) {
      return this.stubbed(tooLargeStub(json.length + 2))
    }
    this.extend()
    if (typeof json === "string") this.size += json.length + 2
    return { [EXTENSION_KEY]: extension, json }
  }

  /** Whether a large text would leave too little room for the ordinary fields after it. */
  private wouldOverflow({ length }: string): boolean {
    return length >= LARGE_TEXT_LENGTH && this.size + length > MAX_SIZE_WITH_LARGE_TEXT
  }

  private extend(): void {
    this.isPlain = false
    this.isExtended = true
  }

  private stubbed(text: string): string {
    this.firstStub ??= text
    this.size += text.length + 2
    return text
  }
}

/** Numbers the keys that masking makes equal, so that no field is lost. */
function distinct(mask: (key: string) => string): (key: string) => string {
  const counts = new Map<string, number>()
  return (key) => {
    const masked = mask(key)
    const count = (counts.get(masked) ?? 0) + 1
    counts.set(masked, count)
    return count === 1 ? masked : `${masked} (${count})`
  }
}

/** Whether text takes two bytes a character in memory. Short text is only sampled. */
function isWide(text: string): boolean {
  if (text.length > 1024) return /[\u0100-\uffff]/.test(text)
  return text.length > 32 && (text.charCodeAt(2) | text.charCodeAt(9)) > 255
}

function isJsonScalar(value: unknown): boolean {
  if (typeof value === "number") return Number.isFinite(value) && !Object.is(value, -0)
  return value === null || typeof value === "boolean"
}

function isOnlyData(fields: Fields & { [Symbol.asyncIterator]?: unknown }): boolean {
  return typeof fields.toJSON !== "function" && fields[Symbol.asyncIterator] === undefined
}
