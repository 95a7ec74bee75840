import { errorMessage, type HttpClient } from "@bitfab/api"
import { counted } from "@bitfab/api/internal"
import { readPieces } from "../edge/import/files/read-pieces"
import { DOCUMENTS_PATH, type DocumentsResult, type RefusedSpan } from "../edge/import/protocol"
import { joinPatches } from "../edge/langsmith/join-patches"
import { Batch, ServerFailure } from "./import-batch"
import type { ImportReport } from "./import-report"

/** Sends another tool's file to the server, which reads its documents. A bad one is skipped. */
class DocumentImport {
  readonly #batch: Batch
  readonly #totals = { newTraces: 0, spans: 0, skippedScores: 0 }
  /** Spans that were refused before any other span of their trace was sent. */
  readonly #refused: RefusedSpan[] = []
  #positions: string[] = []
  #lastSent: string | undefined

  constructor(
    http: HttpClient,
    private readonly report: ImportReport,
    private readonly route: string,
  ) {
    this.#batch = new Batch(http)
  }

  async run(): Promise<void> {
    let failure: unknown
    try {
      await this.#readFile()
    } catch (error) {
      failure = error
    }
    if (!(failure instanceof ServerFailure)) {
      await this.#finish().catch((error: unknown) => {
        failure = error
      })
    }
    this.#summarize(failure)
    if (failure instanceof ServerFailure) throw failure
  }

  async #readFile(): Promise<void> {
    const { report } = this
    const pieces = readPieces(report.path, (done) => report.progress("importing", done))
    for await (const piece of joinPatches(pieces)) {
      if ("problem" in piece) {
        report.problem(piece.problem, piece.position)
        continue
      }
      this.#batch.add(piece.text)
      this.#positions.push(piece.position)
      if (this.#batch.isFull) await this.#send()
    }
  }

  async #finish(): Promise<void> {
    await this.#send()
    for (const span of this.#refused) {
      if (this.report.traceIds.has(span.traceId)) this.#batch.add(JSON.stringify(span))
      if (this.#batch.isFull) await this.#batch.send(this.route)
    }
    if (!this.#batch.isEmpty) await this.#batch.send(this.route)
  }

  async #send(): Promise<void> {
    if (this.#batch.isEmpty) return
    const result = await this.#batch.send<DocumentsResult>(this.route)
    for (const id of result.traceIds) this.report.traceIds.add(id)
    this.#refused.push(
      ...result.refusedSpans.filter(({ traceId }) => !this.report.traceIds.has(traceId)),
    )
    for (const { line, message } of result.problems) {
      this.report.problem(message, this.#positions[line - 1])
    }
    this.#totals.newTraces += result.newTraces
    this.#totals.spans += result.spans
    this.#totals.skippedScores += result.skippedScores
    this.#lastSent = this.#positions.at(-1)
    this.#positions = []
  }

  #summarize(failure: unknown): void {
    const { report } = this
    const { newTraces, spans, skippedScores } = this.#totals
    const traces = report.traceIds.size
    const left = [
      report.problems > 0 && `${counted(report.problems, "part")} with a problem`,
      skippedScores > 0 && counted(skippedScores, "Langfuse score"),
      failure && this.#lastSent && `everything after ${this.#lastSent}`,
    ].filter(Boolean)
    if (failure && !(failure instanceof ServerFailure)) report.problem(errorMessage(failure))
    if (!failure && traces === 0 && left.length === 0) report.problem("There is no trace in it.")
    const known = traces > newTraces ? ` (${traces - newTraces} already here)` : ""
    const imported =
      traces > 0
        ? `Imported ${counted(traces, "trace")}${known} with ${counted(spans, "span")}.`
        : "Nothing was imported."
    report.say(left.length > 0 ? `${imported} Not imported: ${left.join(", ")}.` : imported)
  }
}

export function importDocuments(
  http: HttpClient,
  report: ImportReport,
  traceFunctionKey: string | undefined,
): Promise<void> {
  const query =
    traceFunctionKey === undefined ? "" : `?${new URLSearchParams({ traceFunctionKey })}`
  return new DocumentImport(http, report, DOCUMENTS_PATH + query).run()
}
