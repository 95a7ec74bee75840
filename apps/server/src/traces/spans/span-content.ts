import type { SpanError } from "@bitfab/api/contract"
import { isRecord, type SpanData } from "@bitfab/core/integration"
import { toText } from "../../base/lib/exact-json"
import { asObject, asObjects, asText, type JsonObject } from "../../base/lib/json-values"

/** Keys of `span_data` that only the official clients and OpenAI Agents spans carry. */
type OtherKey =
  | "input_serialized"
  | "output_serialized"
  | "content_off_by_simulation_plan"
  | "variant"
  | "metrics"
  | "response"

/** `span_data` as it was received. Any sender may have written it, so no value's type is trusted. */
export type ReceivedSpanData = { [Key in keyof SpanData | OtherKey]?: unknown }

/** What a span's payload holds, whichever SDK sent it. A value it lacks is `undefined`. */
export interface SpanContent {
  input: unknown
  inputMeta: unknown
  output: unknown
  outputMeta: unknown
  /** The message of what was thrown. */
  error: string | null
  thrown: unknown
  /** What was thrown, then any losses during capture. */
  errors: SpanError[] | null
  contexts: JsonObject[]
  content: unknown
  reasoning: unknown
  prompt: string | null
  resultKind: string | undefined
  /** The output only describes the result, or was withheld, so it cannot be handed back. */
  outputSummary: boolean
  /** The whole `span_data`, for the keys that have no field here. */
  data: ReceivedSpanData
}

export function thrownMessage(rawSpan: JsonObject): string | null {
  // The OpenAI Agents SDK puts `{ message, data }` beside `span_data`.
  const thrown = asObject(rawSpan.span_data).error ?? rawSpan.error ?? null
  return thrown === null ? null : (asText(asObject(thrown).message) ?? toText(thrown))
}

/** What was thrown as plain JSON, where the sender recorded more than its message. */
function thrownValue(rawSpan: JsonObject): unknown {
  const { error, error_detail }: ReceivedSpanData = asObject(rawSpan.span_data)
  return asObject(error_detail).json ?? [error, rawSpan.error].find(isRecord)
}

export function isContentWithheld(data: ReceivedSpanData): boolean {
  return data.content_off_by_simulation_plan === true
}

function captureErrors(payload: JsonObject): SpanError[] {
  return asObjects(payload.errors).map(({ source, step, error }) => ({
    source: asText(source) ?? "sdk",
    step: asText(step) ?? undefined,
    error: toText(error ?? ""),
  }))
}

export function readContent(parsedPayload: unknown): SpanContent {
  const payload = asObject(parsedPayload)
  const rawSpan = asObject(payload.rawSpan)
  const data: ReceivedSpanData = asObject(rawSpan.span_data)
  const error = thrownMessage(rawSpan)
  const errors = captureErrors(payload)
  if (error !== null) errors.unshift({ source: asText(data.error_source) ?? "code", error })
  return {
    input: data.input,
    inputMeta: data.input_meta,
    output: "output" in data ? data.output : data.response,
    outputMeta: data.output_meta,
    error,
    thrown: thrownValue(rawSpan),
    errors: errors.length > 0 ? errors : null,
    contexts: asObjects(data.contexts),
    content: data.content,
    reasoning: data.reasoning,
    prompt: asText(data.prompt),
    resultKind: asText(data.result_kind) ?? undefined,
    outputSummary: data.output_summary === true || isContentWithheld(data),
    data,
  }
}
