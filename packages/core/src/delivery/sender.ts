import type { Connection } from "../types/tracer"
import { Attempt, type Destination, type Steps } from "./attempt"
import { type PostResult, postBlocking } from "./blocking-post"
import { type CommitRef, findCommitRef, findCommitRefBlocking } from "./commit-ref"
import { EscapedJsonWriter } from "./escaped-json-writer"
import { type Failure, failureOfError } from "./outcome"
import { isClosing, type TraceRecord } from "./records"
import { SharedFormOffer } from "./shared-form-offer"
import { gzip, gzipBlocking, type Post, post } from "./transport"

const MAX_IDLE_WRITER_BYTES = 16 << 20

// Writers are reused, because discarding large buffers triggers full garbage collections.
const idleWriters: EscapedJsonWriter[] = []

function recycle(writer: EscapedJsonWriter): void {
  writer.reset()
  const bytes = idleWriters.reduce((sum, idle) => sum + idle.capacity, writer.capacity)
  if (bytes <= MAX_IDLE_WRITER_BYTES) idleWriters.push(writer)
}

/** Runs the attempts at a tracer's batches, in the background or with no event loop. */
export class Sender implements Destination {
  readonly offer = new SharedFormOffer()
  readonly cancellers = new Set<() => void>()

  constructor(
    readonly connection: Connection,
    readonly compress: boolean | undefined,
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

  private *attempt(records: readonly TraceRecord[], commitRef: CommitRef | undefined): Steps {
    const wanted = records.filter((record) => !record.trace.dropped || isClosing(record))
    if (wanted.length === 0) return undefined
    const out = idleWriters.pop() ?? new EscapedJsonWriter()
    try {
      return yield* new Attempt(this, commitRef, out).send(wanted)
    } catch (error) {
      return failureOfError(error)
    } finally {
      recycle(out)
    }
  }
}
