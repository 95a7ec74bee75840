import type { UserValue } from "@bitfab/core"
import { fieldAt } from "@bitfab/core/integration"

/** A tool is usually defined once and used in many queries. */
const converted = new WeakMap<object, unknown>()

/**
 * Describes the fields of a tool's input, through their Standard JSON Schema interface. It returns
 * undefined for a schema without one, such as that of zod 3.
 */
export function jsonSchemaOf(schema: unknown): object | undefined {
  if (schema === undefined) return {}
  try {
    const fields = Object.entries<UserValue>(fieldAt(schema, "def", "shape") as object)
    return Object.fromEntries(fields.map(([name, field]) => [name, convert(field)]))
  } catch {
    return undefined
  }
}

function convert(field: UserValue): unknown {
  if (!converted.has(field)) {
    const { $schema, ...json } = field["~standard"].jsonSchema.input({ target: "draft-2020-12" })
    converted.set(field, { ...json, optional: field._zod?.optin === "optional" })
  }
  return converted.get(field)
}
