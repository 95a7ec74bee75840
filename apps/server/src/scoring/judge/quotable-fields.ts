import { SharedReader } from "@bitfab/core/shared"
import { shareThread } from "../../base/lib/share-thread"
import type { Scope } from "../../base/scope"
import { CutString, PieceSet } from "../../traces/pieces/piece-set"
import { readContent } from "../../traces/spans/span-content"
import type { SpanView } from "../../traces/spans/span-view"
import { withPayloads } from "../../traces/spans/stored-spans"
import { type Text, TextTrees } from "../../traces/spans/text-trees"

export interface WrittenField {
  name: string
  value: unknown
  text: Text
}

/** What the judge is shown of a span, and may quote, by the field names of the API. */
export function quotableFields(span: SpanView): [string, unknown][] {
  const { output, input, error: errors, content, reasoning, prompt } = span
  return Object.entries({ input, output, errors, content, reasoning, prompt }).filter(
    ([field, value]) => value !== undefined && (value !== null || field === "output"),
  )
}

/**
 * Each span's quotable fields with their text. A history that every step repeats is written out
 * once, also where it is one string, which is why the spans are read again in their stored parts.
 */
export async function writeFields(
  scope: Scope,
  spans: SpanView[],
): Promise<Map<SpanView, WrittenField[]>> {
  const [pieces, texts] = [new PieceSet(), new TextTrees()]
  // Numbers are parsed as they are in `spans`, against which the judge's quotes are checked.
  const reader = new SharedReader(
    (id) => pieces.texts.get(id),
    JSON.parse,
    (parts) => new CutString(parts as CutString["parts"]),
  )
  const stored = await withPayloads(scope, spans, pieces)
  const skeletons = new Map(stored.map(({ id, shared }) => [id, shared?.skeleton]))
  function fieldsInParts({ id }: SpanView): Record<string, unknown> {
    const skeleton = skeletons.get(id)
    if (skeleton === undefined) return {}
    const { input, output, content, reasoning, data } = readContent(reader.read(skeleton))
    return { input, output, content, reasoning, prompt: data.prompt }
  }

  const written = new Map<SpanView, WrittenField[]>()
  for (const span of spans) {
    const inParts = fieldsInParts(span)
    const fields = quotableFields(span).map(([name, value]) => ({
      name,
      value,
      text: texts.of(inParts[name] ?? value),
    }))
    written.set(span, fields)
    await shareThread()
  }
  return written
}
