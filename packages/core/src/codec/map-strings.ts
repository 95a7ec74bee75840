import { isOwn } from "../runtime/is-own"

/**
 * `key` is the name of the field that holds the text; an array's items share the array's. Maps and
 * headers are recorded as pairs, so the second half of a pair also gets the first as `pairKey`.
 */
type Change = (text: string, key: string | undefined, pairKey?: unknown) => string

/** Changes the strings in plain JSON. Only the objects that hold a changed string are copied. */
export function mapStrings(json: unknown, change: Change, key?: string): unknown {
  if (typeof json === "string") return change(json, key)
  if (typeof json !== "object" || json === null) return json
  return Array.isArray(json)
    ? mapItems(json, change, key)
    : mapFields(json as Record<string, unknown>, change)
}

function mapItems(items: unknown[], change: Change, key: string | undefined): unknown[] {
  let result = items
  for (let index = 0; index < items.length; index++) {
    const item = items[index]
    const endsPair = index === 1 && items.length === 2 && typeof item === "string"
    const changed = endsPair ? change(item, key, items[0]) : mapStrings(item, change, key)
    if (changed === item) continue
    if (result === items) result = [...items]
    result[index] = changed
  }
  return result
}

function mapFields(fields: Record<string, unknown>, change: Change): object {
  let result = fields
  for (const key in fields) {
    if (!isOwn(fields, key)) continue
    const field = fields[key]
    const changed = mapStrings(field, change, key)
    if (changed === field) continue
    if (result === fields) result = { ...fields }
    // The key is already the copy's own, so even `__proto__` is assigned as data.
    result[key] = changed
  }
  return result
}
