import {
  type CallOutcome,
  definedFields,
  fieldAt,
  type HostedWork,
  hasEditablePrompt,
  hostedWorkOf,
  listAt,
  pickFields,
  textAt,
  withoutServerCredentials,
} from "@bitfab/core/integration"
import { readReply } from "@bitfab/core/model"

type Fields = Record<string, unknown>

/** Recorded beside a reply's fields: the pieces in which its text was streamed. */
export type RecordedReply = Fields & { deltas?: string[] }

export const MODEL_SPAN_NAME = "chatModel"

/**
 * What `mockModelsOnReplay` does not compare: the id that a provider makes for every tool call, and
 * details that only `reuseModels` must find equal. Messages' own ids are not recorded at all.
 */
export const UNCOMPARED_KEYS = ["tool_call_id", "message_fields"]

/** Credentials, and what differs between a streamed call and a plain one. */
const UNRECORDED_PARAMETER = /header|^stream/i

function describeMessage(message: unknown): unknown {
  if (typeof fieldAt(message, "getType") !== "function") return message
  const { type: role, content, tool_call_id } = message as Fields
  const calls = listAt(message, "tool_calls").map((call) => {
    const { name, args, id } = call as Fields
    return { name, args, tool_call_id: id }
  })
  // These calls repeat the message's own, in the provider's form.
  const { tool_calls: _, ...kwargs } = Object(fieldAt(message, "additional_kwargs"))
  const message_fields = definedFields({
    ...kwargs,
    ...pickFields(message, ["name", "role", "status"]),
  })
  return {
    role,
    content,
    ...(calls.length > 0 && { tool_calls: calls }),
    ...(tool_call_id !== undefined && { tool_call_id }),
    ...(Object.keys(message_fields).length > 0 && { message_fields }),
  }
}

function messagesOf(prompt: unknown): unknown {
  const toMessages = fieldAt(prompt, "toChatMessages")
  return typeof toMessages === "function" ? toMessages.call(prompt) : prompt
}

/** A model call's arguments: its messages and the model's own `invocationParams`. */
export function modelInput(prompt: unknown, parameters: unknown): unknown[] {
  const messages = messagesOf(prompt)
  const settings = Object.entries(withoutServerCredentials(parameters ?? {})).filter(
    ([key, value]) => value !== undefined && !UNRECORDED_PARAMETER.test(key),
  )
  return [
    {
      ...Object.fromEntries(settings),
      messages: Array.isArray(messages) ? messages.map(describeMessage) : messages,
    },
  ]
}

/** Some chat models report only part of their request. Those do not even name the model in it. */
export function isWholeRequest(parameters: unknown): boolean {
  return textAt(parameters, "model") !== undefined && !hasEditablePrompt(parameters)
}

export function hostedWork(prompt: unknown, parameters: unknown): HostedWork {
  return hostedWorkOf({ ...Object(parameters), messages: messagesOf(prompt) })
}

const REPLY_FIELDS = [
  "id",
  "content",
  "tool_calls",
  "invalid_tool_calls",
  "additional_kwargs",
  "response_metadata",
  "usage_metadata",
]

/** `labels` are the model's `getLsParams`, and `parameters` its `invocationParams`. */
export function recordReply(
  message: unknown,
  { labels, parameters }: { labels?: unknown; parameters?: unknown },
  deltas: string[],
): CallOutcome {
  const fields = pickFields(message, REPLY_FIELDS)
  const model = textAt(labels, "ls_model_name") ?? textAt(fields, "response_metadata", "model_name")
  // `contentBlocks` is the content in LangChain's own form, whichever provider it came from.
  const content = fieldAt(message, "contentBlocks") ?? fields.content
  const { usage: raw, service_tier } = Object(fields.response_metadata)
  const reply = {
    ...fields,
    content,
    service_tier,
    usage: { ...Object(fields.usage_metadata), raw },
  }
  const provider = textAt(labels, "ls_provider")
  return {
    ...readReply(reply, { model, provider, serviceTier: textAt(parameters, "service_tier") }),
    output: { ...fields, ...(deltas.length > 0 && { deltas }) },
  }
}

/** A call that failed or was aborted keeps the text that it had streamed. */
export function recordFailedReply(error: unknown, deltas: string[]): CallOutcome {
  if (deltas.length === 0) return { error }
  const content = deltas.join("")
  return { error, content, output: { content, deltas } }
}
