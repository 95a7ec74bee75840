import { readEnv } from "../connection"
import {
  MAX_PAYLOAD_BYTES,
  MAX_RECORDS_PER_REQUEST,
  MAX_WIRE_BYTES,
  TRIMMED_PAYLOAD_BYTES,
} from "../limits"
import { withLateSecretsMasked } from "../masking/late-secrets"
import { SHARED_LIMITS } from "../shared/limits"
import type { Connection } from "../types/tracer"
import type { PostResult } from "./blocking-post"
import type { CommitRef } from "./commit-ref"
import type { EscapedJsonWriter } from "./escaped-json-writer"
import { type Failure, failureOfError, type Outcome, outcomeOfReply } from "./outcome"
import { readLimit } from "./read-limit"
import { type TraceRecord, wholeWeight } from "./records"
import { RequestPieces } from "./request-pieces"
import type { SharedFormOffer } from "./shared-form-offer"
import type { Bytes, Post } from "./transport"
import { trimRecord } from "./trim"
import { writeRequest } from "./write-request"

const INGESTION_PATH = "/api/sdk/otel/v1/traces"
const SHARED_PATH = `${INGESTION_PATH}/shared`
const INGESTION_TIMEOUT_MS = 30_000
const MIN_COMPRESSED_BYTES = 8192
const LOOPBACK_HOST = /^(localhost|127(\.\d+){3}|\[::1\])$/
/** A lighter record is sure to fit a request of its own. */
const SAFE_WEIGHT = 1_000_000

/**
 * Each step yields what it must wait for, and is resumed with the result, so that the same steps can
 * run in the background or block a process that is exiting.
 */
export type Steps<Result = Failure | undefined> = Generator<
  { gzip: Bytes } | { post: Post },
  Result,
  Bytes | PostResult
>

type Records = readonly TraceRecord[]
type Form = (this: Attempt, records: Records) => Steps

/** What the attempts of one tracer share. */
export interface Destination {
  readonly connection: Connection
  readonly compress: boolean | undefined
  readonly offer: SharedFormOffer
  /** Holds the function that cancels each request in flight. */
  readonly cancellers: Set<() => void>
}

function wireLimit(ceiling: number): number {
  return readLimit("BITFAB_OTEL_MAX_REQUEST_BYTES", ceiling, ceiling)
}

function gainsFromSharedForm(record: TraceRecord): boolean {
  return record.weight > SAFE_WEIGHT || wholeWeight(record) > record.weight
}

/** One attempt at a batch. It makes as many requests as the server's limits call for. */
export class Attempt {
  private host = ""
  private wasRefused = false

  constructor(
    private readonly to: Destination,
    private readonly commitRef: CommitRef | undefined,
    private readonly out: EscapedJsonWriter,
  ) {}

  *send(records: Records): Steps {
    const { connection, offer } = this.to
    const url = URL.parse(connection.serviceUrl + INGESTION_PATH)
    if (url?.protocol !== "http:" && url?.protocol !== "https:") {
      return { cause: "the service URL must start with http:// or https://", retry: false }
    }
    this.host = url.hostname
    if (offer.isOffered === undefined && records.some(gainsFromSharedForm)) {
      const failure = yield* this.askForOffer()
      if (failure?.retry) return failure
    }
    return yield* this.inBestForm(records)
  }

  /** A request with no records only asks what the server takes. */
  private *askForOffer(): Steps {
    this.write([])
    return (yield* this.post(INGESTION_PATH, this.out.output)).failure
  }

  private inBestForm(records: Records): Steps {
    return this.to.offer.isOffered ? this.inSharedForm(records, true) : this.inWholeForm(records)
  }

  private *inSharedForm(records: Records, usesIds: boolean): Steps {
    const pieces = new RequestPieces(usesIds)
    const bytes = this.write(records, pieces)
    const limit = wireLimit(SHARED_LIMITS.requestBytes)
    const body = bytes <= SHARED_LIMITS.requestBytes && (yield* this.bodyWithin(limit))
    if (!body) return yield* this.shrink(records, bytes - limit, limit, this.inBestForm)

    const { failure, body: answer } = yield* this.post(SHARED_PATH, body)
    const isUnderstood = pieces.acceptIds(answer?.pieceIds)
    if (failure ? failure.retry : isUnderstood) return failure
    // The server lacks a piece that it once had, as after a deletion, and has stored nothing.
    if (failure?.status === 409 && usesIds) return yield* this.inSharedForm(records, false)
    if (failure?.status !== 413 && !isUnderstood) return yield* this.afterRefusal(records, failure)
    if (records.length > 1) {
      return isUnderstood ? failure : yield* this.inHalves(records, this.inBestForm)
    }
    // The other form has lower limits, and stubs what is over them.
    return yield* this.inWholeForm(records)
  }

  /**
   * The other form stubs large values for good, so a passing fault must not lead to it. The shared
   * one is given up only if it is refused both before and after a request that got through.
   */
  private *afterRefusal(records: Records, refusal: Failure | undefined): Steps {
    if (this.wasRefused) {
      this.to.offer.refuse(`${SHARED_PATH}: ${refusal?.cause ?? "the answer named no pieces"}`)
      return yield* this.inWholeForm(records)
    }
    const failure = yield* this.askForOffer()
    if (failure) return failure.retry ? failure : yield* this.inWholeForm(records)
    this.wasRefused = true
    return yield* this.inBestForm(records)
  }

  private *inWholeForm(records: Records): Steps {
    const weight = records.reduce((sum, record) => sum + wholeWeight(record), 0)
    if (records.length > (weight > MAX_PAYLOAD_BYTES ? 1 : MAX_RECORDS_PER_REQUEST)) {
      return yield* this.inHalves(records, this.inWholeForm)
    }
    const bytes = this.write(records)
    const limit = wireLimit(MAX_WIRE_BYTES)
    const fitsServer = bytes <= MAX_PAYLOAD_BYTES
    const body = fitsServer && (yield* this.bodyWithin(limit))
    if (body) return (yield* this.post(INGESTION_PATH, body)).failure
    const budget = fitsServer ? Math.min(TRIMMED_PAYLOAD_BYTES, limit) : MAX_PAYLOAD_BYTES
    return yield* this.shrink(records, bytes - budget, limit, this.inWholeForm)
  }

  /** Sends records that do not fit one request: in halves, or a lone one with stubs. */
  private *shrink(records: Records, excessBytes: number, limit: number, form: Form): Steps {
    if (records.length > 1) return yield* this.inHalves(records, form)
    if (trimRecord(records[0] as TraceRecord, excessBytes)) return yield* form.call(this, records)
    return { cause: `a request may take only ${limit} bytes`, retry: false, rejected: 1 }
  }

  private *inHalves(records: Records, form: Form): Steps {
    const middle = records.length >> 1
    let refusal: Failure | undefined
    for (const half of [records.slice(0, middle), records.slice(middle)]) {
      const failure = yield* form.call(this, half)
      // The server stores a record once, so the retry may repeat the half that arrived.
      if (failure?.retry) return failure
      if (!failure) continue
      const rejected = (refusal?.rejected ?? 0) + (failure.rejected ?? half.length)
      refusal = { ...failure, rejected }
    }
    return refusal
  }

  /** Returns the length of the request. */
  private write(records: Records, pieces?: RequestPieces): number {
    this.out.reset()
    writeRequest(this.out, withLateSecretsMasked(records), this.commitRef, pieces)
    return this.out.output.length
  }

  /** What was written, compressed if that is wanted or needed, unless it is over the limit. */
  private *bodyWithin(limit: number): Steps<Bytes | undefined> {
    const plain = this.out.output
    const zipped = this.shouldCompress(plain.length, limit) && ((yield { gzip: plain }) as Bytes)
    const body = zipped && zipped.length < plain.length ? zipped : plain
    return body.length <= limit ? body : undefined
  }

  private shouldCompress(bytes: number, limit: number): boolean {
    const { compress } = this.to
    if (!(compress ?? !readEnv("BITFAB_DISABLE_COMPRESSION"))) return false
    if (bytes > limit) return true
    // On loopback, compressing costs more than the bytes it saves.
    return bytes >= MIN_COMPRESSED_BYTES && (compress ?? !LOOPBACK_HOST.test(this.host))
  }

  private *post(path: string, body: Bytes): Steps<Outcome> {
    const { connection, cancellers, offer } = this.to
    const apiKey = connection.apiKey()
    if (!apiKey || /[^\x20-\x7e]/.test(apiKey)) {
      return { failure: { cause: "there is no usable API key. Set BITFAB_API_KEY", retry: false } }
    }
    const isCompressed = body.length < this.out.output.length
    const headers = {
      authorization: `Bearer ${apiKey}`,
      "content-type": "application/json",
      ...(isCompressed && { "content-encoding": "gzip" }),
    }
    const url = new URL(connection.serviceUrl + path)
    const timeoutMs = Math.min(connection.timeoutMs, INGESTION_TIMEOUT_MS)
    const result = (yield { post: { url, headers, body, timeoutMs, cancellers } }) as PostResult
    if (!("reply" in result)) return { failure: failureOfError(result.error) }
    const outcome = outcomeOfReply(result.reply)
    if (!outcome.failure) offer.hear(outcome.body?.sharedForm)
    return outcome
  }
}
