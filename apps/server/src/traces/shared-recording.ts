import type { RecordedSpan, Recording } from "@bitfab/api/contract"
import { hasReferences } from "@bitfab/core/shared"
import { fieldTexts } from "./pieces/field-texts"
import type { SharedSpanRow } from "./pieces/share-spans"

const NO_VALUES = {
  input: undefined,
  inputMeta: undefined,
  output: undefined,
  outputMeta: undefined,
}

/** The span's input, output and their notes, as the text of one object, if they share anything. */
function sharedValues({ shared }: SharedSpanRow): string | undefined {
  if (!shared) return undefined
  const data = fieldTexts(fieldTexts(fieldTexts(shared.skeleton).get("rawSpan")).get("span_data"))
  const fields = Object.entries({
    input: data.get("input"),
    inputMeta: data.get("input_meta"),
    output: data.get("output") ?? data.get("response"),
    outputMeta: data.get("output_meta"),
  }).flatMap(([name, text]) => (text === undefined ? [] : `"${name}":${text}`))
  return fields.some(hasReferences) ? `{${fields}}` : undefined
}

/** `rows` are the recording's spans, which were read together and so have the same pieces. */
export function inSharedForm(recording: Recording, rows: SharedSpanRow[]): Recording {
  const pieces = rows.find((row) => row.shared)?.shared?.pieces
  if (!pieces) return recording
  const spans = recording.spans.map((span, at): RecordedSpan => {
    const shared = sharedValues(rows[at] as SharedSpanRow)
    return shared ? { ...span, ...NO_VALUES, shared } : span
  })
  const ids = [...pieces.reach(spans.flatMap(({ shared }) => shared ?? []))]
  const texts = ids.map((id) => [id, pieces.texts.get(id)])
  return { ...recording, spans, pieces: Object.fromEntries(texts) }
}
