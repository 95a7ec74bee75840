import {
  type CallOutcome,
  definedFields,
  fieldAt,
  type HostedWork,
  hasEditablePrompt,
  hostedWorkOf,
  listAt,
  pickFields,
  runsInContainer,
  textAt,
  withoutCredentials,
  withoutServerCredentials,
} from "@bitfab/core/integration"
import { readReply } from "@bitfab/core/model"

type Fields = Record<string, unknown>

export const MODEL_SPAN_NAME = "model"

/**
 * What `mockModelsOnReplay` does not compare: ids that the provider makes anew in every run, and
 * details that only `reuseModels` must find equal.
 */
export const UNCOMPARED_KEYS = [
  "callId",
  "previousResponseId",
  "conversationId",
  "providerData",
  "toolOptions",
]

/** A request without its transport settings and credentials. */
export function modelInput(model: string | undefined, request: Fields): unknown[] {
  const { providerData, retry: _, ...settings } = (request.modelSettings ?? {}) as Fields
  const sent = Object.entries(withoutServerCredentials(providerData ?? {})).filter(
    ([key]) => !/headers|query/i.test(key),
  )
  const tools = listAt(request, "tools").map(describeTool)
  const { systemInstructions, prompt, handoffs, outputType } = request
  const described = {
    model,
    systemInstructions,
    prompt,
    input:
      typeof request.input === "string" ? request.input : listAt(request.input).map(describeItem),
    modelSettings: definedFields({ ...settings, ...Object.fromEntries(sent) }),
    tools,
    handoffs,
    outputType,
    previousResponseId: request.previousResponseId,
    conversationId: request.conversationId,
  }
  return [definedFields(described)]
}

function describeTool(tool: unknown): Fields {
  const { type, name, description, parameters, providerData, ...rest } = tool as Fields
  const toolOptions = definedFields({ ...rest, ...withoutCredentials(providerData as Fields) })
  return definedFields({
    type,
    name: hostedName(tool) ?? name,
    description,
    parameters,
    toolOptions,
  })
}

function describeItem(item: unknown): Fields {
  const { id: _, providerData, ...rest } = withoutServerCredentials(item as Fields)
  return providerData ? { ...rest, providerData: withoutServerCredentials(providerData) } : rest
}

/** Whether `modelInput` holds all that decides the reply. */
export function isWholeRequest(model: string | undefined, request: Fields): boolean {
  return model !== undefined && !hasEditablePrompt(request)
}

/** The SDK passes `providerData` on as it is, in the request and in each item. */
export function hostedWork(request: Fields): HostedWork {
  const work = hostedWorkOf({
    conversation: request.conversationId,
    prompt: { id: fieldAt(request, "prompt", "promptId") },
    ...(fieldAt(request, "modelSettings", "providerData") as object),
    input: listAt(request.input).flatMap((item) => [item, fieldAt(item, "providerData")]),
  })
  return { ...work, tools: [...listAt(request, "tools").map(hostedName), ...work.tools] }
}

/** The name of a tool that OpenAI runs itself, in the course of a model call. */
function hostedName(tool: unknown): string | undefined {
  const type = textAt(tool, "type")
  const isHosted = type === "hosted_tool" && textAt(tool, "providerData", "type") !== "tool_search"
  if (!isHosted && !runsInContainer(tool)) return undefined
  return textAt(tool, "providerData", "server_label") ?? textAt(tool, "name")
}

const USAGE_FIELDS = [
  "requests",
  "inputTokens",
  "outputTokens",
  "totalTokens",
  "inputTokensDetails",
  "outputTokensDetails",
]

/** Streamed and plain responses are recorded in one form, so that either can answer the other in a replay. */
export function recordResponse(
  model: string | undefined,
  response: unknown,
  deltas: unknown[] = [],
): CallOutcome {
  const output = listAt(response, "output")
  const usage = fieldAt(response, "usage")
  // The SDK reports missing counts as zero.
  const isCounted = Boolean(fieldAt(usage, "inputTokens") || fieldAt(usage, "outputTokens"))
  const reply = {
    output,
    usage: isCounted && usage,
    ...pickFields(fieldAt(response, "providerData"), ["model", "service_tier"]),
  }
  return {
    ...readReply(reply, { model }),
    output: {
      output,
      usage: pickFields(usage, USAGE_FIELDS),
      responseId: textAt(response, "responseId") ?? textAt(response, "id"),
      ...(deltas.length > 0 && { deltas }),
    },
  }
}

/** A stream that ended early keeps the text that had arrived. */
export function recordEvents(model: string | undefined, events: unknown[]): CallOutcome {
  const deltas = events
    .filter((event) => textAt(event, "type") === "output_text_delta")
    .map((event) => textAt(event, "delta"))
  const done = events.findLast((event) => textAt(event, "type") === "response_done")
  if (done) return recordResponse(model, fieldAt(done, "response"), deltas)
  return { output: { deltas }, content: deltas.join("") || undefined, usage: { model } }
}

/** A response from its recording, or from an override, which may be just the reply's text. */
export function reviveResponse(recorded: unknown): Fields & { output: unknown[] } {
  const content = [{ type: "output_text", text: recorded }]
  const reply = { type: "message", role: "assistant", status: "completed", content }
  const none = { requests: 1, inputTokens: 0, outputTokens: 0, totalTokens: 0 }
  const noDetails = { inputTokensDetails: [], outputTokensDetails: [] }
  return {
    output: typeof recorded === "string" ? [reply] : listAt(recorded, "output"),
    usage: { ...none, ...noDetails, ...(fieldAt(recorded, "usage") as object) },
    responseId: textAt(recorded, "responseId"),
  }
}

export function reviveEvents(recorded: unknown, isWhole: boolean): unknown[] {
  const { responseId, ...response } = reviveResponse(recorded)
  const text = readReply(response).content
  const deltas = fieldAt(recorded, "deltas") ?? (text ? [text] : [])
  return [
    { type: "response_started" },
    ...listAt(deltas).map((delta) => ({ type: "output_text_delta", delta })),
    ...(isWhole
      ? [{ type: "response_done", response: { id: responseId ?? "", ...response } }]
      : []),
  ]
}
