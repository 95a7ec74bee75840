import { toText } from "../../base/lib/exact-json"
import { excerpt } from "../../base/lib/text-window"
import type { SpanView } from "../../traces/spans/span-view"

/** A value as it reads in an annotation: short, on one line, and quoted if it is text. */
export function show(value: unknown): string {
  return value === undefined ? "nothing" : excerpt(JSON.stringify(value))
}

/** It is written out only if it is kept, since each of many calls may hold a long history. */
export type Citation = () => { spanId: string; text: string }

/** Cites a span by the start of one of its values, or by its name when it lacks that value. */
export function cite(span: SpanView, value: unknown): Citation {
  return () => {
    const text = excerpt(toText(value ?? "")) || span.name || "(unnamed span)"
    return { spanId: span.id, text }
  }
}
