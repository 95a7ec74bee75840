import { isMask, isRecord, isStub } from "@bitfab/core/integration"
import type { JsonObject } from "../../base/lib/json-values"
import { matchesEach } from "./matches-each"
import { show } from "./wording"

/** Why a recorded value cannot be said to match. */
export interface Mismatch {
  /** False when the value was masked or not captured, so that it may have matched after all. */
  certain: boolean
  path: string
  expected: unknown
  found: unknown
}

type Mode = "equal" | "subset"

/** The first mismatch that is certain, else the first that is not. */
function worstOf<T>(
  items: Iterable<T>,
  compareItem: (item: T) => Mismatch | null,
): Mismatch | null {
  let doubtful: Mismatch | null = null
  for (const item of items) {
    const mismatch = compareItem(item)
    if (mismatch?.certain) return mismatch
    doubtful ??= mismatch
  }
  return doubtful
}

export function own(object: JsonObject, key: string): unknown {
  return Object.hasOwn(object, key) ? object[key] : undefined
}

function compareObjects(
  expected: JsonObject,
  found: JsonObject,
  mode: Mode,
  path: string,
): Mismatch | null {
  const keys = new Set([...Object.keys(expected), ...(mode === "equal" ? Object.keys(found) : [])])
  return worstOf(keys, (key) =>
    compare(own(expected, key), own(found, key), mode, path ? `${path}.${key}` : key),
  )
}

function compareLists(
  expected: unknown[],
  found: unknown[],
  mode: Mode,
  path: string,
): Mismatch | null {
  const differs = { certain: true, path, expected, found }
  // Every list includes the empty one, but whoever expects [] means that there is nothing in it.
  if (mode === "equal" || expected.length === 0) {
    if (expected.length !== found.length) return differs
    return worstOf(expected.keys(), (at) =>
      compare(expected[at], found[at], mode, `${path}[${at}]`),
    )
  }
  if (expected.length > found.length) return differs
  const matches = (wanted: unknown, item: unknown): boolean => !compare(wanted, item, mode, path)
  if (matchesEach(expected, found, matches)) return null
  const mayMatch = (wanted: unknown, item: unknown): boolean =>
    !compare(wanted, item, mode, path)?.certain
  return { ...differs, certain: !matchesEach(expected, found, mayMatch) }
}

/**
 * Null when a recorded value matches. As a subset, an object may have more keys, and a list may
 * have more items in any order. A stub or a mask matches nothing, another one included.
 */
export function compare(expected: unknown, found: unknown, mode: Mode, path = ""): Mismatch | null {
  if (isStub(found) || isMask(found)) {
    return { certain: expected === undefined, path, expected, found }
  }
  if (Array.isArray(expected) && Array.isArray(found))
    return compareLists(expected, found, mode, path)
  if (isRecord(expected) && isRecord(found)) return compareObjects(expected, found, mode, path)
  return expected === found ? null : { certain: true, path, expected, found }
}

/** Models and some frameworks hand over JSON as text. It is parsed when structure is expected. */
export function compareSubset(expected: unknown, found: unknown): Mismatch | null {
  if (typeof found !== "string" || typeof expected !== "object" || expected === null) {
    return compare(expected, found, "subset")
  }
  let parsed: unknown = found
  try {
    parsed = JSON.parse(found)
  } catch {
    // Plain text, which no structure matches.
  }
  return compare(expected, parsed, "subset")
}

/** `subject` names the whole value. */
export function describeMismatch(
  { certain, path, expected, found }: Mismatch,
  subject: string,
): string {
  const where = path ? `in ${subject}, ${path}` : subject
  if (!certain) return `${where} was recorded only as ${show(found)}`
  if (!path) return `${where} was ${show(found)}`
  if (found === undefined) return `${where} was missing`
  return `${where} was ${show(found)}, ${expected === undefined ? "which is extra" : `not ${show(expected)}`}`
}
