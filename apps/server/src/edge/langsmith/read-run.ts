import type { ModelUsage, SpanType } from "@bitfab/core"
import { fieldAt, isRecord } from "@bitfab/core/integration"
import { specialTier } from "@bitfab/core/model"
import { badRequest } from "../../base/http/errors"
import { toText } from "../../base/lib/exact-json"
import { asObject, asText, type JsonObject } from "../../base/lib/json-values"
import { shortText } from "../../traces/ingestion/record-fields"
import { compact, type ForeignSpan, parseEmbedded, toUsage } from "../import/foreign"
import type { SpanIdentity } from "../import/refused-spans"
import { optionalId, pick, readTime, readValue } from "../import/row-fields"
import { typeOfKind } from "../otlp/conventions"

const RUN_LABELS = ["run_type", "tags", "feedback_stats", "reference_example_id"]
/** The metadata by which LangSmith joins traces into a thread. A run's own `session_id` is its project. */
const THREAD_KEYS = ["thread_id", "session_id", "conversation_id"]
/** From 1973 to 2255. A count of seconds or of microseconds falls outside. */
const EPOCH_MS = { min: 1e11, max: 9e12 }
/** Where the stack starts in an error's text, as Python and JavaScript write it. */
const STACK_START = /\s*Traceback \(most recent call last\)|\n\n/

interface RunIds {
  id: string | null
  parentId: string | null
  traceId: string | null
}

export function idsOf(run: JsonObject): RunIds {
  const id = optionalId(run, "id") ?? optionalId(run, "run_id")
  // Each step of this path, from the root down, is a start time, a "Z" and an id.
  const path = (asText(run.dotted_order)?.split(".") ?? []).map((step) => step.split("Z")[1])
  const parentId = optionalId(run, "parent_run_id") ?? path.at(-2) ?? null
  const traceId = optionalId(run, "trace_id") ?? path[0] ?? (parentId === null ? id : null)
  return { id, parentId, traceId }
}

/** The JavaScript SDK writes milliseconds. */
function requireTime(run: JsonObject, name: string, advice = ""): number {
  const time = run[name]
  const isMs = typeof time === "number" && time > EPOCH_MS.min && time < EPOCH_MS.max
  const us = isMs ? Math.round(time * 1000) : readTime(run, name)
  if (us === null) throw badRequest(`${name} is missing.${advice}`)
  return us
}

export function runIdentity(run: JsonObject): SpanIdentity {
  return {
    traceId: () => idsOf(run).traceId,
    id: () => idsOf(run).id,
    times: () => [requireTime(run, "start_time"), requireTime(run, "end_time")],
  }
}

/** Inputs and outputs are always objects, so any other value is the only field of one. */
function soleField(fields: unknown, ...names: string[]): unknown {
  const [only, ...others] = Object.entries(asObject(fields))
  return only && others.length === 0 && names.includes(only[0]) ? only[1] : fields
}

function toolInput(inputs: unknown): unknown {
  const text = soleField(inputs, "input")
  return typeof text === "string" ? parseEmbedded(text) : inputs
}

/** LangChain puts what the tool's own code returned into a message for the model. */
function toolResult(output: unknown): unknown {
  const message = fieldAt(output, "lc") ? fieldAt(output, "kwargs") : output
  if (!isRecord(message) || !("tool_call_id" in message && "content" in message)) return output
  const { content, artifact = null } = message
  return artifact === null ? parseEmbedded(content) : [content, artifact]
}

function readUsage(run: JsonObject, outputs: unknown, extra: JsonObject): ModelUsage | undefined {
  const metadata = asObject(extra.metadata)
  const generated = fieldAt(outputs, "generations", 0, 0, "message")
  const message = fieldAt(generated, "kwargs") ?? generated
  const summary = asObject(fieldAt(outputs, "llm_output") ?? fieldAt(outputs, "llmOutput"))
  const counts = [
    fieldAt(message, "usage_metadata"),
    fieldAt(outputs, "usage_metadata"),
    metadata.usage_metadata,
    summary.token_usage ?? summary.tokenUsage ?? summary.usage,
    fieldAt(outputs, "usage"),
    pick(run, ["prompt_tokens", "completion_tokens", "prompt_token_details"]),
  ]
    .map((each) => toUsage(each))
    .find(({ inputTokens, outputTokens }) => inputTokens || outputTokens)
  const model =
    asText(summary.model_name) ??
    asText(metadata.ls_model_name) ??
    asText(fieldAt(extra, "invocation_params", "model")) ??
    asText(fieldAt(outputs, "model"))
  const provider = asText(metadata.ls_provider)
  const tier =
    summary.service_tier ??
    fieldAt(message, "response_metadata", "service_tier") ??
    fieldAt(outputs, "service_tier")
  const serviceTier = specialTier(asText(tier) ?? undefined)
  return model || counts ? compact({ model, provider, serviceTier, ...counts }) : undefined
}

function readError(run: JsonObject): Pick<ForeignSpan, "error" | "errorStack"> {
  const text = toText(run.error ?? "")
  if (text === "") return { error: run.status === "error" ? "The run has the status error." : null }
  const message = text.split(STACK_START, 1)[0] || text
  return { error: message, errorStack: message === text ? null : text }
}

export function readRun(run: JsonObject): ForeignSpan {
  const { id, parentId, traceId } = idsOf(run)
  if (id === null || traceId === null) throw badRequest(`${id ? "trace_id" : "id"} is missing.`)
  if (!asText(run.run_type)) throw badRequest("run_type is missing.")
  const type: SpanType = typeOfKind(run.run_type) ?? (parentId === null ? "agent" : "custom")
  const isTool = type === "function"
  const [inputs, outputs] = [readValue(run.inputs), readValue(run.outputs)]
  const output = soleField(outputs, "output", "outputs")
  const extra = asObject(readValue(run.extra))
  const metadata = asObject(extra.metadata)
  return {
    traceId,
    id,
    parentId,
    name: asText(run.name) ?? "",
    type,
    startedAtUs: requireTime(run, "start_time"),
    // A stored span is never replaced, so an unfinished run would shut out its finished copy.
    endedAtUs: requireTime(run, "end_time", ' The run had not ended, or its "patch" is not here.'),
    input: isTool ? toolInput(inputs) : inputs,
    output: isTool ? toolResult(output) : output,
    ...readError(run),
    // Every other run repeats the sums of the runs beneath it.
    usage: type === "llm" ? readUsage(run, outputs, extra) : undefined,
    metadata: {
      ...metadata,
      langsmith: { ...pick(run, RUN_LABELS), ...pick(extra, ["invocation_params"]) },
    },
    trace: {
      name: null,
      sessionId: shortText(THREAD_KEYS.map((key) => optionalId(metadata, key)).find(Boolean)),
      metadata: { ...metadata, ...pick(run, ["tags"]) },
    },
  }
}
