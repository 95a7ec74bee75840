import { API_PREFIX } from "@bitfab/api"
import { contract, type Route } from "@bitfab/api/contract"
import { z } from "zod"
import { version } from "../../package.json"

type JsonSchema = z.core.JSONSchema.JSONSchema

function jsonSchema(schema: z.ZodType, io: "input" | "output", pointer: string): JsonSchema {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, { io, unrepresentable: "any" })
  // A recursive schema refers to its own root, which sits at `pointer` in the whole document.
  return JSON.parse(JSON.stringify(rest).replaceAll('"$ref":"#', `"$ref":"${pointer}`))
}

function json(schema: unknown): object {
  return { "application/json": { schema } }
}

function describeOperation(name: string, route: Route, schemas: Record<string, unknown>): object {
  const [method, path] = name.split(" ") as [string, string]
  const operationId = name.toLowerCase().replace(/\W+/g, "-")
  const reference = (side: "input" | "output"): object => {
    const $ref = `#/components/schemas/${operationId}-${side}`
    schemas[`${operationId}-${side}`] ??= jsonSchema(route[side], side, $ref)
    return { $ref }
  }
  const body = reference("input")
  const input = schemas[`${operationId}-input`] as JsonSchema
  const inPath = (field: string): boolean => path.split("/").includes(`:${field}`)
  const fields = Object.entries(input.properties ?? {}) as [string, JsonSchema][]
  const parameters = fields
    .filter(([field]) => method === "GET" || inPath(field))
    .map(([field, schema]) => ({
      name: field,
      in: inPath(field) ? "path" : "query",
      required: input.required?.includes(field) ?? false,
      ...(schema.type === "object" ? { content: json(schema) } : { schema, explode: false }),
    }))
  input.properties = Object.fromEntries(fields.filter(([field]) => !inPath(field)))
  input.required = input.required?.filter((field) => !inPath(field))
  return {
    operationId,
    summary: route.summary,
    parameters,
    ...(method !== "GET" && { requestBody: { content: json(body) } }),
    responses: {
      200: { description: "Success", content: json(reference("output")) },
      default: { description: "A refusal", content: json({ $ref: "#/components/schemas/error" }) },
    },
  }
}

export function openApiDocument(): object {
  const paths: Record<string, Record<string, object>> = {}
  const schemas: Record<string, unknown> = {
    error: { type: "object", properties: { error: { type: "string" } }, required: ["error"] },
  }
  for (const [name, route] of Object.entries<Route>(contract)) {
    const [method, path] = name.split(" ") as [string, string]
    const template = API_PREFIX + path.replace(/:(\w+)/g, "{$1}")
    const operation = describeOperation(name, route, schemas)
    paths[template] = { ...paths[template], [method.toLowerCase()]: operation }
  }
  return {
    openapi: "3.1.0",
    info: { title: "Bitfab", version },
    security: [{ apiKey: [] }],
    paths,
    components: { schemas, securitySchemes: { apiKey: { type: "http", scheme: "bearer" } } },
  }
}
