// Everything in a trace that a search covers. A field is covered unless it is listed here as
// bookkeeping, so whatever a sender adds can be found, and so deleted.

import { SHARED_LIMITS } from "@bitfab/core/shared"
import { splitBySize } from "../../base/db/chunks"
import { selectOwn } from "../../base/db/own-rows"
import type { SpanRow, TraceRow } from "../../base/db/tables/traces"
import { asObject, type JsonObject } from "../../base/lib/json-values"
import type { Scope } from "../../base/scope"
import { patchOf } from "../patch-trace"
import { PieceSet } from "../pieces/piece-set"
import { metadataOf } from "../queries"
import { storedRawTrace } from "../raw-trace"
import type { ReceivedSpanData } from "../spans/span-content"
import { type Payload, parsePayload, withPayloads } from "../spans/stored-spans"
import { Seen, textsOf } from "./value-texts"

const CHARS_PER_READ = 1_000_000
/** Repeats are forgotten past this much more than twice one span's text, so a trace is never held whole. */
const SPARE_CHARS = 2_000_000
/** Room for the largest span's pieces, which the next span may well need again. */
const MAX_HELD_PIECE_CHARS = SHARED_LIMITS.spanBytes
const SHORT_ID_CHARS = 8

const TRACE_BOOKKEEPING = new Set([
  "started_at",
  "ended_at",
  "ingestion_type",
  "db_snapshot_ref",
  "replay_attempt",
])
const SPAN_BOOKKEEPING = new Set<string>([
  "type",
  "input_meta",
  "output_meta",
  "result_kind",
  "output_summary",
  "output_partial",
  "error_source",
  "model_usage",
  "action",
  "original_span_id",
] satisfies (keyof ReceivedSpanData)[])

export const TEXT_COLUMNS = [
  "name",
  "traceFunctionKey",
  "sessionId",
  "metadata",
  "patch",
  "payload",
] as const

export type SearchedTrace = Pick<TraceRow, "id" | (typeof TEXT_COLUMNS)[number]>

/** The text of one span, or of the trace's own fields. */
export interface TracePart {
  traceId: string
  span: Pick<SpanRow, "id" | "name"> | null
  /** A text that occurred earlier in the trace may be left out. */
  fields: [name: string, texts: string[]][]
}

type Fields = [name: string, value: unknown][]

function without(fields: JsonObject, names: Set<string>): Fields {
  return Object.entries(fields).filter(([name]) => !names.has(name))
}

function traceFields(trace: SearchedTrace): Fields {
  const { id } = trace
  return [
    ["id", [id, id.slice(0, SHORT_ID_CHARS), id.replaceAll("-", "")]],
    ["name", trace.name ?? trace.traceFunctionKey],
    ["session", trace.sessionId],
    ["metadata", metadataOf(trace)],
    ["contexts", patchOf(trace).contexts],
    ...without(storedRawTrace(trace), TRACE_BOOKKEEPING),
  ]
}

function spanFields(span: Pick<SpanRow, "id" | "rawId"> & Payload): Fields {
  const payload = asObject(parsePayload(span))
  const { span_data, error } = asObject(payload.rawSpan)
  const { error_detail, ...data } = asObject(span_data)
  return [
    ...without(data, SPAN_BOOKKEEPING),
    ["error", [error, asObject(error_detail).json, payload.errors]],
    ["id", [span.id, span.rawId]],
  ]
}

/** Turns the fields of one trace after another into text. */
class PartReader {
  /** What the trace's spans share. It keeps their values, so it is forgotten along with them. */
  pieces = new PieceSet()
  #traceId = ""
  #seen = new Seen()
  #mostCharsOfSpan = 0

  read(traceId: string, span: TracePart["span"], values: Fields, isShared = false): TracePart {
    const isFull =
      this.#seen.chars > 2 * this.#mostCharsOfSpan + SPARE_CHARS ||
      this.pieces.loadedChars > MAX_HELD_PIECE_CHARS
    if (traceId !== this.#traceId || isFull) {
      this.#traceId = traceId
      this.#seen = new Seen()
      if (this.pieces.loadedChars > 0) this.pieces = new PieceSet()
    }
    const charsBefore = this.#seen.chars
    const fields: TracePart["fields"] = values.map(([name, value]) => [
      name,
      textsOf(value, this.#seen, isShared),
    ])
    this.#mostCharsOfSpan = Math.max(this.#mostCharsOfSpan, this.#seen.chars - charsBefore)
    return { traceId, span, fields }
  }
}

/**
 * Each trace's own fields, then its spans in start order, a few at a time. Spans are no longer
 * read once `isWanted` says no for their trace.
 */
export async function* readTraceTexts(
  scope: Scope,
  traces: readonly SearchedTrace[],
  isWanted = (_traceId: string): boolean => true,
): AsyncGenerator<TracePart> {
  const reader = new PartReader()
  for (const trace of traces) yield reader.read(trace.id, null, traceFields(trace))
  const heads = await selectOwn(scope, "spans", {
    traceId: traces.map(({ id }) => id).filter(isWanted),
  })
    .select(["traceId", "id", "rawId", "name", "payloadChars"])
    .orderBy("traceId")
    .orderBy("startOrder")
    .execute()
  for (const batch of splitBySize(heads, (head) => head.payloadChars, CHARS_PER_READ)) {
    const wanted = batch.filter(({ traceId }) => isWanted(traceId))
    for (const span of await withPayloads(scope, wanted, reader.pieces)) {
      if (!isWanted(span.traceId)) continue
      yield reader.read(span.traceId, span, spanFields(span), span.shared !== undefined)
    }
  }
}
