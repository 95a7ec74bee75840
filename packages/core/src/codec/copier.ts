import { errorMessage } from "../errors/error-message"
import { LARGE_TEXT_LENGTH, MAX_QUEUE_BYTES, MAX_VALUE_BYTES, MAX_VALUE_DEPTH } from "../limits"
import { hides, type KeyRule } from "../masking/key-rules"
import { isOwn } from "../runtime/is-own"
import { isWide } from "../runtime/is-wide"
import { shortLivedArray } from "../runtime/short-lived"
import { warnOnce } from "../runtime/warn"
import { hook, pauseDiscovery } from "../subtree/hook"
import { type Description, describe, readFields } from "./describe"
import { type LeafExtension, renameKeys } from "./extensions"
import { FUNCTION_PLACEHOLDER, MASK, stub, tooLargeStub } from "./markers"
import type { Redaction } from "./redaction"
import { LazySnapshot, plainSnapshot, type Snapshot } from "./snapshot"
import { superjson } from "./superjson"
import { type Place, TypeNotes } from "./type-notes"
import { isLost, newVisit, type Visit, Visits } from "./visits"

export interface CopyRules {
  redaction: Redaction
  /** The prototypes of the classes in the tracer's `classes`, by name. */
  classes: ReadonlyMap<string, object>
}

type Fields = Record<string, unknown>
/** The name of the field that holds a value. An array's items share the array's. */
type Key = string | undefined

// An object met again is written out again, so that the JSON reads well on its own. Past this
// size it is only referred to.
const MAX_REPEATED_SIZE = 1_000_000
// Objects that share their children multiply at every level, and soon outgrow all that is distinct.
const MAX_MULTIPLIED_SIZE = 50_000
const MAX_SIZE_WITH_LARGE_TEXT = MAX_VALUE_BYTES - 100_000
/** A heavier copy would never find room in the queue. */
const MAX_WEIGHT = MAX_QUEUE_BYTES * 0.85
const BYTES_PER_OBJECT = 48
const BYTES_PER_NOTE = 80
/** A shorter key cannot hold a token or a URL with a credential. */
const MIN_SEARCHED_KEY_LENGTH = 20

/**
 * Copies a value into JSON that is safe to keep: masked by its keys, bounded, with stubs for what
 * cannot be recorded and notes on the types that JSON lacks. Strings are shared and not read, so the
 * cost follows the number of fields and not their length. The snapshot searches their text later.
 *
 * It is also the place of the value that it is copying.
 */
export class Copier implements Place {
  parent: Place | undefined = undefined
  step: Place["step"] = undefined
  /** Roughly the length as JSON, counting each object once. */
  private size = 0
  private repeatedSize = 0
  /** The memory that the copy takes beyond its `size`. */
  private overhead = 0
  private deepest = 0
  private redactorFailed = false
  private firstStub: string | undefined = undefined
  private visits: Visits | undefined = undefined
  private typeNotes: TypeNotes | undefined = undefined
  /** The rule of the key that holds the value being copied. */
  private rule: KeyRule = "ordinary"
  private headerListDepth = -1

  constructor(private readonly rules: CopyRules) {}

  /** Whether the value has outgrown its limit, so that copying more of it is pointless. */
  get isFull(): boolean {
    return this.size > MAX_VALUE_BYTES || this.size + this.overhead > MAX_WEIGHT
  }

  /** Copies a value, or the part of one at `place`. Objects in earlier parts may since have changed. */
  part(value: unknown, place?: Place): unknown {
    this.parent = place?.parent
    this.step = place?.step
    // Copying runs the application's getters, `toJSON` and redactor, which are not its own calls.
    const copy = hook.enter ? this.pausedValue(value) : this.value(value, undefined, 0)
    this.visits?.release()
    this.visits = undefined
    return copy
  }

  finish(json: unknown): Snapshot {
    if (this.redactorFailed) return plainSnapshot(MASK, MASK.length)
    if (this.isFull) return plainSnapshot(tooLargeStub(this.size), 64, tooLargeStub(this.size))
    const { typeNotes, rules } = this
    const weight = this.size + this.overhead + this.repeatedSize + (typeNotes?.size ?? 0)
    return new LazySnapshot(json, typeNotes?.toMeta(), rules.redaction, weight, this.firstStub)
  }

  /** For adding one note. */
  private get notes(): TypeNotes {
    this.overhead += BYTES_PER_NOTE
    this.typeNotes ??= new TypeNotes()
    return this.typeNotes
  }

  private pausedValue(value: unknown): unknown {
    return pauseDiscovery(() => this.value(value, undefined, 0))
  }

  private value(value: unknown, key: Key, depth: number): unknown {
    if (typeof value === "string") return this.text(value, key)
    if (typeof value === "object" && value !== null) return this.object(value, key, depth)
    if (typeof value === "function") return this.leaf("function", FUNCTION_PLACEHOLDER)
    if (typeof value === "symbol") return this.stubbed(stub("Symbol"))
    this.size += 4
    if (isJsonScalar(value)) return value
    return value === undefined ? this.typed("undefined", null) : this.bySuperjson(value)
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
    if (earlier && !isLost(earlier)) return this.repeated(value, earlier, key, depth)
    return this.visit(value, this.visits.add(value), key, depth)
  }

  private visit(value: object, visit: Visit, key: Key, depth: number): unknown {
    visit.parent = this.parent
    visit.step = this.step
    const sizeBefore = this.size + this.repeatedSize
    const deepestBefore = this.deepest
    this.deepest = depth
    this.overhead += BYTES_PER_OBJECT
    this.size += 2
    try {
      visit.copy = this.contents(value, visit, key, depth + 1)
    } catch (error) {
      warnOnce("unreadable", `A value could not be read for recording: ${errorMessage(error)}`)
      this.typeNotes?.remove(visit)
      visit.copy = this.stubbed(stub("unreadable"))
    }
    this.parent = visit.parent
    visit.size = this.size + this.repeatedSize - sizeBefore
    visit.height = this.deepest - depth
    if (deepestBefore > this.deepest) this.deepest = deepestBefore
    return visit.copy
  }

  /** Decoding puts the first copy here, so what stands here until then is only for people to read. */
  private repeated(value: object, first: Visit, key: Key, depth: number): unknown {
    const { copy, size, height } = first
    const isCycle = size < 0
    const room = size > this.size ? MAX_MULTIPLIED_SIZE : MAX_REPEATED_SIZE
    const fits = this.repeatedSize + size <= room && depth + height < MAX_VALUE_DEPTH
    this.size += 16
    if (!isCycle && fits && (typeof copy !== "object" || copy === null)) {
      // It needs its type again, or a Set would merge it with an equal text.
      const again = newVisit()
      const notedSize = this.typeNotes?.size
      this.visit(value, again, key, depth)
      if (this.typeNotes?.size !== notedSize) this.notes.addRepeat(first, again)
      return again.copy
    }
    this.notes.addRepeat(first, this)
    if (isCycle || !fits) return null
    this.repeatedSize += size
    this.deepest = Math.max(this.deepest, depth + height)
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
    const copy = shortLivedArray(length)
    this.parent = visit
    for (let index = 0; index < length && !this.isFull; index++) {
      const item = items[index]
      this.step = index
      copy[index] = this.under(keys.ofItem(previous, this.rule, isHeaderPair), item, key, depth)
      previous = item
    }
    this.size += copy.length
    return copy
  }

  private fields(copy: Fields, visit: Visit, depth: number): Fields {
    const { keys, maskText } = this.rules.redaction
    let rename: ((key: string) => string) | undefined
    this.parent = visit
    for (const key in copy) {
      if (this.isFull) break
      if (!isOwn(copy, key)) continue
      // This cannot wait for the snapshot, because the notes repeat the keys.
      if (key.length >= MIN_SEARCHED_KEY_LENGTH && !rename && maskText(key) !== key) {
        rename = maskedNames(copy, maskText)
      }
      this.step = rename ? rename(key) : key
      const field = copy[key]
      const label = key === "value" ? (copy.name ?? copy.key) : undefined
      const value = this.under(keys.ofField(key, this.rule, label), field, key, depth)
      // The key is already the copy's own, so even `__proto__` is assigned as data.
      if (value !== field) copy[key] = value
      this.size += key.length + 4
    }
    if (rename) renameKeys(copy, rename)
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
    switch (description.as) {
      case "Date":
        this.size += description.text.length + 2
        return this.typed("Date", description.text)
      case "superjson":
        this.size += description.size
        return this.bySuperjson(description.value)
      case "leaf":
        return this.leaf(description.extension, description.text)
      case "fields":
        if (description.extension) this.notes.addExtension(visit, description.extension)
        return this.fields(description.fields, visit, depth)
      case "Map":
        return this.map(value as Map<unknown, unknown>, visit, depth)
      case "Set":
        return this.set(value as Set<unknown>, visit, key, depth)
      case "URL": {
        const text = this.text(String(value), key)
        return URL.canParse(text) ? this.typed("URL", new URL(text).href) : text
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

  private map(map: Map<unknown, unknown>, visit: Visit, depth: number): unknown[] {
    const { keys } = this.rules.redaction
    const endNotes = this.notes.addContainer(visit, "map")
    const entries = shortLivedArray(0)
    for (const [key, item] of map) {
      if (this.isFull) break
      const name = typeof key === "string" ? key : undefined
      const rule = name === undefined ? this.rule : keys.ofField(name, this.rule)
      // Each entry is an array of its own.
      this.parent = { parent: visit, step: entries.length }
      this.overhead += BYTES_PER_OBJECT
      this.step = 0
      const entry = shortLivedArray(2)
      entry[0] = this.under("ordinary", key, undefined, depth + 1)
      this.step = 1
      entry[1] = this.under(rule, item, name, depth + 1)
      entries.push(entry)
    }
    endNotes()
    return entries
  }

  private set(set: Set<unknown>, visit: Visit, key: Key, depth: number): unknown[] {
    const endNotes = this.notes.addContainer(visit, "set")
    const items = shortLivedArray(0)
    this.parent = visit
    for (const item of set) {
      if (this.isFull) break
      this.step = items.length
      items.push(this.value(item, key, depth))
    }
    endNotes()
    return items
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

  private leaf(extension: LeafExtension, json: string | string[][]): unknown {
    if (typeof json === "string" && this.wouldOverflow(json)) {
      return this.stubbed(tooLargeStub(json.length + 2))
    }
    this.notes.addExtension(this, extension)
    if (typeof json === "string") this.size += json.length + 2
    return json
  }

  private typed(type: unknown, json: unknown): unknown {
    this.notes.add(this, type)
    return json
  }

  private bySuperjson(value: unknown): unknown {
    const { json, meta } = superjson.serialize(value)
    return Array.isArray(meta?.values) ? this.typed(meta.values[0], json) : json
  }

  /** Whether a large text would leave too little room for the ordinary fields after it. */
  private wouldOverflow({ length }: string): boolean {
    return length >= LARGE_TEXT_LENGTH && this.size + length > MAX_SIZE_WITH_LARGE_TEXT
  }

  private stubbed(text: string): string {
    this.firstStub ??= text
    this.size += text.length + 2
    return text
  }
}

/** Each key's masked name. Those that masking makes equal are numbered, so that no field is lost. */
function maskedNames(fields: Fields, mask: (key: string) => string): (key: string) => string {
  const counts = new Map<string, number>()
  const names = new Map<string, string>()
  for (const key of Object.keys(fields)) {
    const masked = key.length >= MIN_SEARCHED_KEY_LENGTH ? mask(key) : key
    const count = (counts.get(masked) ?? 0) + 1
    counts.set(masked, count)
    names.set(key, count === 1 ? masked : `${masked} (${count})`)
  }
  return (key) => names.get(key) as string
}

function isJsonScalar(value: unknown): boolean {
  if (typeof value === "number") return Number.isFinite(value) && !Object.is(value, -0)
  return value === null || typeof value === "boolean"
}

function isOnlyData(fields: Fields & { [Symbol.asyncIterator]?: unknown }): boolean {
  return typeof fields.toJSON !== "function" && fields[Symbol.asyncIterator] === undefined
}
