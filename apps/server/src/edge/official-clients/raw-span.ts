import type { ParsedInput, RouteOutput } from "@bitfab/api/contract"
import { notFound } from "../../base/http/errors"
import { asObject } from "../../base/lib/json-values"
import type { Scope } from "../../base/scope"
import { readContent } from "../../traces/spans/span-content"
import { findSpanRow } from "../../traces/spans/span-queries"
import { parsePayload } from "../../traces/spans/stored-spans"

function replayView(payload: unknown): Record<string, unknown> {
  const { input = null, output = null, data } = readContent(payload)
  const { input_meta, output_meta, input_serialized, output_serialized } = data
  return {
    span_data: { input, output, input_meta, output_meta, input_serialized, output_serialized },
  }
}

export async function readRecordedSpan(
  scope: Scope,
  { spanId, view }: ParsedInput<"GET /spans/:spanId/raw">,
): Promise<RouteOutput<"GET /spans/:spanId/raw">> {
  const span = await findSpanRow(scope, spanId)
  if (!span) throw notFound("Span", spanId)
  const payload = parsePayload(span)
  const rawData = view === "replay" ? replayView(payload) : asObject(asObject(payload).rawSpan)
  return { id: span.id, traceId: span.traceId, externalTraceId: span.traceId, rawData }
}
