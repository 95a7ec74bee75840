type Fields = Record<string, unknown>

/** Reads a path of keys from a value of unknown shape. */
export function fieldAt(value: unknown, ...path: (string | number)[]): unknown {
  let field = value
  for (const key of path) field = (field as Fields | null | undefined)?.[key]
  return field
}

/** A string field, or nothing. */
export function textAt(value: unknown, ...path: (string | number)[]): string | undefined {
  const field = fieldAt(value, ...path)
  return typeof field === "string" ? field : undefined
}

/** An array field, or an empty array. */
export function listAt(value: unknown, ...path: (string | number)[]): unknown[] {
  const field = fieldAt(value, ...path)
  return Array.isArray(field) ? field : []
}

/** The value that JSON text stands for. Anything else is returned as it is. */
export function parseIfJson(text: unknown): unknown {
  try {
    return typeof text === "string" ? JSON.parse(text) : text
  } catch {
    return text
  }
}

/** A shallow copy without the fields that are undefined, which a recording would spell out. */
export function definedFields(fields: object): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined))
}

/** Those of `keys` that `value` defines. */
export function pickFields(value: unknown, keys: readonly string[]): Fields {
  return definedFields(Object.fromEntries(keys.map((key) => [key, fieldAt(value, key)])))
}
