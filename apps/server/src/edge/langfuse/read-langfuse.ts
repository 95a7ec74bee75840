import { isRecord } from "@bitfab/core/integration"
import { badRequest, HttpError } from "../../base/http/errors"
import { asObject, type JsonObject } from "../../base/lib/json-values"
import { parseEmbedded } from "../import/foreign"
import { type ImportedRecord, toSpanRecord, toTraceRecord } from "../import/to-records"
import { fieldOf } from "../otlp/attributes"
import { readObservation, readTrace } from "./read-rows"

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

/** A trace is taken whole or not at all: one that lacked an observation would look complete. */
function readWholeTrace(row: JsonObject, observations: unknown): ImportedRecord[] {
  const trace = readTrace(row)
  if (!Array.isArray(observations)) throw badRequest("observations must be an array.")
  const spans = observations.flatMap((observation, index) => {
    // A list of traces names their observations by id alone.
    if (typeof observation === "string") return []
    try {
      return toSpanRecord(readObservation(asObject(observation), trace.id))
    } catch (error) {
      throw error instanceof HttpError
        ? badRequest(`observations[${index}]: ${error.message}`)
        : error
    }
  })
  return [toTraceRecord(trace), ...spans]
}

/** The web app's download wraps the trace's own values in one more layer of JSON than it stores. */
function unwrap(value: unknown): unknown {
  return typeof value === "string" && value.startsWith('"') ? parseEmbedded(value) : value
}

export function readLangfuseRow(
  row: JsonObject,
  kind: Exclude<RowKind, "score">,
): ImportedRecord[] {
  if (kind === "observation") return [toSpanRecord(readObservation(row))]
  if (kind === "trace") return readWholeTrace(row, row.observations ?? [])
  const trace = asObject(row.trace)
  return readWholeTrace(
    { ...trace, input: unwrap(trace.input), output: unwrap(trace.output) },
    row.observations ?? trace.observations ?? [],
  )
}
