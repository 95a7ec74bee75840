import { isRecord } from "@bitfab/core/integration"
import { badRequest, HttpError, overLimit } from "../../base/http/errors"
import { asObject, type JsonObject } from "../../base/lib/json-values"
import { shareThread } from "../../base/lib/share-thread"
import { type ForeignTrace, parseEmbedded } from "../import/foreign"
import { MAX_SPANS, requireConvertible } from "../import/span-limits"
import {
  type ImportedRecord,
  payloadCharsOf,
  toSpanRecord,
  toTraceRecord,
} from "../import/to-records"
import { fieldOf } from "../otlp/attributes"
import { readObservation, readTrace } from "./read-rows"

/** A larger trace is read twice, to check it and to store it, so that its records are never all held. */
const MAX_CHARS_HELD = 8_000_000

type RowKind = "download" | "observation" | "score" | "trace"

function has(row: JsonObject, ...names: string[]): boolean {
  return names.some((name) => fieldOf(row, name) !== undefined)
}

/** Undefined for anything that Langfuse does not write. */
export function langfuseKindOf(row: JsonObject): RowKind | undefined {
  if (isRecord(row.trace)) return "id" in row.trace ? "download" : undefined
  if (has(row, "startTime") && has(row, "type")) return "observation"
  if (has(row, "dataType") && has(row, "source")) return "score"
  const isTrace =
    has(row, "observations") ||
    (has(row, "timestamp") && has(row, "projectId", "bookmarked", "htmlPath", "sessionId", "tags"))
  if (isTrace && !has(row, "traceId")) return "trace"
  return has(row, "id") && has(row, "timestamp") && "input" in row ? "trace" : undefined
}

function readSpanRow(row: JsonObject, traceId?: string): ImportedRecord {
  requireConvertible(row)
  return toSpanRecord(readObservation(row, traceId))
}

function* recordsOf(trace: ForeignTrace, observations: unknown[]): Generator<ImportedRecord> {
  yield toTraceRecord(trace)
  for (const [index, observation] of observations.entries()) {
    // A list of traces names their observations by id alone.
    if (typeof observation === "string") continue
    try {
      yield readSpanRow(asObject(observation), trace.id)
    } catch (error) {
      throw error instanceof HttpError
        ? badRequest(`observations[${index}]: ${error.message}`)
        : error
    }
  }
}

/** A trace is taken whole or not at all: one that lacked an observation would look complete. */
async function readWholeTrace(
  row: JsonObject,
  observations: unknown,
): Promise<Iterable<ImportedRecord>> {
  const trace = readTrace(row)
  if (!Array.isArray(observations)) throw badRequest("observations must be an array.")
  if (observations.length > MAX_SPANS) throw overLimit("The trace", "observations", MAX_SPANS)
  const held: ImportedRecord[] = []
  let chars = 0
  for (const record of recordsOf(trace, observations)) {
    chars += payloadCharsOf(record)
    if (chars <= MAX_CHARS_HELD) held.push(record)
    await shareThread()
  }
  return chars <= MAX_CHARS_HELD ? held : recordsOf(trace, observations)
}

/** The web app's download wraps the trace's own values in one more layer of JSON than it stores. */
function unwrap(value: unknown): unknown {
  return typeof value === "string" && value.startsWith('"') ? parseEmbedded(value) : value
}

export async function readLangfuseRow(
  row: JsonObject,
  kind: Exclude<RowKind, "score">,
): Promise<Iterable<ImportedRecord>> {
  if (kind === "observation") return [readSpanRow(row)]
  const trace = kind === "trace" ? row : asObject(row.trace)
  requireConvertible({ ...trace, observations: null })
  if (kind === "trace") return readWholeTrace(row, row.observations ?? [])
  return readWholeTrace(
    { ...trace, input: unwrap(trace.input), output: unwrap(trace.output) },
    row.observations ?? trace.observations ?? [],
  )
}
