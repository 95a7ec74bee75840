import { maskCredentials, type SpanData } from "@bitfab/core/integration"
import { parseExactly, stringifyExactly } from "../../base/lib/exact-json"
import { deriveId } from "../../traces/ingestion/record-fields"
import type { RootFacts, SpanRecord, TraceRecord } from "../../traces/ingestion/records"
import { formatOptionalTime } from "../../traces/microseconds"
import { readContent } from "../../traces/spans/span-content"
import { parseSpanRecord, rootFacts } from "../sdk/parse-span"
import { parseTraceRecord } from "../sdk/parse-trace"
import { type ForeignSpan, type ForeignTrace, type TraceFacts, toTraceId } from "./foreign"
import { parsePythonDict } from "./python-literal"

const NO_INPUT = "It was imported with no input. Supply one with adaptInputs."

export interface ImportedSpan extends SpanRecord {
  isEntry: boolean
  trace: TraceFacts
}

export type ImportedRecord = ImportedSpan | TraceRecord

export function payloadCharsOf(record: ImportedRecord): number {
  return record.kind === "span" ? record.span.payloadChars : record.payload.length
}

export function importedRootFacts(payload: unknown): RootFacts {
  const facts = rootFacts(payload)
  return readContent(payload).input === undefined ? { ...facts, inputProblem: NO_INPUT } : facts
}

export function asArguments(input: unknown): unknown[] | undefined {
  return input === undefined ? undefined : [input]
}

/** Other tools send credentials in clear, so they get the SDK's masking before they are stored. */
function maskedJson(value: unknown): string {
  return maskCredentials(stringifyExactly(value))
}

function maskedFacts(facts: TraceFacts): TraceFacts {
  const json = stringifyExactly(facts)
  const masked = maskCredentials(json)
  return masked === json ? facts : (parseExactly(masked) as TraceFacts)
}

/** Writes the span as our own SDK would have sent it. */
export function toSpanRecord(span: ForeignSpan): ImportedSpan {
  const traceId = toTraceId(span.traceId)
  const { name, type, output, usage, metadata } = span
  const payload = {
    id: deriveId(`${traceId}/${span.id}`),
    traceId,
    traceFunctionKey: span.traceFunctionKey ?? undefined,
    rawSpan: {
      id: span.id,
      trace_id: span.traceId,
      parent_id: span.parentId,
      started_at: formatOptionalTime(span.startedAtUs),
      ended_at: formatOptionalTime(span.endedAtUs),
      span_data: {
        name,
        type,
        input: asArguments(type === "function" ? parsePythonDict(span.input) : span.input),
        output,
        error: span.error ?? undefined,
        error_stack: span.errorStack ?? undefined,
        contexts: usage && [{ ...usage }],
        model_usage: usage && [usage],
        metadata,
      } satisfies SpanData,
    },
  }
  const record = parseSpanRecord(maskedJson(payload))
  if (record.root && span.input === undefined) record.root.inputProblem = NO_INPUT
  return {
    ...record,
    isEntry: span.isEntry || span.parentId === null,
    trace: maskedFacts(span.trace),
  }
}

export function toTraceRecord(trace: ForeignTrace): TraceRecord {
  const { id, name, sessionId, metadata, input, output } = trace
  const started_at = formatOptionalTime(trace.startedAtUs)
  const externalTrace = {
    id,
    name,
    started_at,
    ingestion_type: "imported",
    metadata,
    input,
    output,
  }
  return parseTraceRecord(
    maskedJson({ id: toTraceId(id), completed: true, sessionId, externalTrace }),
  )
}
