import { badRequest } from "./errors"

/** The sort values of a page's last row. */
type Position = (string | number)[]

export interface Page<Row> {
  rows: Row[]
  nextCursor: string | null
  hasMore: boolean
}

export function encodeCursor(position: Position): string {
  return Buffer.from(JSON.stringify(position)).toString("base64url")
}

/** Makes a page from a query that asked for `limit + 1` rows. */
export function toPage<Row>(
  rows: Row[],
  limit: number,
  positionOf: (row: Row) => Position,
): Page<Row> {
  const last = rows.length > limit ? rows[limit - 1] : undefined
  const nextCursor = last ? encodeCursor(positionOf(last)) : null
  return { rows: rows.slice(0, limit), nextCursor, hasMore: nextCursor !== null }
}

type Kinds = readonly ("string" | "number")[]
type ValuesOf<K extends Kinds> = { [I in keyof K]: K[I] extends "string" ? string : number }

/** Reads a cursor made by `toPage`, given the type of each of its values. */
export function readCursor<const K extends Kinds>(
  cursor: string | null | undefined,
  ...kinds: K
): ValuesOf<K> | undefined {
  if (!cursor) return undefined
  try {
    const values: unknown[] = JSON.parse(Buffer.from(cursor, "base64url").toString())
    if (values.map((value) => typeof value).join() === kinds.join()) return values as ValuesOf<K>
  } catch {
    // Refused below, like any other cursor that this list did not make.
  }
  throw badRequest("The cursor is not one that this list returned. Start again without it.")
}
