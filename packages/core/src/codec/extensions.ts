import { fromBase64 } from "./base64"

const REVIVERS = {
  function: () => function placeholder(): void {},
  AbortSignal: () => new AbortController().signal,
  "Invalid Date": () => new Date(Number.NaN),
  Headers: (entries: [string, string][]) => new Headers(entries),
  URLSearchParams: (entries: string[][]) => new URLSearchParams(entries),
  Uint8Array: fromBase64,
  Buffer: (text: string) => globalThis.Buffer?.from(text, "base64") ?? fromBase64(text),
  ArrayBuffer: (text: string) => fromBase64(text).buffer,
  DataView: (text: string) => new DataView(fromBase64(text).buffer),
}

/** A type that holds no other values. */
export type LeafExtension = keyof typeof REVIVERS

/**
 * superjson's own errors lose their fields, and its classes must be known to every reader. A
 * "partial" is an instance of a class that also has `#private` fields, which were not recorded.
 */
export type Extension = LeafExtension | `${"error" | "class" | "partial"} ${string}`

export function isLeafExtension(extension: string): extension is LeafExtension {
  return Object.hasOwn(REVIVERS, extension)
}

export function reviveLeaf(extension: LeafExtension, json: unknown): unknown {
  try {
    return REVIVERS[extension](json as never)
  } catch {
    // A redactor can leave text that a header may not hold.
    return json
  }
}

const BUILT_IN_ERRORS = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError]

/** A real error of the nearest built-in class, with no fields of its own yet. */
export function createError(className: string, { name, message }: Record<string, unknown>): Error {
  if (className === "DOMException") return new DOMException(String(message), String(name))
  if (className === "AggregateError") return new AggregateError([])
  return new (BUILT_IN_ERRORS.find((candidate) => candidate.name === name) ?? Error)()
}

/** superjson refuses these keys, which are ordinary data to us, so it sees them with one more "~". */
export function needsDisguise(key: string): boolean {
  const bare = key[0] === "~" ? key.replace(/^~+/, "") : key
  return bare === "__proto__" || bare === "constructor" || bare === "prototype"
}

export function disguise(key: string): string {
  return needsDisguise(key) ? `~${key}` : key
}

export function undisguise(key: string): string {
  return needsDisguise(key) ? key.slice(1) : key
}

/** Assignment that treats `__proto__` as a key like any other. */
export function setOwn(target: object, key: string, value: unknown, enumerable = true): void {
  Object.defineProperty(target, key, { value, enumerable, writable: true, configurable: true })
}

/** Renames keys in place, keeping their order. */
export function renameKeys(target: object, rename: (key: string) => string): void {
  const entries = Object.entries(target)
  for (const [key] of entries) Reflect.deleteProperty(target, key)
  for (const [key, value] of entries) setOwn(target, rename(key), value)
}
