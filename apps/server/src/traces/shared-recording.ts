import type { Recording } from "@bitfab/api/contract"
import { hasReferences } from "@bitfab/core/shared"
import { fieldTexts, spanFieldTexts } from "./pieces/field-texts"
import type { SharedSpanRow } from "./pieces/share-spans"

/** A recording has no metadata, and the others go as text. */
const UNREAD_FIELDS = ["input", "input_meta", "output", "response", "output_meta", "metadata"]

function objectText(fields: [name: string, text: string | undefined][]): string {
  return `{${fields.flatMap(([name, text]) => (text ? `${JSON.stringify(name)}:${text}` : []))}}`
}

/**
 * If a span's input, output and their notes share anything, gives them as the text of one object,
 * and the span without them, so that they are passed on without being parsed.
 */
function takeValues(row: SharedSpanRow): { rest: SharedSpanRow; values?: string } {
  if (!row.shared) return { rest: row }
  const data = spanFieldTexts(row.shared.skeleton)
  const values = objectText([
    ["input", data.get("input")],
    ["inputMeta", data.get("input_meta")],
    ["output", data.get("output") ?? data.get("response")],
    ["outputMeta", data.get("output_meta")],
  ])
  if (!hasReferences(values)) return { rest: row }
  const rawSpan = objectText([
    ["error", fieldTexts(fieldTexts(row.shared.skeleton).get("rawSpan")).get("error")],
    ["span_data", objectText([...data].filter(([name]) => !UNREAD_FIELDS.includes(name)))],
  ])
  const skeleton = objectText([["rawSpan", rawSpan]])
  return { rest: { ...row, shared: { ...row.shared, skeleton } }, values }
}

/** `rows` are the recording's spans, which were read together and so have the same pieces. */
export function inSharedForm(
  rows: SharedSpanRow[],
  toRecording: (rows: SharedSpanRow[]) => Recording,
): Recording {
  const pieces = rows.find((row) => row.shared)?.shared?.pieces
  if (!pieces) return toRecording(rows)
  const taken = rows.map(takeValues)
  const recording = toRecording(taken.map(({ rest }) => rest))
  const spans = recording.spans.map((span, at) => ({ ...span, shared: taken[at]?.values }))
  const ids = [...pieces.reach(spans.flatMap(({ shared }) => shared ?? []))]
  const texts = ids.map((id) => [id, pieces.texts.get(id)])
  return { ...recording, spans, pieces: Object.fromEntries(texts) }
}
