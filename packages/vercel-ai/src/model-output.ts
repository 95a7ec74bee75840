import { type CallOutcome, fieldAt, listAt, textAt } from "@bitfab/core/integration"
import { joinText, readReply } from "@bitfab/core/model"
import type { Part, VercelCall, VercelGenerateResult } from "./types"

/** What a model span stores. A replay's override may give as little of it as `{ text }`. */
interface ModelOutput extends VercelGenerateResult {
  text?: string
  toolCalls?: Part[]
  content?: Part[]
  /** A streamed call's parts, in place of `content`. */
  chunks?: Part[]
}

export function recordGenerated(result: VercelGenerateResult, call: VercelCall): CallOutcome {
  const { request, response, ...reply } = result as VercelGenerateResult & { request?: unknown }
  // The raw exchange repeats the prompt and the reply, and its headers may hold credentials.
  const { headers, body, ...metadata } = (response ?? {}) as Record<string, unknown>
  const content = listAt(result, "content") as Part[]
  return describe(content, { ...reply, response: metadata }, call, result)
}

export function recordStreamed(chunks: Part[], call: VercelCall): CallOutcome {
  const finish = chunks.findLast(isType("finish"))
  const failure = chunks.find(isType("error"))
  const reply = { usage: finish?.usage, finishReason: finish?.finishReason, chunks }
  const outcome = describe(contentOf(chunks), reply, call, finish)
  return { ...outcome, ...(failure && { error: failure.error }) }
}

/** The tier in `providerMetadata` or `providerOptions`, which have an entry for each provider. */
function tierIn(byProvider: unknown): string | undefined {
  return Object.values(byProvider ?? {})
    .map((entry) => textAt(entry, "serviceTier"))
    .find(Boolean)
}

function describe(content: Part[], reply: object, call: VercelCall, end: unknown): CallOutcome {
  const { provider, modelId } = call.model
  const serviceTier =
    tierIn(fieldAt(end, "providerMetadata")) ?? tierIn(fieldAt(call.params, "providerOptions"))
  const usage = fieldAt(reply, "usage")
  const read = readReply({ content, usage }, { provider, model: modelId, serviceTier })
  const text = read.content ?? ""
  const toolCalls = content.filter(isType("tool-call"))
  return { ...read, output: { text, toolCalls, model: { provider, modelId }, ...reply } }
}

export function reviveGenerated(recorded: unknown): VercelGenerateResult & { content: Part[] } {
  const output = (typeof recorded === "string" ? { text: recorded } : recorded) as ModelOutput
  const { text, toolCalls = [], chunks, ...reply } = output
  const spoken: Part[] = text ? [{ type: "text", text }] : []
  const calls = toolCalls.map((toolCall) => ({ ...toolCall, type: "tool-call" }))
  return {
    finishReason: { unified: calls.length > 0 ? "tool-calls" : "stop" },
    usage: { inputTokens: {}, outputTokens: {} },
    warnings: [],
    ...reply,
    content: reply.content ?? (chunks ? contentOf(chunks) : [...spoken, ...calls]),
  }
}

export function reviveChunks(recorded: unknown): Part[] {
  const chunks = fieldAt(recorded, "chunks")
  if (Array.isArray(chunks)) return chunks
  const { content, warnings, usage, finishReason, providerMetadata } = reviveGenerated(recorded)
  return [
    { type: "stream-start", warnings },
    ...content.flatMap(chunksOf),
    { type: "finish", usage, finishReason, providerMetadata },
  ]
}

function chunksOf(part: Part, index: number): Part[] {
  if (part.type !== "text" && part.type !== "reasoning") return [part]
  const id = String(index)
  return [
    { type: `${part.type}-start`, id },
    { type: `${part.type}-delta`, id, delta: part.text },
    { type: `${part.type}-end`, id, providerMetadata: part.providerMetadata },
  ]
}

const WHOLE_PARTS = new Set(["tool-call", "tool-result", "tool-approval-request", "file", "source"])

function contentOf(chunks: Part[]): Part[] {
  const spoken = ["reasoning", "text"]
    .map((type) => ({ type, text: joinText(chunks.filter(isType(`${type}-delta`)), "delta") }))
    .filter(({ text }) => text)
  return [...spoken, ...chunks.filter(({ type }) => WHOLE_PARTS.has(type))]
}

export function isType(type: string): (part: Part) => boolean {
  return (part) => part.type === type
}
