// A span's tags are the scalar pairs of its metadata, in lower case, by which spans are listed.

import { scalarPairs } from "../../base/lib/exact-json"
import { asObject } from "../../base/lib/json-values"
import { spanFieldTexts } from "../pieces/field-texts"
import type { SharedPayload } from "../pieces/piece-set"

/** Stored in place of long tags, which are then worked out from the payload's pieces when read. */
export const TAGS_IN_PAYLOAD = ""
/** Longer tags may be a copy of a whole history, as OpenInference's flattened messages are. */
const MAX_STORED_CHARS = 1000

export function tagsOf(metadata: unknown): string | null {
  const pairs = scalarPairs(asObject(metadata))
  if (pairs.length === 0) return null
  const lowered = pairs.map(([key, value]) => [key.toLowerCase(), value.toLowerCase()])
  return JSON.stringify(Object.fromEntries(lowered))
}

function tagsIn({ skeleton, pieces }: SharedPayload): string | null {
  return tagsOf(pieces.parse(spanFieldTexts(skeleton).get("metadata") ?? "null", JSON.parse))
}

/** An export may bring tags that its payload does not give, and those are kept as they are. */
export function toStoredTags(tags: string | null, payload: SharedPayload): string | null {
  const isLong = tags !== null && tags.length > MAX_STORED_CHARS
  return isLong && tags === tagsIn(payload) ? TAGS_IN_PAYLOAD : tags
}

export function fromStoredTags(span: {
  tags: string | null
  shared?: SharedPayload
}): string | null {
  return span.tags === TAGS_IN_PAYLOAD && span.shared ? tagsIn(span.shared) : span.tags
}
