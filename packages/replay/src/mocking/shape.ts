import {
  holdsMask,
  isMask,
  isStub,
  maskCredentials,
  toBase64,
  VARIABLE_MASK,
} from "@bitfab/core/integration"
import { ShapeItems } from "./shape-items"
import { type ShapeTable, spellOut } from "./shape-table"

export interface Children extends Iterable<[string | number, Shape]> {
  readonly size: number
  get(key: string | number): Shape | undefined
  keys(): Iterable<string | number>
  values(): Iterable<Shape>
}

/**
 * A value reduced to what matching compares. `label` is a leaf's value, or a container's type, in
 * a form that people can read and that no value of another type shares.
 */
export interface Shape {
  label: string
  children?: Children
  /** How many values a container holds, at any depth. */
  count?: number
  /** The text of a string or a URL, for comparisons that look inside it. */
  text?: { kind: "string" | "URL"; value: string }
  /** It is, or holds, a value that is masked in whole or in part. */
  masked: boolean
  /** It is, or holds, a stub, so it equals nothing. */
  stubbed: boolean
  /** Its fingerprints, where its table has given them a number. */
  exact?: string
  blurred?: string
}

const MAX_LISTED_BYTES = 64

const ABSENT = leaf("undefined")
export const MASKED: Shape = { label: "(masked)", masked: true, stubbed: false }
export const MASKED_VARIABLE: Shape = { ...MASKED, label: "(masked variable)" }

function leaf(label: string): Shape {
  return { label, masked: false, stubbed: false }
}

function textLeaf(kind: "string" | "URL", value: string): Shape {
  const quoted = JSON.stringify(value)
  const label = kind === "string" ? quoted : `${kind}(${quoted})`
  return { label, text: { kind, value }, masked: holdsMask(value), stubbed: false }
}

function stringLeaf(value: string): Shape {
  return textLeaf("string", value)
}

export function stubShape(label: string): Shape {
  return { label, masked: false, stubbed: true }
}

function container(label: string, children: Children): Shape {
  const shape = { label, children, count: children.size, masked: false, stubbed: false }
  for (const child of children.values()) {
    shape.count += child.count ?? 0
    shape.masked ||= child.masked
    shape.stubbed ||= child.stubbed
  }
  return shape
}

function bytesLabel(type: string, bytes: Uint8Array): string {
  return `${type}(${bytes.length > MAX_LISTED_BYTES ? toBase64(bytes) : bytes.join()})`
}

function leafLabel(value: unknown): string | undefined {
  if (typeof value === "bigint") return `${value}n`
  if (typeof value !== "object" || value === null) return String(value)
  if (value instanceof Date) return `Date(${value.toJSON()})`
  if (value instanceof RegExp) return `RegExp(${JSON.stringify(String(value))})`
  if (value instanceof ArrayBuffer) return bytesLabel("ArrayBuffer", new Uint8Array(value))
  if (!ArrayBuffer.isView(value)) return undefined
  const bytes = new Uint8Array(value.buffer, value.byteOffset, value.byteLength)
  return bytesLabel(value.constructor.name, bytes)
}

function isPlainData(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false
  return Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype
}

function unordered(label: string, members: Shape[]): Shape {
  const sorted = members
    .map((shape) => ({ shape, text: spellOut(shape) }))
    .sort((a, b) => Number(a.text > b.text) - Number(a.text < b.text))
  return container(label, new ShapeItems(sorted.map(({ shape }) => shape)))
}

/**
 * An older recording may have a credential in a key, where the live value has its mask. If masking
 * makes two keys equal, the second is left as it is, so that no field goes uncompared.
 */
function byMaskedKey(fields: [string, Shape][]): Children {
  const seen = new Set<string>()
  const children = new Map<string, Shape>()
  for (const [key, shape] of fields) {
    const masked = maskCredentials(key)
    if (shape !== ABSENT) children.set(seen.has(masked) ? key : masked, shape)
    seen.add(masked)
  }
  return children
}

class ShapeBuilder {
  readonly #ancestors: object[] = []

  constructor(
    readonly table: ShapeTable,
    readonly ignored: ReadonlySet<string>,
  ) {}

  /**
   * `like` is a shape that the value may well have, from the same place in an earlier call. Checking
   * that costs far less than building it again, and a history repeats nearly all of the last one.
   */
  build(value: unknown, like?: Shape): Shape {
    if (like?.text?.kind === "string" && like.text.value === value) return like
    if (isPlainData(value)) return this.#container(value as object, like)
    if (value === undefined || typeof value === "function") return ABSENT
    if (value instanceof AbortSignal) return ABSENT
    if (isMask(value)) return MASKED
    if (value === VARIABLE_MASK) return MASKED_VARIABLE
    if (isStub(value)) return stubShape(String(value))
    if (typeof value === "string") return this.table.ofText(value, stringLeaf)
    if (value instanceof URL) return textLeaf("URL", value.href)
    const label = leafLabel(value)
    if (label !== undefined) {
      const isLike = like?.label === label && !like.children && !like.stubbed
      return isLike ? like : this.table.share(leaf(label))
    }
    return this.#container(value as object, like)
  }

  #container(value: object, like: Shape | undefined): Shape {
    const depth = this.#ancestors.indexOf(value)
    if (depth !== -1) return leaf(`Cycle(${this.#ancestors.length - depth})`)
    this.#ancestors.push(value)
    const shape = this.#object(value, like)
    this.#ancestors.pop()
    return shape === like ? like : this.table.share(shape)
  }

  #all(values: Iterable<unknown>): Shape[] {
    return Array.from(values, (value) => this.build(value))
  }

  #items(values: unknown[], like: Shape | undefined): Shape {
    const items = new Array<Shape>(values.length)
    let isLike = like?.label === "Array" && like.children?.size === values.length
    for (let index = 0; index < values.length; index++) {
      const likeItem = like?.children?.get(index)
      const item = this.build(values[index], likeItem)
      isLike &&= item === likeItem
      items[index] = item
    }
    return like && isLike ? like : container("Array", new ShapeItems(items))
  }

  #fields(label: string, entries: Iterable<[string, unknown]>, like?: Shape): Shape {
    const fields: [string, Shape][] = []
    let isLike = like?.label === label
    let present = 0
    for (const [key, value] of entries) {
      if (this.ignored.has(key)) continue
      const likeField = like?.children?.get(key)
      const field = this.build(value, likeField)
      fields.push([key, field])
      if (field === ABSENT) continue
      isLike &&= field === likeField
      present++
    }
    const isSame = like && isLike && like.children?.size === present
    return isSame ? like : container(label, byMaskedKey(fields))
  }

  #object(value: object, like: Shape | undefined): Shape {
    if (Array.isArray(value)) return this.#items(value, like)
    if (isPlainData(value)) return this.#fields("Object", Object.entries(value), like)
    if (value instanceof Set) return unordered("Set", this.#all(value))
    if (value instanceof Map) {
      const named = [...value.keys()].every((key) => typeof key === "string")
      return named ? this.#fields("Map", value) : unordered("Map", this.#all(value))
    }
    if (value instanceof Headers) return this.#fields("Headers", value)
    if (value instanceof URLSearchParams) {
      const names = [...new Set(value.keys())]
      return this.#fields(
        "URLSearchParams",
        names.map((name) => [name, value.getAll(name)]),
      )
    }
    if (value instanceof Error) {
      const { name, message, cause } = value
      const own = Object.entries(value).filter(([key]) => key !== "stack")
      return this.#fields("Error", [...own, ...Object.entries({ name, message, cause })])
    }
    const className = Object.getPrototypeOf(value)?.constructor?.name ?? "Object"
    return this.#fields(className, Object.entries(value), like)
  }
}

/** A field that is undefined, a function or an abort signal counts as not being there. */
export function shapeOf(
  value: unknown,
  table: ShapeTable,
  ignored: ReadonlySet<string>,
  like?: Shape,
): Shape {
  return new ShapeBuilder(table, ignored).build(value, like)
}

/** The same goes for an argument, so that `f(1, undefined)` and `f(1, callback)` are `f(1)`. */
export function shapeOfArguments(
  args: readonly unknown[],
  table: ShapeTable,
  ignored: ReadonlySet<string>,
  like?: Shape,
): Shape {
  const shapes = args.map((arg, index) => shapeOf(arg, table, ignored, like?.children?.get(index)))
  return container(
    "Arguments",
    new Map([...shapes.entries()].filter(([, shape]) => shape !== ABSENT)),
  )
}
