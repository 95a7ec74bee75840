import { id, traceFunctionKey } from "@bitfab/api/contract"
import { z } from "zod"
import { badRequest, overLimit } from "../../base/http/errors"
import type { App } from "../../base/http/handlers"
import { parseJson } from "../../base/http/parse-json"
import { type BodyLimits, readUtf8 } from "../../base/http/read-body"
import { validate } from "../../base/http/validate"
import { shareThread } from "../../base/lib/share-thread"
import type { Scope } from "../../base/scope"
import { type RowLine, readLine, requireParent } from "../export/format"
import { ImportWriter } from "./import-writer"
import {
  DOCUMENTS_PATH,
  type DocumentsResult,
  MAX_REQUEST_BYTES,
  type RestoreResult,
  ROWS_PATH,
} from "./protocol"
import { readDocument } from "./read-document"
import { Reading } from "./reading"
import { restoreRows } from "./restore-rows"

const LIMITS: BodyLimits = { wireBytes: MAX_REQUEST_BYTES, plainBytes: MAX_REQUEST_BYTES }
/** `bitfab import` sends up to 2,000. */
const MAX_LINES = 5000
const MAX_PROBLEMS = 10_000
const GAVE_UP =
  "The rest of this line, and the lines that were sent with it, were not read: 10,000 parts had a problem."
const NEWLINE = 0x0a

const documentsQuery = z.strictObject({ traceFunctionKey: traceFunctionKey.optional() })
const restoreState = z.object({ ids: z.record(id, id), continues: z.boolean() })

/** Lines stay bytes until their turn comes. As text, one emoji would double the size of them all. */
async function readLines(request: Request): Promise<Buffer[]> {
  const body = await readUtf8(request, LIMITS)
  const lines: Buffer[] = []
  for (let start = 0; start < body.length; ) {
    if (lines.length === MAX_LINES) throw overLimit("The request", "lines", MAX_LINES)
    const found = body.indexOf(NEWLINE, start)
    const end = found === -1 ? body.length : found
    lines.push(body.subarray(start, end))
    start = end + 1
  }
  return lines
}

async function importDocuments(
  scope: Scope,
  lines: Buffer[],
  query: unknown,
): Promise<DocumentsResult> {
  const writer = new ImportWriter(scope, validate(documentsQuery, query))
  const reading = new Reading(writer, MAX_PROBLEMS)
  const problems: DocumentsResult["problems"] = []
  for (const [index, bytes] of lines.entries()) {
    await readDocument(bytes, reading)
    const messages = reading.problems.slice(problems.length)
    if (reading.hasGivenUp) messages.push(GAVE_UP)
    for (const message of messages) problems.push({ line: index + 1, message })
    if (reading.hasGivenUp) break
  }
  await writer.finish()
  const { traceIds, newTraces, spans, refused } = writer
  return {
    traceIds: [...traceIds],
    newTraces,
    spans,
    skippedScores: reading.scores,
    problems,
    refusedSpans: refused.filter(({ traceId }) => !traceIds.has(traceId)),
  }
}

async function importRows(scope: Scope, [first, ...lines]: Buffer[]): Promise<RestoreResult> {
  const state = validate(restoreState, parseJson(first?.toString() ?? "", "The first line"))
  const rows: RowLine[] = []
  let parent: RowLine | undefined
  for (const bytes of lines) {
    const line = readLine(bytes.toString())
    if (typeof line === "string") throw badRequest("Send only rows, without the header or the end.")
    requireParent(line, parent)
    if (!line.table.parent) parent = line
    rows.push(line)
    await shareThread()
  }
  return restoreRows(scope, rows, state)
}

export function mountImport(app: App): void {
  app.post(DOCUMENTS_PATH, async (context) => {
    const { req } = context
    return context.json(
      await importDocuments(context.var.caller, await readLines(req.raw), req.query()),
    )
  })
  app.post(ROWS_PATH, async (context) =>
    context.json(await importRows(context.var.caller, await readLines(context.req.raw))),
  )
}
