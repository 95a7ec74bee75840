import type { Snapshot } from "../codec/snapshot"
import { __version__ } from "../version"
import type { CommitRef } from "./commit-ref"
import { escapeOnce } from "./escape-text"
import type { EscapedJsonWriter } from "./escaped-json-writer"
import type { SpanRecord, SummaryRecord, TraceRecord } from "./records"
import type { RequestPieces } from "./request-pieces"
import { IdSlots, json, nested, type Part, Template, TimeSlots } from "./template"

const traceId = new IdSlots()
const spanId = new IdSlots()
const started = new TimeSlots()
const ended = new TimeSlots()

/** Text of the OTLP envelope. */
function envelope(parts: Part[]): Template {
  return new Template(parts)
}

/** Text of a payload, which sits inside one of the envelope's strings. */
function payload(parts: Part[]): Template {
  return new Template(nested(parts))
}

/**
 * All of a record that has a fixed width comes first, so that it is written in one go. A server that
 * takes the shared form reads only a carrier's attributes, so it is sent a bare one.
 */
function carrier(
  operation: TraceRecord["operation"],
  id: IdSlots,
  fields: Part[],
): Record<"full" | "bare", Template> {
  const opening = json`{
    "type": "sdk-function", "source": "typescript-sdk-function", "sdkVersion": "${__version__}",
    "id": "${id.uuid}", ${fields}`
  const attributes = json`"attributes": [
    { "key": "bitfab.operation", "value": { "stringValue": "${operation}" } },
    { "key": "bitfab.payload", "value": { "stringValue": "${nested(opening)}`
  return {
    full: envelope(json`{
      "traceId": "${traceId.hex}", "spanId": "${id.shortHex}", "kind": 1, "flags": 1,
      "startTimeUnixNano": "${started.unixNano}", "endTimeUnixNano": "${ended.unixNano}",
      ${attributes}`),
    bare: envelope(json`{ ${attributes}`),
  }
}

const TIMES = json`"started_at": "${started.iso}", "ended_at": "${ended.iso}"`

const REQUEST = {
  start: envelope(json`{ "resourceSpans": [{
    "resource": { "attributes": [
      { "key": "service.name", "value": { "stringValue": "bitfab-typescript-sdk" } },
      { "key": "service.version", "value": { "stringValue": "${__version__}" } }] },
    "scopeSpans": [{ "scope": { "name": "bitfab", "version": "${__version__}" }, "spans": [`),
  spansEnd: envelope(json`] }] }]`),
}
const CARRIER = {
  bareEnd: envelope(json`}" } }] }`),
  name: envelope(json`}" } }], "status": { "code": 0 }, "name":`),
  failedName: envelope(json`}" } }], "status": { "code": 2 }, "name":`),
}
const SPAN = {
  start: carrier(
    "external_span",
    spanId,
    json`"traceId": "${traceId.uuid}", "sourceTraceId": "${traceId.uuid}",
    "rawSpan": { "id": "${spanId.uuid}", "trace_id": "${traceId.uuid}", ${TIMES},
      "span_origin": { "name": "bitfab.sdk.typescript", "version": "${__version__}",
        "instrumentation": { "name":`,
  ),
  name: payload(json`} }, "span_data": { "name":`),
  type: payload(json`, "type":`),
  functionName: payload(json`, "function_name":`),
  resultKind: payload(json`, "result_kind":`),
  input: payload(json`, "input":`),
  output: payload(json`, "output":`),
  parentId: payload(json`, "parent_id":`),
  key: payload(json`}, "traceFunctionKey":`),
  rootKey: payload(json`, "rootTraceFunctionKey":`),
}
const SUMMARY = {
  start: carrier(
    "external_trace",
    traceId,
    json`"externalTrace": { "id": "${traceId.uuid}", ${TIMES}`,
  ),
  dbSnapshot: payload(json`, "db_snapshot_ref": { "sdkWallClockBeforeFn": "${started.iso}"`),
  stillRunning: payload(json`}, "completed": false`),
  spanCount: payload(json`}, "completed": true, "expectedSpanCount":`),
  key: payload(json`, "traceFunctionKey":`),
}

/**
 * Writes one ingestion request: an OTLP span, the "carrier", around each record. With `pieces`, it
 * is in the shared form.
 */
export function writeRequest(
  out: EscapedJsonWriter,
  records: readonly TraceRecord[],
  commitRef: CommitRef | undefined,
  pieces?: RequestPieces,
): void {
  out.pieces = pieces
  const commitField = commitRef ? `,"commit_ref":${JSON.stringify(commitRef)}` : ""
  const commit = new TextEncoder().encode(escapeOnce(commitField))
  REQUEST.start.write(out)
  for (const record of records) {
    if (record !== records[0]) out.ascii(",")
    traceId.set(record.trace.id)
    started.set(record.startedAtUs)
    ended.set(record.endedAtUs)
    if (record.operation === "external_span") writeSpan(out, record)
    else writeSummary(out, record, commit)
  }
  REQUEST.spansEnd.write(out)
  pieces?.write(out)
  out.ascii("}")
}

function writeLabelled(out: EscapedJsonWriter, label: Template, value: unknown): void {
  label.write(out)
  out.value(value)
}

function writeField(out: EscapedJsonWriter, key: string, value: unknown): void {
  if (value === undefined) return
  out.ascii(",")
  out.value(key)
  out.ascii(":")
  out.value(value)
}

function writeFields(out: EscapedJsonWriter, fields: Record<string, unknown>): void {
  for (const key of Object.keys(fields)) writeField(out, key, fields[key])
}

function writeSnapshot(out: EscapedJsonWriter, side: "input" | "output", value: Snapshot): void {
  const { json, meta } = (out.pieces && value.inPieces?.()) ?? value.encode?.() ?? value
  writeLabelled(out, SPAN[side], json)
  if (meta) writeField(out, `${side}_meta`, meta)
}

function writeSpan(out: EscapedJsonWriter, span: SpanRecord): void {
  const { trace, mockSource } = span
  spanId.set(span.id)
  writeLabelled(out, SPAN.start[out.pieces ? "bare" : "full"], span.instrumentation)
  writeSpanData(out, span)
  if (span.parentId) writeLabelled(out, SPAN.parentId, span.parentId)
  writeField(out, "input_source_span_id", trace.sourceSpanId)
  writeLabelled(out, SPAN.key, span.traceFunctionKey)
  writeLabelled(out, SPAN.rootKey, trace.traceFunctionKey)
  if (mockSource) writeFields(out, { mocked: true, mockTarget: "output", mockSource })
  closeRecord(out, span, span.experimentId, span.name)
}

function writeSpanData(out: EscapedJsonWriter, span: SpanRecord): void {
  writeLabelled(out, SPAN.name, span.name)
  writeLabelled(out, SPAN.type, span.type)
  if (span.functionName) writeLabelled(out, SPAN.functionName, span.functionName)
  writeLabelled(out, SPAN.resultKind, span.resultKind)
  writeSnapshot(out, "input", span.input)
  if (span.output) writeSnapshot(out, "output", span.output)
  if (span.data) writeFields(out, span.data)
  out.ascii("}")
}

function writeSummary(out: EscapedJsonWriter, summary: SummaryRecord, commit: Uint8Array): void {
  const { trace, dbSnapshot, sessionId, spanCount } = summary
  SUMMARY.start[out.pieces ? "bare" : "full"].write(out)
  if (dbSnapshot) {
    SUMMARY.dbSnapshot.write(out)
    writeField(out, "provider", dbSnapshot.provider)
    out.ascii("}")
  }
  out.bytes(commit)
  if (summary.data) writeFields(out, summary.data)
  if (spanCount === undefined) SUMMARY.stillRunning.write(out)
  else writeLabelled(out, SUMMARY.spanCount, spanCount)
  if (trace.traceFunctionKey) writeLabelled(out, SUMMARY.key, trace.traceFunctionKey)
  if (trace.dropped) writeField(out, "dropped", true)
  writeField(out, "sessionId", sessionId)
  closeRecord(out, summary, trace.experimentId, trace.traceFunctionKey || "bitfab.external_trace")
}

function closeRecord(
  out: EscapedJsonWriter,
  { data, problems }: TraceRecord,
  experimentId: string | undefined,
  carrierName: string,
): void {
  if (experimentId) writeFields(out, { experimentId, testRunId: experimentId })
  writeField(out, "errors", problems)
  if (out.pieces) {
    CARRIER.bareEnd.write(out)
    return
  }
  const label = data?.error === undefined ? CARRIER.name : CARRIER.failedName
  label.write(out)
  out.unnestedString(carrierName)
  out.ascii("}")
}
