import type { ModelUsage, ResultKind } from "./span"

/**
 * A span's `span_data`, as it is sent and stored. Every value is plain JSON. The keys are a wire
 * format that other SDKs also write, so they are never renamed.
 */
export type SpanData = {
  name?: string
  /** A `SpanType`, or one of the OpenAI Agents SDK's own types. */
  type?: string
  function_name?: string
  function_file?: string
  function_line?: number

  /** The call's arguments. */
  input?: unknown
  /** What restores the types in `input` that JSON lacks. */
  input_meta?: unknown
  output?: unknown
  output_meta?: unknown
  result_kind?: ResultKind
  /** The output only describes the result, so a replay cannot return it. */
  output_summary?: true
  /** The caller stopped reading a stream, so the output holds only its start. */
  output_partial?: true

  /** The message of what was thrown. */
  error?: string
  error_source?: "code"
  /** What was thrown, encoded so that a replay can throw it again. */
  error_detail?: unknown
  /** Kept apart from `error_detail`, since it differs between runs that threw the same. */
  error_stack?: string

  /** What `addContext` and `addUsage` added. */
  contexts?: Record<string, unknown>[]
  /** What its model calls used. Where this is absent, usage is read from the contexts. */
  model_usage?: ModelUsage[]
  metadata?: Record<string, unknown>
  prompt?: unknown
  /** A model's reply as text, and its reasoning. */
  content?: unknown
  reasoning?: unknown

  /** Stands for the whole request of a model call whose input is only part of it. */
  request_digest?: string
  /** The call was marked for mocking, and is neither a read nor a model call. */
  action?: true
  /** In a replay, the original's span that this call was paired with. */
  original_span_id?: string

  /** On the copy of a nested root: the trace that it was copied from. */
  nested_trace_id?: string
  nested_trace_function_key?: string
  nested_root_span_id?: string
  /** On a nested root: the trace that called it. */
  enclosing_trace_id?: string
  enclosing_trace_function_key?: string
  enclosing_span_id?: string
}
