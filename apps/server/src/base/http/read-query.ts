import type { z } from "zod"
import { parseJson } from "./parse-json"

function typeOf(schema: z.core.$ZodType): string {
  const { def } = schema._zod
  if ("innerType" in def) return typeOf(def.innerType as z.core.$ZodType)
  return "in" in def ? typeOf(def.in as z.core.$ZodType) : def.type
}

function readValue(name: string, text: string, type: string): unknown {
  if (type === "array") return text === "" ? [] : text.split(",")
  const isJson = ["number", "boolean", "record", "object", "custom"].includes(type)
  return isJson ? parseJson(text, `The query parameter "${name}"`) : text
}

/** Gives each query value the type that the route's schema expects of it. */
export function readQuery(query: Record<string, string>, schema: z.ZodObject): object {
  const known = Object.entries(query).filter(([name]) => Object.hasOwn(schema.shape, name))
  return Object.fromEntries(
    known.map(([name, text]) => [name, readValue(name, text, typeOf(schema.shape[name]))]),
  )
}
