import type { SpanType, UserValue } from "@bitfab/core"
import { type CallOutcome, fieldAt, listAt, parseIfJson } from "@bitfab/core/integration"
import { readReply } from "@bitfab/core/model"
import { MODEL_SPAN_NAME } from "./model-record"

/** Task and turn spans are left out: they only repeat the totals of what is beneath them. */
const SPAN_TYPES: Record<string, SpanType> = {
  agent: "agent",
  response: "llm",
  generation: "llm",
  function: "function",
  handoff: "handoff",
  guardrail: "guardrail",
  custom: "custom",
}

export function spanTypeOf(data: UserValue): SpanType | undefined {
  return SPAN_TYPES[data.type]
}

export function spanNameOf(data: UserValue): string {
  return spanTypeOf(data) === "llm" ? MODEL_SPAN_NAME : (data.name ?? data.to_agent ?? data.type)
}

/** The SDK fills in most of a span's data only as it ends. */
export function describeSpan(data: UserValue): CallOutcome & { input: unknown[] } {
  switch (data.type) {
    case "response":
      return { input: [{ input: data._input }], ...describeResponse(data._response) }
    case "generation":
      return { input: [{ model: data.model, input: data.input }], ...describeGeneration(data) }
    case "function":
      return { input: data.input ? [parseIfJson(data.input)] : [], output: data.output }
    case "handoff":
      return { input: [{ from: data.from_agent, to: data.to_agent }] }
    case "guardrail":
      return { input: [], output: { triggered: data.triggered } }
    default:
      return { input: [], output: data.data }
  }
}

function describeResponse(response: unknown): CallOutcome {
  return { ...readReply(response), output: { output: listAt(response, "output") } }
}

function describeGeneration({ output, model, usage }: UserValue): CallOutcome {
  const reply = readReply({ usage, ...output?.[0], model })
  return { ...reply, output: fieldAt(output, 0, "choices", 0, "message") ?? output }
}
