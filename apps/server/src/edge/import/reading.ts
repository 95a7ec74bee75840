import { HttpError } from "../../base/http/errors"
import { shareThread } from "../../base/lib/share-thread"
import type { ImportWriter } from "./import-writer"
import type { RefusedSpan } from "./protocol"
import { type SpanIdentity, toRefusedSpan } from "./refused-spans"
import type { ImportedRecord } from "./to-records"

/** Takes a request's records to its writer, part by part. A refused part costs only itself. */
export class Reading {
  readonly problems: string[] = []
  /** Langfuse scores in rows of their own, which have no place here. */
  scores = 0

  constructor(
    private readonly writer: ImportWriter,
    /** After this many, the rest is left unread. */
    private readonly maxProblems = Number.POSITIVE_INFINITY,
  ) {}

  get hasGivenUp(): boolean {
    return this.problems.length >= this.maxProblems
  }

  addRefused(span: RefusedSpan | undefined): void {
    if (span) this.writer.refused.push(span)
  }

  /** Adds all the records of one part, or notes why it has none. Give `span` if it is one. */
  async add(
    label: string,
    read: () => Iterable<ImportedRecord> | Promise<Iterable<ImportedRecord>>,
    span?: SpanIdentity,
  ): Promise<void> {
    if (this.hasGivenUp) return
    await shareThread()
    let records: Iterable<ImportedRecord> = []
    try {
      records = await read()
    } catch (error) {
      if (!(error instanceof HttpError)) throw error
      this.problems.push(label ? `${label}: ${error.message}` : error.message)
      this.addRefused(span && toRefusedSpan(span))
    }
    await this.writer.add(records)
  }
}
