import { z } from "zod"

export type JsonSchema = z.core.JSONSchema.JSONSchema

/** Every byte of a schema is sent to the model with each request, so what tells it nothing goes. */
function dropNoise({ jsonSchema }: { jsonSchema: JsonSchema }): void {
  // A check's `when` is another check. The tools say so, in far fewer bytes than its schema takes.
  if (jsonSchema.properties?.when) jsonSchema.properties.when = { type: "object" }
  delete jsonSchema.pattern
  delete jsonSchema.propertyNames
  if (jsonSchema.minLength === 1) delete jsonSchema.minLength
  if (jsonSchema.default === null) delete jsonSchema.default
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum
  if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum
}

export function toInputSchema(input: z.ZodObject): JsonSchema {
  const { $schema: _dialect, ...schema } = z.toJSONSchema(input, {
    io: "input",
    override: dropNoise,
  })
  delete schema.$defs?.CheckCondition
  if (Object.keys(schema.$defs ?? {}).length === 0) delete schema.$defs
  return schema
}
