import { readEnv } from "../connection"
import { MAX_PAYLOAD_BYTES, MAX_WIRE_BYTES, TRIMMED_PAYLOAD_BYTES } from "../limits"
import { withLateSecretsMasked } from "../masking/late-secrets"
import { warnOnce } from "../runtime/warn"
import type { Connection } from "../types/tracer"
import { type PostResult, postBlocking } from "./blocking-post"
import { type CommitRef, findCommitRef, findCommitRefBlocking } from "./commit-ref"
import { EscapedJsonWriter } from "./escaped-json-writer"
import { type Failure, failureOfError, failureOfReply } from "./outcome"
import type { TraceRecord } from "./records"
import { type Bytes, gzip, gzipBlocking, type Post, post } from "./transport"
import { trimRecord } from "./trim"
import { writeRequest } from "./write-request"

const INGESTION_PATH = "/api/sdk/otel/v1/traces"
const INGESTION_TIMEOUT_MS = 30_000
const MIN_COMPRESSED_BYTES = 8192
const LOOPBACK_HOST = /^(localhost|127(\.\d+){3}|\[::1\])$/
const MAX_IDLE_WRITER_BYTES = 16 << 20

/**
 * One attempt at a batch. It yields each thing that it must wait for, and is resumed with the
 * result, so that the same steps can run in the background or block a process that is exiting.
 */
type Attempt = Generator<{ gzip: Bytes } | { post: Post }, Failure | undefined, Bytes | PostResult>

/** What the requests of one attempt share. */
interface Destination {
  url: URL
  commitRef: CommitRef | undefined
  out: EscapedJsonWriter
}

// Writers are reused, because discarding large buffers triggers full garbage collections.
const idleWriters: EscapedJsonWriter[] = []

function recycle(writer: EscapedJsonWriter): void {
  writer.reset()
  const bytes = idleWriters.reduce((sum, idle) => sum + idle.capacity, writer.capacity)
  if (bytes <= MAX_IDLE_WRITER_BYTES) idleWriters.push(writer)
}

/** A whole-number setting that can only lower its ceiling. */
export function readLimit(variable: string, fallback: number, ceiling: number): number {
  const text = readEnv(variable)
  if (text === undefined) return fallback
  if (/^[1-9]\d*$/.test(text)) return Math.min(Number(text), ceiling)
  warnOnce(
    variable,
    `${variable} must be a positive whole number, not "${text}". Using ${fallback}.`,
  )
  return fallback
}

/** Turns records into requests that fit the server's limits, and makes one attempt at each. */
export class Sender {
  private readonly cancellers = new Set<() => void>()

  constructor(
    private readonly connection: Connection,
    private readonly compress: boolean | undefined,
  ) {}

  /** Never rejects. Resolves to undefined if the server stored every record. */
  async send(records: readonly TraceRecord[]): Promise<Failure | undefined> {
    const attempt = this.attempt(records, await findCommitRef())
    let step = attempt.next()
    while (!step.done) {
      const { value } = step
      const waiting =
        "gzip" in value ? gzip(value.gzip) : post(value.post).then((reply) => ({ reply }))
      step = await waiting.then(
        (result) => attempt.next(result),
        (error) => attempt.throw(error),
      )
    }
    return step.value
  }

  /** `send` for several batches side by side, with no event loop. Gives a result for each. */
  sendBlocking(
    batches: readonly (readonly TraceRecord[])[],
    remainingMs: () => number,
  ): (Failure | undefined)[] {
    const commitRef = findCommitRefBlocking()
    const runs = batches.map((records) => {
      const attempt = this.attempt(records, commitRef)
      return { attempt, step: attempt.next() }
    })
    for (;;) {
      const posting = runs.flatMap((run) => {
        while (!run.step.done && "gzip" in run.step.value) {
          run.step = run.attempt.next(gzipBlocking(run.step.value.gzip))
        }
        return run.step.done ? [] : [{ run, ...(run.step.value as { post: Post }) }]
      })
      if (posting.length === 0) return runs.map(({ step }) => step.value as Failure | undefined)
      const results = postBlocking(
        posting.map((one) => one.post),
        remainingMs(),
      )
      for (const [index, { run }] of posting.entries()) {
        run.step = run.attempt.next(results[index] as PostResult)
      }
    }
  }

  cancelRequests(): void {
    for (const cancel of this.cancellers) cancel()
  }

  private *attempt(records: readonly TraceRecord[], commitRef: CommitRef | undefined): Attempt {
    const wanted = records.filter((r) => r.operation === "external_trace" || !r.trace.dropped)
    if (wanted.length === 0) return undefined
    const out = idleWriters.pop() ?? new EscapedJsonWriter()
    try {
      const url = URL.parse(this.connection.serviceUrl + INGESTION_PATH)
      if (url?.protocol !== "http:" && url?.protocol !== "https:") {
        return { cause: "the service URL must start with http:// or https://", retry: false }
      }
      return yield* this.sendFitted(wanted, { url, commitRef, out })
    } catch (error) {
      return failureOfError(error)
    } finally {
      recycle(out)
    }
  }

  private *sendFitted(records: readonly TraceRecord[], to: Destination): Attempt {
    const { url, commitRef, out } = to
    const wireLimit = readLimit("BITFAB_OTEL_MAX_REQUEST_BYTES", MAX_WIRE_BYTES, MAX_WIRE_BYTES)
    out.reset()
    writeRequest(out, withLateSecretsMasked(records), commitRef)
    const plain = out.output
    const fitsServer = plain.length <= MAX_PAYLOAD_BYTES
    const zipped =
      fitsServer &&
      this.shouldCompress(plain.length, url, wireLimit) &&
      ((yield { gzip: plain }) as Bytes)
    const body = zipped && zipped.length < plain.length ? zipped : plain
    if (fitsServer && body.length <= wireLimit) return yield* this.post(url, body, body !== plain)

    if (records.length > 1) return yield* this.sendHalves(records, to)
    const budget = fitsServer ? Math.min(TRIMMED_PAYLOAD_BYTES, wireLimit) : MAX_PAYLOAD_BYTES
    if (trimRecord(records[0] as TraceRecord, plain.length - budget)) {
      return yield* this.sendFitted(records, to)
    }
    return { cause: `a request may take only ${wireLimit} bytes`, retry: false, rejected: 1 }
  }

  private *sendHalves(records: readonly TraceRecord[], to: Destination): Attempt {
    const middle = records.length >> 1
    let refusal: Failure | undefined
    for (const half of [records.slice(0, middle), records.slice(middle)]) {
      const failure = yield* this.sendFitted(half, to)
      // The server stores a record once, so the retry may repeat the half that arrived.
      if (failure?.retry) return failure
      if (!failure) continue
      const rejected = (refusal?.rejected ?? 0) + (failure.rejected ?? half.length)
      refusal = { ...failure, rejected }
    }
    return refusal
  }

  private shouldCompress(bytes: number, url: URL, wireLimit: number): boolean {
    if (!(this.compress ?? !readEnv("BITFAB_DISABLE_COMPRESSION"))) return false
    if (bytes > wireLimit) return true
    // On loopback, compressing costs more than the bytes it saves.
    return bytes >= MIN_COMPRESSED_BYTES && (this.compress ?? !LOOPBACK_HOST.test(url.hostname))
  }

  private *post(url: URL, body: Bytes, isCompressed: boolean): Attempt {
    const apiKey = this.connection.apiKey()
    if (!apiKey || /[^\x20-\x7e]/.test(apiKey)) {
      return { cause: "there is no usable API key. Set BITFAB_API_KEY", retry: false }
    }
    const headers = {
      authorization: `Bearer ${apiKey}`,
      "content-type": "application/json",
      ...(isCompressed && { "content-encoding": "gzip" }),
    }
    const timeoutMs = Math.min(this.connection.timeoutMs, INGESTION_TIMEOUT_MS)
    const request = { url, headers, body, timeoutMs, cancellers: this.cancellers }
    const result = (yield { post: request }) as PostResult
    return "reply" in result ? failureOfReply(result.reply) : failureOfError(result.error)
  }
}
