// A span's input and output, from the attributes or events in which each convention puts them.

import type { SpanType } from "@bitfab/core"
import { isRecord } from "@bitfab/core/integration"
import { asObject, type JsonObject } from "../../base/lib/json-values"
import { parseEmbedded } from "../import/foreign"
import { Attributes } from "./attributes"

const ALWAYS_JSON = { alwaysJson: true }
const MESSAGE_EVENT = /^gen_ai\.(system|user|assistant|tool)\.message$/
const CHOICE_EVENT = /^gen_ai\.choice$/
/** Events that hold the very attributes which a span may hold itself. */
const DETAIL_EVENT =
  /^gen_ai\.(client\.inference\.operation\.details|content\.(prompt|completion))$/

export interface SpanEvent {
  name: string
  time: string | null
  attributes: JsonObject
}

export interface Content {
  input: unknown
  output: unknown
  /** The events that were not read as content. */
  events: SpanEvent[]
}

type Reader = (attributes: Attributes) => unknown

function text(...keys: string[]): Reader {
  return (attributes) => parseEmbedded(attributes.take(...keys))
}

function json(...keys: string[]): Reader {
  return (attributes) => parseEmbedded(attributes.take(...keys), ALWAYS_JSON)
}

function list(prefix: string): Reader {
  return (attributes) => attributes.takeList(prefix)
}

function openInferenceValue(side: "input" | "output"): Reader {
  return (attributes) =>
    parseEmbedded(attributes.take(`${side}.value`), {
      alwaysJson: attributes.get(`${side}.mime_type`) === "application/json",
    })
}

/** OpenLLMetry records a call's arguments as `{ args, kwargs }`. */
function traceloopInput(attributes: Attributes): unknown {
  const call = json("traceloop.entity.input")(attributes)
  const { args, kwargs } = asObject(call)
  if (!Array.isArray(args) || !isRecord(kwargs)) return call
  if (args.length === 0) return kwargs
  return args.length === 1 && Object.keys(kwargs).length === 0 ? args[0] : call
}

/** Its text is never parsed as JSON, because the AI SDK records an object under another name. */
function aiSdkResponse(attributes: Attributes): unknown {
  const written = attributes.take("ai.response.text", "ai.result.text")
  const toolCalls = json("ai.response.toolCalls", "ai.result.toolCalls")(attributes)
  return toolCalls === undefined ? written : { text: written, toolCalls }
}

/** Mastra names them after its type of span, as in `mastra.agent_run.input`. */
function mastraValue(side: "input" | "output"): Reader {
  return (attributes) => text(`mastra.${attributes.get("mastra.span.type")}.${side}`)(attributes)
}

const TOOL_INPUT = [
  text("gen_ai.tool.call.arguments", "tool_arguments", "gcp.vertex.agent.tool_call_args"),
  json("ai.toolCall.args", "ai.toolCall.input"),
]
const TOOL_OUTPUT = [
  json("ai.toolCall.result", "ai.toolCall.output"),
  text("gen_ai.tool.call.result", "tool_response", "gcp.vertex.agent.tool_response"),
]
const INPUT = [
  text("langfuse.trace.input", "langfuse.observation.input"),
  openInferenceValue("input"),
  traceloopInput,
  text("gen_ai.input.messages", "ai.prompt.messages", "ai.prompt", "gen_ai.prompt"),
  list("gen_ai.prompt"),
  list("llm.input_messages"),
  list("llm.prompts"),
  json("ai.value", "ai.values"),
  text("gen_ai.retrieval.query.text"),
  mastraValue("input"),
]
const OUTPUT = [
  text("langfuse.trace.output", "langfuse.observation.output"),
  openInferenceValue("output"),
  json("traceloop.entity.output", "ai.response.object", "ai.result.object"),
  text("gen_ai.output.messages", "gen_ai.completion", "final_result"),
  aiSdkResponse,
  list("gen_ai.completion"),
  list("llm.output_messages"),
  list("retrieval.documents"),
  text("gen_ai.retrieval.documents"),
  mastraValue("output"),
]
const TOOL_READERS = { input: [...TOOL_INPUT, ...INPUT], output: [...TOOL_OUTPUT, ...OUTPUT] }
/** Google's ADK sets its two attributes on a tool's span too, where they are always `{}`. */
const OTHER_READERS = {
  input: [...INPUT, text("gcp.vertex.agent.llm_request")],
  output: [...OUTPUT, text("gcp.vertex.agent.llm_response")],
}

function firstOf(readers: Reader[], sources: Attributes[]): unknown {
  for (const source of sources) {
    for (const read of readers) {
      const value = read(source)
      if (value !== undefined) return value
    }
  }
  return undefined
}

function toMessage({ name, attributes }: SpanEvent): JsonObject {
  const { "gen_ai.event.content": body, "gen_ai.system": _system, ...fields } = attributes
  const parsed = Object.entries(fields).map(([key, value]) => [key, parseEmbedded(value)])
  const role = MESSAGE_EVENT.exec(name)?.[1]
  return { role, ...Object.fromEntries(parsed), ...asObject(parseEmbedded(body)) }
}

export function readContent(attributes: Attributes, all: SpanEvent[], type: SpanType): Content {
  const isTool = type === "function"
  const details = all.filter(({ name }) => DETAIL_EVENT.test(name))
  const detailed = new Map(details.map((event) => [event, new Attributes(event.attributes)]))
  const sources = [attributes, ...detailed.values()]
  const read = new Set<SpanEvent>()

  /** Before it had attributes for them, the convention sent one event for each message. */
  const fromEvents = (pattern: RegExp, toolField: string): unknown => {
    const events = all.filter(({ name }) => pattern.test(name))
    for (const event of events) read.add(event)
    const messages = events.map(toMessage)
    return messages.length === 0 || isTool ? messages[0]?.[toolField] : messages
  }
  const readers = isTool ? TOOL_READERS : OTHER_READERS
  const input = firstOf(readers.input, sources)
  const output = firstOf(readers.output, sources)
  return {
    input: input === undefined ? fromEvents(MESSAGE_EVENT, "content") : input,
    output: output === undefined ? fromEvents(CHOICE_EVENT, "message") : output,
    events: all
      .filter((event) => !read.has(event))
      .map((event) => ({ ...event, attributes: detailed.get(event)?.rest() ?? event.attributes })),
  }
}
