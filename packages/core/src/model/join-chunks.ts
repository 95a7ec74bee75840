import { fieldAt, listAt, textAt } from "../integration/fields"
import { asText } from "./read-parts"

/** A piece of a streamed tool call. Later pieces of the same call have only its index. */
type CallPiece = { index?: unknown; id?: unknown; name?: unknown; arguments?: unknown }

/**
 * The reply that a stream of chat completions, Responses or Anthropic adds up to, even if it was
 * cut short. Any other value is returned as it is.
 */
export function joinChunks(chunks: unknown): unknown {
  if (!Array.isArray(chunks)) return chunks
  if (chunks.some((chunk) => fieldAt(chunk, "choices", 0, "delta"))) return joinChat(chunks)
  if (ofType(chunks, /^message_start$/).length > 0) return joinAnthropic(chunks)
  return ofType(chunks, /^response\./).length > 0 ? joinResponses(chunks) : chunks
}

function joinChat(chunks: unknown[]): object {
  const deltas = chunks
    .flatMap((chunk) => listAt(chunk, "choices"))
    .flatMap((choice) => (fieldAt(choice, "index") ? [] : [fieldAt(choice, "delta")]))
  const pieces = deltas.flatMap((delta) => listAt(delta, "tool_calls"))
  return {
    model: fieldsAt(chunks, "model").find(Boolean),
    usage: fieldsAt(chunks, "usage").findLast(Boolean),
    service_tier: fieldsAt(chunks, "service_tier").findLast(Boolean),
    content: joinText(deltas, "content"),
    reasoning: joinText(deltas, "reasoning") ?? joinText(deltas, "reasoning_content"),
    tool_calls: joinCalls(pieces.map((piece) => ({ ...Object(piece), ...Object(piece).function }))),
  }
}

function joinAnthropic(events: unknown[]): object {
  const message = fieldsAt(events, "message").find(Boolean)
  // A delta's counts are cumulative. Where one is null, the count from the start still holds.
  const counts = fieldsAt([message, ...events], "usage")
    .flatMap((usage) => Object.entries(usage ?? {}))
    .filter(([, count]) => count !== null)
  const pieces = events.map((event) => ({
    ...(fieldAt(event, "content_block") as object),
    index: fieldAt(event, "index"),
    arguments: fieldAt(event, "delta", "partial_json"),
  }))
  return {
    model: fieldAt(message, "model"),
    usage: Object.fromEntries(counts),
    content: joinText(events, "delta", "text"),
    reasoning: joinText(events, "delta", "thinking"),
    tool_calls: joinCalls(pieces),
  }
}

function joinResponses(events: unknown[]): object {
  const response = fieldsAt(events, "response").findLast(Boolean) as object
  if (listAt(response, "output").length > 0) return response
  return {
    model: fieldAt(response, "model"),
    usage: fieldAt(response, "usage"),
    service_tier: fieldAt(response, "service_tier"),
    content: joinText(ofType(events, /^response\.output_text\.delta$/), "delta"),
    reasoning: joinText(ofType(events, /^response\.reasoning(_summary)?_text\.delta$/), "delta"),
    tool_calls: ofType(fieldsAt(ofType(events, /\.output_item\.done$/), "item"), /_call$/),
  }
}

function joinCalls(pieces: CallPiece[]): CallPiece[] {
  const calls: CallPiece[] = []
  const byIndex = new Map<unknown, CallPiece>()
  for (const { index, id, name, arguments: text } of pieces) {
    const call = byIndex.get(index)
    // Some servers give every call the same index, and only its id tells it from the last one.
    if (name && (!call || (id && id !== call.id))) {
      calls.push({ id, name, arguments: asText(text) })
      byIndex.set(index, calls.at(-1) as CallPiece)
    } else if (call) call.arguments += asText(text)
  }
  return calls.map((call) => ({ ...call, arguments: call.arguments || {} }))
}

function ofType(events: unknown[], type: RegExp): unknown[] {
  return events.filter((event) => type.test(textAt(event, "type") ?? ""))
}

function fieldsAt(values: unknown[], key: string): unknown[] {
  return values.map((value) => fieldAt(value, key))
}

/** Joins the text that each value has at `path`. Undefined if there is none. */
export function joinText(values: unknown[], ...path: string[]): string | undefined {
  return values.map((value) => textAt(value, ...path) ?? "").join("") || undefined
}
