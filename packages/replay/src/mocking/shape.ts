import {
  holdsMask,
  isMask,
  isStub,
  maskCredentials,
  toBase64,
  VARIABLE_MASK,
} from "@bitfab/core/integration"
import { type ShapeTable, spellOut } from "./shape-table"

/**
 * A value reduced to what matching compares. `label` is a leaf's value, or a container's type, in
 * a form that people can read and that no value of another type shares.
 */
export interface Shape {
  label: string
  children?: Map<string | number, Shape>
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

function container(label: string, entries: Iterable<[string | number, Shape]>): Shape {
  const shape = { label, children: new Map(entries), masked: false, stubbed: false }
  for (const child of shape.children.values()) {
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

function unordered(label: string, members: Shape[]): Shape {
  const sorted = members
    .map((shape) => ({ shape, text: spellOut(shape) }))
    .sort((a, b) => Number(a.text > b.text) - Number(a.text < b.text))
  return container(label, sorted.map(({ shape }) => shape).entries())
}

class ShapeBuilder {
  readonly #ancestors: object[] = []

  constructor(
    readonly table: ShapeTable,
    readonly ignored: ReadonlySet<string>,
  ) {}

  build(value: unknown): Shape {
    if (value === undefined || typeof value === "function") return ABSENT
    if (value instanceof AbortSignal) return ABSENT
    if (isMask(value)) return MASKED
    if (value === VARIABLE_MASK) return MASKED_VARIABLE
    if (isStub(value)) return stubShape(String(value))
    if (typeof value === "string") return this.table.ofText(value, stringLeaf)
    if (value instanceof URL) return textLeaf("URL", value.href)
    const label = leafLabel(value)
    if (label !== undefined) return this.table.share(leaf(label))

    const depth = this.#ancestors.indexOf(value as object)
    if (depth !== -1) return leaf(`Cycle(${this.#ancestors.length - depth})`)
    this.#ancestors.push(value as object)
    const shape = this.#object(value as object)
    this.#ancestors.pop()
    return this.table.share(shape)
  }

  #all(values: Iterable<unknown>): Shape[] {
    return Array.from(values, (value) => this.build(value))
  }

  #fields(label: string, entries: Iterable<[string, unknown]>): Shape {
    // An older recording may have a credential in a key, where the live value has its mask. If
    // masking makes two keys equal, the second is left as it is, so that no field goes uncompared.
    const seen = new Set<string>()
    const keyOf = (key: string): string => {
      const masked = maskCredentials(key)
      if (seen.has(masked)) return key
      seen.add(masked)
      return masked
    }
    const fields = [...entries]
      .filter(([key]) => !this.ignored.has(key))
      .map(([key, value]): [string, Shape] => [keyOf(key), this.build(value)])
    return container(
      label,
      fields.filter(([, shape]) => shape !== ABSENT),
    )
  }

  #object(value: object): Shape {
    if (Array.isArray(value)) return container("Array", this.#all(value).entries())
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
    return this.#fields(className, Object.entries(value))
  }
}

/** A field that is undefined, a function or an abort signal counts as not being there. */
export function shapeOf(value: unknown, table: ShapeTable, ignored: ReadonlySet<string>): Shape {
  return new ShapeBuilder(table, ignored).build(value)
}

/** The same goes for an argument, so that `f(1, undefined)` and `f(1, callback)` are `f(1)`. */
export function shapeOfArguments(
  args: readonly unknown[],
  table: ShapeTable,
  ignored: ReadonlySet<string>,
): Shape {
  const shapes = args.map((arg) => shapeOf(arg, table, ignored))
  return container(
    "Arguments",
    [...shapes.entries()].filter(([, shape]) => shape !== ABSENT),
  )
}
