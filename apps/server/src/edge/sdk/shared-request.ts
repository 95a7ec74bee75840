// A request in the shared form. Its spans are checked, measured and stored without being expanded.

import { PIECE_ID_CHARS, replaceReferences, SHARED_LIMITS } from "@bitfab/core/shared"
import type { PieceSize } from "../../base/db/tables/pieces"
import { badRequest, type HttpError, overLimit } from "../../base/http/errors"
import { MAX_JSON_DEPTH, parseJson, TRACE_JSON_LIMITS } from "../../base/http/parse-json"
import { parseExactly } from "../../base/lib/exact-json"
import { groupBy } from "../../base/lib/group-by"
import { shareThread } from "../../base/lib/share-thread"
import type { Scope } from "../../base/scope"
import { originalsNamedBy } from "../../traces/ingestion/named-originals"
import { storableJson } from "../../traces/ingestion/record-fields"
import type { IngestRecord, SpanRecord } from "../../traces/ingestion/records"
import { measure } from "../../traces/pieces/measure"
import { PieceSet } from "../../traces/pieces/piece-set"
import { choosePools } from "../../traces/pieces/pools"
import { MIN_SHARED_SPAN_CHARS } from "../../traces/pieces/share-spans"
import { splitPayload, splitPiece } from "../../traces/pieces/splitter"
import { missingPieces, storedSizes } from "../../traces/pieces/store-pieces"
import { parseSpanRecord, rootFacts } from "./parse-span"

/** Valid JSON where the reference belongs. The splitter refuses one that is anywhere else. */
const STAND_INS = { value: " null ", items: " null ", text: "~", fields: '"":null' }
const PIECE_SHAPE = /^(?:"|\[(?!\s*\])|\{(?!\s*\}))/
/** About what a row takes besides its text. */
const ROW_BYTES = 150

interface Sent {
  record: SpanRecord
  skeleton: string
}

function withStandIns(text: string): string {
  return replaceReferences(text, ({ kind }) => STAND_INS[kind])
}

function refusalOf({ bytes, nodes, depth }: PieceSize): HttpError | undefined {
  const what = "Once expanded, the payload"
  const [maxBytes, maxNodes] = [SHARED_LIMITS.spanBytes, TRACE_JSON_LIMITS.values]
  if (bytes > maxBytes) return overLimit(what, "bytes", maxBytes)
  if (nodes > maxNodes) return overLimit(what, "keys and values", maxNodes)
  if (depth <= MAX_JSON_DEPTH) return undefined
  return badRequest(
    `${what} is nested more than ${MAX_JSON_DEPTH} levels deep, references included.`,
  )
}

/** Use it in order: `addPieces`, `parseSpan` for each span with references, `resolve`, `finish`. */
export class SharedRequest {
  /** One for each of the request's pieces. */
  readonly pieceIds: string[] = []
  readonly #pieces = new PieceSet()
  readonly #sent: Sent[] = []
  readonly #sizes = new Map<string, PieceSize>()
  readonly #spanSizes = new Map<IngestRecord, PieceSize>()
  /** The traces that end in this request, and need nothing from an earlier one. */
  readonly #selfContained = new Set<string>()
  #storedBytes = 0

  async addPieces(texts: unknown): Promise<void> {
    const most = SHARED_LIMITS.piecesPerRequest
    if (!Array.isArray(texts)) throw badRequest("pieces must be an array.")
    if (texts.length > most) throw overLimit("The request", "pieces", most)
    for (const sent of texts) {
      const what = `Piece ${this.pieceIds.length}`
      if (typeof sent !== "string" || !PIECE_SHAPE.test(sent) || sent !== sent.trimEnd()) {
        throw badRequest(
          `${what} must be the JSON text of a string, or of a filled array or object.`,
        )
      }
      const text = storableJson(sent)
      parseJson(withStandIns(text), what)
      this.pieceIds.push(splitPiece(text, this.#pieces.texts, this.#idOfName))
      await shareThread()
    }
  }

  parseSpan(received: string): SpanRecord {
    const record = parseSpanRecord(withStandIns(received))
    const skeleton = splitPayload(storableJson(received), this.#pieces.texts, this.#idOfName)
    record.span.shared = { skeleton, pieces: this.#pieces }
    this.#sent.push({ record, skeleton })
    return record
  }

  /** Finds the stored pieces that the spans name. Throws if the request must be refused whole. */
  async resolve(scope: Scope, records: IngestRecord[]): Promise<void> {
    for (const each of records) {
      if (each.kind === "trace" && each.closes) this.#selfContained.add(each.traceId)
    }
    const traces = groupBy(this.#sent, ({ record }) => record.traceId)
    const pools = await choosePools(scope, [...traces.keys()], originalsNamedBy(scope, records))
    const poolOf = (traceId: string): string => pools.get(traceId)?.poolId ?? ""
    await this.#findStored(scope, traces, poolOf)
    const roots = (await this.#measureSpans()).filter(({ record }) => record.root)
    // A trace's previews are made from its root's whole input and output.
    for (const { record } of roots) this.#charge(this.#spanSizes.get(record)?.bytes)
    const isWhole = await this.#pieces.load(
      scope,
      roots.map(({ record, skeleton }) => [poolOf(record.traceId), skeleton]),
    )
    if (!isWhole) throw missingPieces()
  }

  /** The record as it is to be stored. Throws if it must be rejected. */
  finish(record: IngestRecord): IngestRecord {
    const size = this.#spanSizes.get(record)
    if (!size || record.kind !== "span" || !record.span.shared) return record
    const refusal = refusalOf(size)
    if (refusal) throw refusal
    const { skeleton, pieces } = record.span.shared
    if (size.chars < MIN_SHARED_SPAN_CHARS && this.#selfContained.has(record.traceId)) {
      return parseSpanRecord(pieces.expand(skeleton))
    }
    record.span.payloadChars = size.chars
    record.root &&= rootFacts(pieces.parse(skeleton, parseExactly))
    return record
  }

  readonly #idOfName = (name: string): string => {
    const id = name.length === PIECE_ID_CHARS ? name : this.pieceIds[Number(name)]
    if (id === undefined) throw badRequest(`The reference to ${name} names no earlier piece.`)
    return id
  }

  #measure(text: string, level = 0): PieceSize {
    if (level > MAX_JSON_DEPTH) {
      throw badRequest(`References are nested more than ${MAX_JSON_DEPTH} levels deep.`)
    }
    return measure(text, (id) => {
      const size =
        this.#sizes.get(id) ?? this.#measure(this.#pieces.texts.get(id) as string, level + 1)
      this.#sizes.set(id, size)
      return size
    })
  }

  #charge(bytes = 0): void {
    this.#storedBytes += bytes
    if (this.#storedBytes <= SHARED_LIMITS.storedBytes) return
    const what = "With its pieces counted for each trace, and its root spans expanded, the request"
    throw overLimit(what, "bytes", SHARED_LIMITS.storedBytes)
  }

  async #findStored(
    scope: Scope,
    traces: Map<string, Sent[]>,
    poolOf: (traceId: string) => string,
  ): Promise<void> {
    const { texts } = this.#pieces
    const named: [poolId: string, id: string][] = []
    for (const [traceId, spans] of traces) {
      for (const id of this.#pieces.reach(spans.map(({ skeleton }) => skeleton))) {
        this.#charge(ROW_BYTES + (texts.get(id)?.length ?? 0))
        if (texts.has(id)) continue
        named.push([poolOf(traceId), id])
        this.#selfContained.delete(traceId)
      }
      await shareThread()
    }
    const stored = await storedSizes(scope, named)
    for (const [poolId, id] of named) {
      const size = stored.get(poolId + id)
      if (!size) throw missingPieces()
      this.#sizes.set(id, size)
    }
  }

  /** Gives the spans that are within the limits. */
  async #measureSpans(): Promise<Sent[]> {
    const accepted: Sent[] = []
    let bytes = 0
    for (const sent of this.#sent) {
      const size = this.#measure(sent.skeleton)
      this.#spanSizes.set(sent.record, size)
      if (refusalOf(size)) continue
      accepted.push(sent)
      bytes += size.bytes
      await shareThread()
    }
    const most = SHARED_LIMITS.expandedBytes
    if (bytes > most) throw overLimit("Once expanded, the request", "bytes", most)
    return accepted
  }
}
