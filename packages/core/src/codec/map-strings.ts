import { Piece } from "../pieces/piece"
import { isOwn } from "../runtime/is-own"

/**
 * `key` is the name of the field that holds the text; an array's items share the array's. Maps and
 * headers are recorded as pairs, so the second half of a pair also gets the first as `pairKey`.
 */
export type TextChange = (text: string, key: string | undefined, pairKey?: unknown) => string

/** The result for each object that the same change has already met. */
type Known = WeakMap<object, object>

/** Changes the strings in JSON, but not in its pieces. Only the objects that hold a changed string are copied. */
export function mapStrings(
  json: unknown,
  change: TextChange,
  key?: string,
  known?: Known,
): unknown {
  if (typeof json === "string") return change(json, key)
  if (typeof json !== "object" || json === null || json instanceof Piece) return json
  if (Array.isArray(json)) return mapItems(json, change, key, known)
  if (!known) return mapFields(json as Record<string, unknown>, change)
  let result = known.get(json)
  if (!result) {
    result = mapFields(json as Record<string, unknown>, change, known)
    known.set(json, result)
  }
  return result
}

export function isPair(items: readonly unknown[]): boolean {
  return items.length === 2 && typeof items[1] === "string"
}

function mapItems(
  items: unknown[],
  change: TextChange,
  key: string | undefined,
  known?: Known,
): unknown[] {
  let result = items
  for (let index = 0; index < items.length; index++) {
    const item = items[index]
    const endsPair = index === 1 && isPair(items)
    const changed = endsPair
      ? change(item as string, key, items[0])
      : mapStrings(item, change, key, known)
    if (changed === item) continue
    if (result === items) result = [...items]
    result[index] = changed
  }
  return result
}

function mapFields(fields: Record<string, unknown>, change: TextChange, known?: Known): object {
  let result = fields
  for (const key in fields) {
    if (!isOwn(fields, key)) continue
    const field = fields[key]
    const changed = mapStrings(field, change, key, known)
    if (changed === field) continue
    if (result === fields) result = { ...fields }
    // The key is already the copy's own, so even `__proto__` is assigned as data.
    result[key] = changed
  }
  return result
}
