import { withoutTokens } from "../fresh/tokens"
import { getOrCreate } from "../get-or-create"
import type { Shape } from "./shape"
import { ShapeItems } from "./shape-items"

type Spelling = "exact" | "blurred"

/** Shorter text costs less to repeat than to look up. */
const MIN_SHARED_LENGTH = 64
/** A container that holds more is a whole history, which no other call repeats. */
const MAX_SHARED_COUNT = 200

/**
 * The shapes that one item compares. Every model call repeats the messages of the one before, so
 * equal parts are one object, and have a number in place of their text in a fingerprint.
 */
export class ShapeTable {
  readonly #texts = new Map<string, Shape>()
  readonly #shapes = new Map<string, Shape>()
  readonly #numbers = new Map<string, string>()

  ofText(text: string, build: (text: string) => Shape): Shape {
    if (text.length < MIN_SHARED_LENGTH) return build(text)
    return getOrCreate(this.#texts, text, () => build(text))
  }

  /** The first shape that was like this one. */
  share(shape: Shape): Shape {
    if ((shape.count ?? 0) > MAX_SHARED_COUNT) return shape
    const fingerprint = this.fingerprint(shape)
    return shape.exact ? getOrCreate(this.#shapes, fingerprint, () => shape) : shape
  }

  /** Equal for two shapes of this table exactly when they are alike in every label. */
  fingerprint(shape: Shape): string {
    return this.#spell(shape, "exact")
  }

  /** The same, without timestamps and UUIDs. It is the fingerprint if there are none. */
  blurred(shape: Shape): string {
    return this.#spell(shape, "blurred")
  }

  #spell(shape: Shape, spelling: Spelling): string {
    const known = shape[spelling]
    if (known) return known
    const change = spelling === "exact" ? String : withoutTokens
    const text = spellOut(shape, (child) => this.#spell(child, spelling), change)
    if (!shape.children && text.length < MIN_SHARED_LENGTH) return text
    shape[spelling] = getOrCreate(this.#numbers, text, () => `#${this.#numbers.size}`)
    return shape[spelling]
  }
}

/** A shape as text in which the order of fields plays no part. */
export function spellOut(
  { label, children }: Shape,
  spellChild: (child: Shape) => string = (child) => spellOut(child),
  change: (text: string) => string = String,
): string {
  if (!children) return change(label)
  if (children instanceof ShapeItems) return `${label}[${children.items.map(spellChild).join()}]`
  const parts: string[] = []
  for (const [key, child] of children) {
    parts.push(
      `${typeof key === "number" ? key : change(JSON.stringify(key))}:${spellChild(child)}`,
    )
  }
  return `${label}{${parts.sort().join()}}`
}
