// Once its values are in pieces, a span is mostly field names and ids, and a replay adds little else.

import { deflateRawSync, inflateRawSync } from "node:zlib"

/** Stored skeletons can only be read with exactly these bytes, so they must never change. */
const dictionary = Buffer.from(
  [
    '"metadata":{"input_meta":{"values":{"output_meta":["undefined"],"v":1},"error":"contexts":[',
    '"finish_reason":"stop","usage":{"prompt_tokens":"completion_tokens":"total_tokens":',
    '"choices":[{"index":0,"message":"tools":[{"type":"function","function":{"name":"arguments":"{\\"',
    '"messages":[{"role":"system","content":{"role":"user","content":[{"type":"text","text":',
    '{"role":"assistant","content":null,"tool_calls":[{"id":"call_{"role":"tool","tool_call_id":"',
    '"model_usage":[{"model":"provider":"inputTokens":"outputTokens":"cachedInputTokens":',
    '{"type":"sdk-function","source":"typescript-sdk-function","sdkVersion":"0.","id":"","traceId":"',
    '","sourceTraceId":"","rawSpan":{"id":"","trace_id":"","started_at":"20Z","ended_at":"Z",',
    '"span_origin":{"name":"bitfab.sdk.typescript","version":"","instrumentation":{"name":"',
    '"}},"span_data":{"name":"","type":"llm","function_name":"","result_kind":"promise","input":[',
    '],"output":"action":true},"parent_id":"","input_source_span_id":""},"traceFunctionKey":"',
    '","rootTraceFunctionKey":"","mocked":true,"mockTarget":"output","mockSource":"recorded",',
    '"experimentId":"","testRunId":"',
  ].join(""),
)
/** A skeleton is short, and setting up the default buffers would take longer than packing it. */
const OPTIONS = { dictionary, windowBits: 12, memLevel: 5, chunkSize: 2048 }

export function packSkeleton(skeleton: string): Buffer {
  return deflateRawSync(skeleton, OPTIONS)
}

export function unpackSkeleton(packed: Buffer): string {
  return inflateRawSync(packed, OPTIONS).toString()
}
