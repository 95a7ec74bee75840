import { isRecord } from "../is-record"
import { newId } from "../runtime/ids"
import { hasReferences, type Reference, replaceReferences } from "./references"

/**
 * Parses text in the shared form. Each piece is parsed once, and gives the same object or string
 * wherever it occurs, so the values must not be changed.
 */
export class SharedReader {
  readonly #values = new Map<string, unknown>()
  /** Holds a reference's place while its text is parsed. It is random, so no text can contain it. */
  readonly #mark = `~${newId()}`

  constructor(
    private readonly textOf: (name: string) => string | undefined,
    private readonly parse: (json: string) => unknown = JSON.parse,
    /** Makes a string's value from its parts, among which are values that it made earlier. */
    private readonly join = (parts: unknown[]): unknown =>
      parts.reduce((sum, part) => `${sum}${part}`),
  ) {}

  read(text: string): unknown {
    if (!hasReferences(text)) return this.parse(text)
    const found: Reference[] = []
    const json = replaceReferences(text, (reference) => {
      const place = this.#mark + (found.push(reference) - 1) + this.#mark
      if (reference.kind === "text") return place
      return reference.kind === "fields" ? `"${place}":0` : `"${place}"`
    })
    return this.#fill(this.parse(json), found)
  }

  #valueOf({ name }: Reference): unknown {
    if (!this.#values.has(name)) {
      const text = this.textOf(name)
      if (text === undefined) throw new Error(`The shared piece ${name} is missing.`)
      this.#values.set(name, this.read(text))
    }
    return this.#values.get(name)
  }

  /** The reference whose place `value` holds, if that is all there is to it. */
  #placed(value: unknown, found: Reference[]): Reference | undefined {
    if (typeof value !== "string" || !value.startsWith(this.#mark)) return undefined
    const reference = found[Number.parseInt(value.slice(this.#mark.length), 10)]
    return reference?.kind === "text" ? undefined : reference
  }

  #fill(value: unknown, found: Reference[]): unknown {
    if (typeof value === "string") return this.#fillString(value, found)
    if (Array.isArray(value)) return this.#fillArray(value, found)
    return isRecord(value) ? this.#fillObject(value, found) : value
  }

  #fillString(text: string, found: Reference[]): unknown {
    const whole = this.#placed(text, found)
    if (whole) return this.#valueOf(whole)
    const parts = text
      .split(this.#mark)
      .map((part, at) => (at % 2 === 0 ? part : this.#valueOf(found[Number(part)] as Reference)))
    return parts.length === 1 ? text : this.join(parts)
  }

  #fillArray(items: unknown[], found: Reference[]): unknown[] {
    const filled: unknown[] = []
    for (const item of items) {
      const placed = this.#placed(item, found)
      if (placed?.kind !== "items") filled.push(this.#fill(item, found))
      else for (const each of this.#valueOf(placed) as unknown[]) filled.push(each)
    }
    return filled
  }

  #fillObject(fields: object, found: Reference[]): object {
    return Object.fromEntries(
      Object.entries(fields).flatMap(([key, value]) => {
        const placed = this.#placed(key, found)
        if (!placed) return [[key, this.#fill(value, found)]]
        return Object.entries(this.#valueOf(placed) as object)
      }),
    )
  }
}
