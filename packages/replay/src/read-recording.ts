import type { RecordedSpan, Recording } from "@bitfab/api"
import { SharedReader } from "@bitfab/core/shared"

/**
 * A recording with every span's values in place. It travels in the shared form, as far as the
 * process that runs its item. Its spans then hold the same objects and strings wherever they repeat
 * them, so the app must only ever get decoded copies.
 */
export function readRecording({ pieces, ...recording }: Recording): Recording {
  const reader = new SharedReader((id) => pieces?.[id])
  const read = ({ shared, ...span }: RecordedSpan): RecordedSpan =>
    shared === undefined ? span : Object.assign(span, reader.read(shared))
  return { ...recording, spans: recording.spans.map(read) }
}
