// How spans are stored in the shared form. An export holds them whole, so none of this is in it.

import type { SpanRow } from "./traces"

/** A span of a trace that shares has its packed skeleton, and an empty payload. */
export type StoredSpanRow = SpanRow & { skeleton?: Buffer | null }

/** Of text once it is expanded. All but `chars` are upper bounds. */
export interface PieceSize {
  chars: number
  /** As an escaped JSON string, which is how an export holds it. */
  bytes: number
  /** Keys and values, with objects and arrays counted several times over. */
  nodes: number
  /** Levels of JSON and of references together. */
  depth: number
}

export interface PieceRow extends PieceSize {
  organizationId: string
  poolId: string
  /** A digest of the text, which only the server works out. */
  id: string
  text: string
}

export interface TracePoolRow {
  organizationId: string
  traceId: string
  poolId: string
}
