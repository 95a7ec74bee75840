import { MAX_VALUE_BYTES } from "../limits"
import { toBase64 } from "./base64"
import { type Extension, type LeafExtension, setOwn } from "./extensions"
import { isoDate } from "./iso-date"
import { SIGNAL_PLACEHOLDER, stub, tooLargeStub } from "./markers"
import { hasPrivateState } from "./private-state"

type Fields = Record<string, unknown>

/** What is recorded for an object that is not plain data. */
export type Description =
  | { as: "stub"; text: string }
  | { as: "Date"; text: string }
  /** Something that superjson writes by itself, and that holds no text to mask. */
  | { as: "superjson"; value: object; size: number }
  | { as: "leaf"; extension: LeafExtension; text: string }
  | { as: "fields"; fields: Fields; extension?: Extension }
  /** What the object offers in its own place, as `toJSON` does. */
  | { as: "substitute"; value: unknown }
  | { as: "Map" | "Set" | "URL" | "URLSearchParams" | "Headers" }

// Their state is hidden, or reading it would take it from the application.
const OPAQUE_TAGS = new Set(["Request", "Response", "Blob", "File", "FormData"])

/** `classes` holds the prototypes of the tracer's `classes`, by name. */
export function describe(value: object, classes: ReadonlyMap<string, object>): Description {
  if (value instanceof Date) return describeDate(value)
  // Tags, unlike `instanceof`, also recognise values from another realm.
  const tag = Object.prototype.toString.call(value).slice(8, -1)
  if (ArrayBuffer.isView(value)) return describeView(value, tag)
  if (tag === "Error" || value instanceof Error) return describeError(value as Error)
  switch (tag) {
    case "Map":
    case "Set":
    case "URL":
    case "URLSearchParams":
    case "Headers":
      return { as: tag }
    case "Date":
      return describeDate(value as Date)
    case "RegExp":
      return { as: "superjson", value: new RegExp(value as RegExp), size: String(value).length }
    case "AbortSignal":
      return { as: "leaf", extension: tag, text: SIGNAL_PLACEHOLDER }
    case "ArrayBuffer":
    case "SharedArrayBuffer":
      return describeBytes(new Uint8Array(value as ArrayBuffer), "ArrayBuffer")
    case "String":
    case "Number":
    case "Boolean":
      return { as: "substitute", value: value.valueOf() }
    default:
      return describeInstance(value, tag, classes)
  }
}

/** A shallow copy. A getter that throws costs only its own field. */
export function readFields(value: object): Fields {
  try {
    return { ...value }
  } catch {
    const fields = {}
    for (const key of Object.keys(value)) setOwn(fields, key, readField(value, key))
    return fields
  }
}

function readField(value: object, key: string): unknown {
  try {
    return Reflect.get(value, key)
  } catch {
    return stub("throwing getter")
  }
}

export function hasMethod(value: object, name: string | symbol): boolean {
  // `in` comes first because an RPC proxy answers every read with a callable.
  return name in value && typeof (value as Record<string | symbol, unknown>)[name] === "function"
}

function classNameOf(value: object): string {
  const name: unknown = Object.getPrototypeOf(value)?.constructor?.name
  return typeof name === "string" ? name : ""
}

function describeDate(date: Date): Description {
  if (Number.isNaN(date.getTime()))
    return { as: "leaf", extension: "Invalid Date", text: "Invalid Date" }
  return { as: "Date", text: isoDate(date) }
}

/** superjson would write each byte as a number, nearly three times the size of base64. */
function describeBytes(bytes: Uint8Array, extension: LeafExtension): Description {
  const encodedBytes = Math.ceil(bytes.length / 3) * 4 + 2
  if (encodedBytes > MAX_VALUE_BYTES) return { as: "stub", text: tooLargeStub(encodedBytes) }
  return { as: "leaf", extension, text: toBase64(bytes) }
}

function describeView(view: ArrayBufferView, tag: string): Description {
  if (tag === "Uint8Array" || tag === "DataView") {
    const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength)
    return describeBytes(bytes, globalThis.Buffer?.isBuffer(view) ? "Buffer" : tag)
  }
  // Each element becomes a number of its own.
  const size = (view as Int8Array).length * 8
  if (size > MAX_VALUE_BYTES) return { as: "stub", text: tooLargeStub(size) }
  const TypedArray = Reflect.get(globalThis, tag) as new (source: object) => object
  return { as: "superjson", value: new TypedArray(view), size }
}

function describeError(error: Error): Description {
  // The stack differs between runs, and would make equal errors unequal.
  const { stack: _stack, ...own } = readFields(error)
  const fields: Fields = { name: error.name, message: error.message, ...own }
  for (const key of ["cause", "errors"]) {
    if (Object.hasOwn(error, key)) fields[key] = readField(error, key)
  }
  return { as: "fields", fields, extension: `error ${classNameOf(error)}` }
}

function isOpaque(value: object, tag: string): boolean {
  return (
    OPAQUE_TAGS.has(tag) ||
    hasMethod(value, "then") ||
    hasMethod(value, "getReader") ||
    hasMethod(value, Symbol.asyncIterator) ||
    (hasMethod(value, "pipe") && hasMethod(value, "on"))
  )
}

function describeInstance(
  value: object,
  tag: string,
  classes: ReadonlyMap<string, object>,
): Description {
  const name = classNameOf(value)
  if (isOpaque(value, tag)) return { as: "stub", text: stub(name || tag) }
  const hasFields = Object.keys(value).length > 0
  const isListed = classes.get(name) === Object.getPrototypeOf(value)
  if (hasMethod(value, "toJSON") && !(isListed && hasFields)) {
    const json = (value as { toJSON(): unknown }).toJSON()
    if (json !== value) return { as: "substitute", value: json }
  }
  const isPlain = tag === "Object" && name === "Object"
  if (!hasFields && !isPlain) return { as: "stub", text: stub(name || tag) }
  // The name is kept for every class, so that listing it later revives old recordings too.
  const fields = readFields(value)
  if (hasPrivateState(Object.getPrototypeOf(value))) {
    return { as: "fields", fields, extension: `partial ${name}` }
  }
  return { as: "fields", fields, extension: isPlain || !name ? undefined : `class ${name}` }
}
