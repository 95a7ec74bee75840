import { mapStrings } from "../codec/map-strings"
import type { TraceRecord } from "../delivery/records"
import { lateSecrets, readEnvironmentSecrets } from "./environment-secrets"
import { replaceRanges } from "./finder"
import { KnownTexts } from "./known-texts"

/**
 * Reads the environment for records that are about to leave the process. Inputs and outputs are
 * masked after this. Errors, prompts and metadata were masked as they were recorded, perhaps before
 * a `.env` file was loaded, so they are searched here for the secrets that have appeared since.
 */
export function withLateSecretsMasked(records: readonly TraceRecord[]): readonly TraceRecord[] {
  readEnvironmentSecrets()
  if (lateSecrets().length === 0) return records
  const known = new KnownTexts(lateSecrets().map(({ text }) => text))
  const mask = (text: string): string =>
    known.mayBeIn(text) ? replaceRanges(text, known.find(text)) : text
  return records.map((record) => {
    const data = mapStrings(record.data, mask)
    const masked = data === record.data ? record : ({ ...record, data } as TraceRecord)
    if (masked.operation === "external_span" || !masked.sessionId) return masked
    return { ...masked, sessionId: mask(masked.sessionId) }
  })
}
