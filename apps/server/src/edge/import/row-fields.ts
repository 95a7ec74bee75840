// The fields of a row in another tool's export, which may name them in camel case or in snake case.

import { badRequest } from "../../base/http/errors"
import { toText } from "../../base/lib/exact-json"
import { asText, type JsonObject } from "../../base/lib/json-values"
import { shortText } from "../../traces/ingestion/record-fields"
import { parseMicroseconds } from "../../traces/microseconds"
import { fieldOf } from "../otlp/attributes"
import { compact, parseEmbedded } from "./foreign"

export function pick(row: JsonObject, names: string[]): JsonObject {
  return compact(Object.fromEntries(names.map((name) => [name, fieldOf(row, name)])))
}

export function optionalId(row: JsonObject, name: string): string | null {
  const id = fieldOf(row, name)
  return typeof id === "string" || typeof id === "number" ? asText(toText(id)) : null
}

export function requireId(row: JsonObject, name: string): string {
  const id = optionalId(row, name)
  if (id === null) throw badRequest(`${name} is missing.`)
  return id
}

export function readTime(row: JsonObject, name: string): number | null {
  const time = fieldOf(row, name) ?? ""
  const us = parseMicroseconds(time)
  if (us !== null || time === "") return us
  throw badRequest(
    `${name} must be a time such as 2026-01-31T09:30:00Z, not ${shortText(toText(time), 40)}.`,
  )
}

/** An export has null, or in some formats empty text, for a value that was never sent. */
export function readValue(value: unknown): unknown {
  return (value ?? "") === "" ? undefined : parseEmbedded(value)
}
