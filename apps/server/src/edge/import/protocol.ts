// How `bitfab import` talks to the server. Both routes take JSON Lines, and so lie outside the contract.
import { API_PREFIX } from "@bitfab/api"

/** One document of another tool's to a line. The query may give `traceFunctionKey`. */
export const DOCUMENTS_PATH = `${API_PREFIX}/import`
/** A `RestoreState`, then rows of a Bitfab export. */
export const ROWS_PATH = `${API_PREFIX}/import/rows`

export const MAX_REQUEST_BYTES = 64_000_000
/** Leaves room for the rest of a batch. */
export const MAX_DOCUMENT_BYTES = 60_000_000

/** A span that was not stored, and so is missing from its trace. It can be sent as a document. */
export interface RefusedSpan {
  kind: "refused"
  traceId: string
  /** Tells it from the trace's other spans. */
  key: string
}

export interface DocumentsResult {
  traceIds: string[]
  /** How many of them were not here before. */
  newTraces: number
  spans: number
  skippedScores: number
  /** What was refused. Lines count from 1. */
  problems: { line: number; message: string }[]
  /** Those whose trace was not in this request. Send them again if a later one brings it. */
  refusedSpans: RefusedSpan[]
}

export interface RestoreState {
  /** The `ids` of the answer to the previous batch. */
  ids: Record<string, string>
  /** The next batch repeats this one's last parent row, and holds more of its children. */
  continues: boolean
}

export interface RestoreResult {
  added: number
  updated: number
  /** Dataset members whose trace is neither in the file nor here. */
  dangling: number
  /** Ids in the file, and the ids that the same records already had here. */
  ids: Record<string, string>
}
