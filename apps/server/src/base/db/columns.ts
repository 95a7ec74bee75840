import { v7 } from "uuid"

/** A boolean column. SQLite has no boolean type, so both databases hold 0 or 1. */
export type Flag = 0 | 1
/** An ISO 8601 time in UTC, which sorts as text. */
export type Timestamp = string
/** JSON held as text, since PostgreSQL's jsonb refuses U+0000 and rewrites numbers. */
export type JsonText = string

/** Time-ordered, so sorting by id gives creation order, within one batch too. */
export function newId(): string {
  return v7()
}

export function now(offsetMs = 0): Timestamp {
  return new Date(Date.now() + offsetMs).toISOString()
}

export function toFlag(value: boolean | undefined): Flag {
  return value ? 1 : 0
}

export function toJson(value: unknown): JsonText | null {
  return value === null || value === undefined ? null : JSON.stringify(value)
}

export function fromJson<T>(text: JsonText | null): T | null {
  return text === null ? null : JSON.parse(text)
}

/**
 * Replaces what a text column cannot hold, U+0000 and lone surrogates, with U+FFFD. Both drivers
 * apply it to every parameter. JSON text escapes both, so it passes unchanged.
 */
export function storableParameter(value: unknown): unknown {
  if (typeof value !== "string") return Array.isArray(value) ? value.map(storableParameter) : value
  if (value.isWellFormed() && !value.includes("\0")) return value
  return value.toWellFormed().replaceAll("\0", "\uFFFD")
}
