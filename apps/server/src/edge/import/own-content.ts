// A Langfuse trace has an input and an output of its own, and other traces have those of their agent.
// Everything here reads them from the root span, so that is where they are put.

import type { SpanRow, TraceRow } from "../../base/db/tables/traces"
import { parseExactly, stringifyExactly } from "../../base/lib/exact-json"
import { asObject, type JsonObject } from "../../base/lib/json-values"
import { toNewSpan } from "../../traces/ingestion/insert-spans"
import type { SharedSpanRow } from "../../traces/pieces/share-spans"
import { storedRawTrace } from "../../traces/raw-trace"
import { readContent } from "../../traces/spans/span-content"
import { asArguments, toSpanRecord } from "./to-records"

/** The raw id of a root that stands for the trace itself. */
export const STAND_IN_ID = "bitfab:trace"
/** The key of a root's metadata that keeps what the trace's own content replaced. */
const REPLACED = "bitfab.replaced_by_trace"

export interface OwnContent {
  input?: unknown
  output?: unknown
}

/** The span with the trace's own content in place of its own. An empty `content` undoes that. */
export function withOwnContent(span: SharedSpanRow, content: OwnContent): SpanRow {
  const parsed = parseExactly(span.payload)
  const data = asObject(asObject(asObject(parsed).rawSpan).span_data)
  const { [REPLACED]: earlier, ...metadata } = asObject(data.metadata)
  for (const [field, value] of Object.entries(asObject(earlier))) data[field] = value ?? undefined

  const replaced: JsonObject = {}
  const wanted = { input: asArguments(content.input), output: content.output }
  for (const [field, value] of Object.entries(wanted)) {
    if (value === undefined || JSON.stringify(value) === JSON.stringify(data[field])) continue
    replaced[field] = data[field] ?? null
    data[field] = value
  }
  const isReplaced = Object.keys(replaced).length > 0
  if (!isReplaced && earlier === undefined) return span
  data.metadata = isReplaced ? { ...metadata, [REPLACED]: replaced } : metadata
  const payload = stringifyExactly(parsed)
  const { shared: _outdated, ...columns } = span
  return { ...columns, payload, payloadChars: payload.length }
}

/** The one argument and the result that a span came with, whatever has replaced them since. */
export function recordedContent({ payload }: Pick<SpanRow, "payload">): OwnContent {
  const { data } = readContent(parseExactly(payload))
  const { input, output } = { ...data, ...asObject(asObject(data.metadata)[REPLACED]) }
  return { input: Array.isArray(input) ? input[0] : undefined, output: output ?? undefined }
}

/** A root for a trace that no one span encloses. */
export function standInRoot(trace: TraceRow): SpanRow {
  const { input, output } = storedRawTrace(trace)
  const record = toSpanRecord({
    traceId: trace.id,
    id: STAND_IN_ID,
    parentId: null,
    name: trace.name ?? "trace",
    type: "agent",
    startedAtUs: trace.startedAtUs,
    endedAtUs: trace.endedAtUs,
    input,
    output,
    error: null,
    metadata: {},
    trace: { name: null, sessionId: null, metadata: {} },
  })
  return toNewSpan(trace.organizationId, record).row
}
