import { normalizeUsage } from "@bitfab/core/model"
import { newId } from "../../base/db/columns"
import { badRequest } from "../../base/http/errors"
import { parseExactly, stringifyExactly } from "../../base/lib/exact-json"
import { asObject, asObjects, asText, type JsonObject } from "../../base/lib/json-values"
import { asUuid, deriveId, readPayload } from "../../traces/ingestion/record-fields"
import type { IngestRecord } from "../../traces/ingestion/records"
import { formatMicroseconds, tick } from "../../traces/microseconds"
import { parseSpanRecord } from "../sdk/parse-span"
import { parseTraceRecord } from "../sdk/parse-trace"

function carrierTime(unixNano: unknown): string {
  const us = Math.round(Number(unixNano) / 1000)
  return Number.isSafeInteger(us) && us > 0 ? formatMicroseconds(us) : tick()
}

/** BAML's collector totals the call's tokens, and names the client that answered. */
function usageContexts(rawCollector: unknown): JsonObject[] | undefined {
  const collector = asObject(rawCollector)
  const usage = normalizeUsage(collector.usage)
  const { model, provider } =
    asObjects(collector.calls).find(({ selected }) => selected !== false) ?? {}
  return Object.keys(usage).length > 0 ? [{ model, provider, ...usage }] : undefined
}

/** Turns an `internal_trace` record, one local run of a stored function, into a one-span trace. */
export function parseCallRecord(
  received: string,
  carrier: JsonObject,
  functionNames: Map<string, string>,
): IngestRecord[] {
  const { text, payload } = readPayload(received)
  const { functionId, result, inputs, rawCollector, source, sdkVersion } = asObject(
    parseExactly(text, payload),
  )
  const name = functionNames.get(asUuid(functionId) ?? "")
  if (!name) throw badRequest("functionId names no stored function of this organization.")
  // The record has no id, but a retry repeats its carrier's.
  const seed = `${functionId}:${asText(carrier.spanId) ?? newId()}`
  const [traceId, spanId] = [deriveId(`trace:${seed}`), deriveId(`span:${seed}`)]
  const shared = { type: "sdk-function", source, sdkVersion, traceFunctionKey: name }
  const times = {
    started_at: carrierTime(carrier.startTimeUnixNano),
    ended_at: carrierTime(carrier.endTimeUnixNano),
  }
  const span_data = {
    name,
    type: "llm",
    input: [inputs ?? {}],
    output: result,
    contexts: usageContexts(rawCollector),
    function_id: functionId,
    raw_collector: rawCollector,
  }
  const rawSpan = { id: spanId, trace_id: traceId, ...times, span_data }
  const closing = {
    completed: true,
    expectedSpanCount: 1,
    externalTrace: { id: traceId, ...times },
  }
  return [
    parseSpanRecord(stringifyExactly({ ...shared, id: spanId, traceId, rawSpan })),
    parseTraceRecord(JSON.stringify({ ...shared, id: traceId, ...closing })),
  ]
}
