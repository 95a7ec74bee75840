import { setOwn } from "../codec/extensions"
import { mapStrings } from "../codec/map-strings"
import { environmentSecrets } from "../masking/environment-secrets"
import { isOwn } from "../runtime/is-own"
import { isRun, Piece } from "./piece"

/** A piece's content with its own text masked. The pieces inside it stay. */
export function maskedContent({ content, isRun, masking }: Piece): unknown {
  const { maskText, keptKey } = masking
  if (!maskText) return content
  // Two items of a run are no pair, whose first half would name the second.
  if (isRun && Array.isArray(content)) {
    return content.map((item) => mapStrings(item, maskText, keptKey))
  }
  return mapStrings(content, maskText, keptKey)
}

function expandPiece(piece: Piece): unknown {
  const secrets = environmentSecrets()
  if (piece.json?.secrets !== secrets) piece.json = { value: expand(maskedContent(piece)), secrets }
  return piece.json.value
}

/** A copy of JSON, with what each piece stands for in its place. That is the same object each time. */
export function expand(json: unknown): unknown {
  if (typeof json !== "object" || json === null) return json
  if (json instanceof Piece) return expandPiece(json)
  if (Array.isArray(json)) {
    const items: unknown[] = []
    for (const item of json) {
      if (!isRun(item)) items.push(expand(item))
      else for (const each of expandPiece(item) as unknown[]) items.push(each)
    }
    return items
  }
  const fields: Record<string, unknown> = {}
  for (const key in json) {
    if (!isOwn(json, key)) continue
    const field = (json as Record<string, unknown>)[key]
    if (!isRun(field)) setField(fields, key, expand(field))
    else {
      const run = expandPiece(field) as Record<string, unknown>
      for (const each of Object.keys(run)) setField(fields, each, run[each])
    }
  }
  return fields
}

export function setField(fields: Record<string, unknown>, key: string, value: unknown): void {
  if (key === "__proto__") setOwn(fields, key, value)
  else fields[key] = value
}
