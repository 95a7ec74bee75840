import { id, traceFunctionKey } from "@bitfab/api/contract"
import { z } from "zod"
import { badRequest, HttpError } from "../../base/http/errors"
import type { App } from "../../base/http/handlers"
import { parseJson } from "../../base/http/parse-json"
import { type BodyLimits, readText } from "../../base/http/read-body"
import { validate } from "../../base/http/validate"
import { distinct } from "../../base/lib/id-lists"
import type { Scope } from "../../base/scope"
import { type RowLine, readLine, requireParent } from "../export/format"
import {
  DOCUMENTS_PATH,
  type DocumentsResult,
  MAX_REQUEST_BYTES,
  type RestoreResult,
  ROWS_PATH,
} from "./protocol"
import { readDocument } from "./read-document"
import { restoreRows } from "./restore-rows"
import { storeImported } from "./store-imported"

const LIMITS: BodyLimits = { wireBytes: MAX_REQUEST_BYTES, plainBytes: MAX_REQUEST_BYTES }
const MAX_LINES = 20_000

const documentsQuery = z.strictObject({ traceFunctionKey: traceFunctionKey.optional() })
const restoreState = z.object({ ids: z.record(id, id), continues: z.boolean() })

async function readLines(request: Request): Promise<string[]> {
  const lines = (await readText(request, LIMITS)).trimEnd().split("\n", MAX_LINES + 1)
  if (lines.length <= MAX_LINES) return lines
  throw new HttpError(413, "The request holds too many lines: the limit is 20,000.")
}

async function importDocuments(
  scope: Scope,
  lines: string[],
  query: unknown,
): Promise<DocumentsResult> {
  const options = validate(documentsQuery, query)
  const readings = lines.map((line) => readDocument(line.trim() || "[]"))
  const records = readings.flatMap((reading) => reading.records)
  const newTraceIds = await storeImported(scope, records, options)
  return {
    traceIds: distinct(records.map(({ traceId }) => traceId)),
    newTraces: newTraceIds.length,
    spans: records.filter(({ kind }) => kind === "span").length,
    skippedScores: readings.reduce((sum, { scores }) => sum + scores, 0),
    problems: readings.flatMap(({ problems }, index) =>
      problems.map((message) => ({ line: index + 1, message })),
    ),
  }
}

function importRows(scope: Scope, [first = "", ...lines]: string[]): Promise<RestoreResult> {
  const state = validate(restoreState, parseJson(first, "The first line"))
  let parent: RowLine | undefined
  const rows = lines.map((text) => {
    const line = readLine(text)
    if (typeof line === "string") throw badRequest("Send only rows, without the header or the end.")
    requireParent(line, parent)
    if (!line.table.parent) parent = line
    return line
  })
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
