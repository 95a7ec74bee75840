import { isRecord } from "@bitfab/core/integration"
import { parseExactly } from "../../base/lib/exact-json"
import { asObject, asObjects, type JsonObject } from "../../base/lib/json-values"

const MAX_PATH_SEGMENTS = 16
/** OpenInference names each list's element again, as in `messages.0.message.role`. */
const ELEMENT_NAMES = /(^|\.)(\d+)\.(?:message|message_content|tool_call|document|embedding)\./g

/** Remembered, since `fieldOf` is asked for the same few names several times for every attribute. */
const snakeCaseNames = new Map<string, string>()

function toSnakeCase(camelCase: string): string {
  const known = snakeCaseNames.get(camelCase)
  if (known) return known
  const name = camelCase.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`)
  snakeCaseNames.set(camelCase, name)
  return name
}

/** Protobuf's JSON printers write a field under either of its two names. */
export function fieldOf(message: unknown, camelCase: string): unknown {
  const fields = asObject(message)
  return fields[camelCase] ?? fields[toSnakeCase(camelCase)]
}

function readNumber(value: unknown): unknown {
  const isNumeral = typeof value === "string" && /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i.test(value)
  return isNumeral ? parseExactly(value) : value
}

function readAnyValue(any: unknown): unknown {
  if (!isRecord(any)) return any ?? null
  const scalar =
    fieldOf(any, "stringValue") ??
    fieldOf(any, "boolValue") ??
    readNumber(fieldOf(any, "intValue") ?? fieldOf(any, "doubleValue")) ??
    fieldOf(any, "bytesValue")
  if (scalar !== undefined) return scalar
  const list = fieldOf(any, "arrayValue")
  if (list) return asObjects(asObject(list).values).map(readAnyValue)
  const map = fieldOf(any, "kvlistValue")
  return map ? readKeyValues(asObject(map).values) : null
}

export function readKeyValues(list: unknown): JsonObject {
  const pairs = asObjects(list).filter(({ key }) => typeof key === "string")
  return Object.fromEntries(pairs.map(({ key, value }) => [key, readAnyValue(value)]))
}

/** Rebuilds a value from its leaves. A level whose keys are all numbers is a list. */
function unflatten(leaves: [path: string[], value: unknown][]): unknown {
  const branches = new Map<string, typeof leaves>()
  for (const [[key, ...rest], value] of leaves) {
    if (key === undefined) return value
    const branch = branches.get(key) ?? []
    branches.set(key, branch)
    branch.push([rest, value])
  }
  const entries = [...branches].map(([key, branch]) => [key, unflatten(branch)] as const)
  if (!entries.every(([key]) => /^\d+$/.test(key))) return Object.fromEntries(entries)
  return entries.sort(([a], [b]) => Number(a) - Number(b)).map(([, value]) => value)
}

/** A span's attributes. Those that a convention takes are left out of `rest`. */
export class Attributes {
  readonly #values: Map<string, unknown>

  constructor(values: JsonObject) {
    this.#values = new Map(Object.entries(values))
  }

  /** The value of the first of these that is set. */
  get(...keys: string[]): unknown {
    return this.#values.get(this.#firstSet(keys) ?? "") ?? undefined
  }

  take(...keys: string[]): unknown {
    const key = this.#firstSet(keys)
    if (key === undefined) return undefined
    const value = this.#values.get(key)
    this.#values.delete(key)
    return value
  }

  /** The list that was flattened into `prefix.0.role`, `prefix.0.content`, `prefix.1.role`… */
  takeList(prefix: string): unknown {
    const leaves: [string[], unknown][] = []
    for (const [key, value] of this.#values) {
      const path = key.startsWith(`${prefix}.`) ? key.slice(prefix.length + 1) : ""
      const segments = path.replace(ELEMENT_NAMES, "$1$2.").split(".")
      if (!/^\d+$/.test(segments[0] ?? "") || segments.length > MAX_PATH_SEGMENTS) continue
      leaves.push([segments, value])
      this.#values.delete(key)
    }
    return leaves.length > 0 ? unflatten(leaves) : undefined
  }

  /** Those under a prefix, by the rest of their names. */
  under(prefix: string): JsonObject {
    const found = [...this.#values].filter(([key]) => key.startsWith(prefix))
    return Object.fromEntries(found.map(([key, value]) => [key.slice(prefix.length), value]))
  }

  rest(): JsonObject {
    return Object.fromEntries(this.#values)
  }

  #firstSet(keys: string[]): string | undefined {
    return keys.find((key) => (this.#values.get(key) ?? undefined) !== undefined)
  }
}
