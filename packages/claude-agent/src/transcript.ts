import type { ModelUsage, SpanHandle } from "@bitfab/core"
import {
  amendSpan,
  type CallOutcome,
  definedFields,
  fieldAt,
  listAt,
  textAt,
} from "@bitfab/core/integration"
import { normalizeUsage, readReply } from "@bitfab/core/model"
import type { Session } from "./session"

/** One model reply, which arrives as a message for each of its content blocks. */
interface Reply {
  id: string | undefined
  span: SpanHandle
  blocks: unknown[]
  last: unknown
}

/** The main conversation, or a subagent's. */
interface Thread {
  /** What the model was sent since its last reply. */
  sent: unknown[]
  /** When its last message arrived, which is about when the next model request began. */
  heardAtMs: number
  reply?: Reply
  /** The usage of each reply, in which the count of output tokens is not final. */
  provisional: ModelUsage[]
}

/** Makes an `llm` span of each model reply among a query's messages, and adds up their tokens. */
export class Transcript {
  readonly #threads = new Map<string | undefined, Thread>()
  readonly #results: unknown[] = []

  constructor(
    private readonly session: Session | undefined,
    prompt: unknown,
  ) {
    if (typeof prompt === "string")
      this.#thread(undefined).sent.push({ role: "user", content: prompt })
  }

  add(message: unknown): void {
    const type = textAt(message, "type")
    const toolUseId = textAt(message, "parent_tool_use_id")
    if (type === "result") {
      this.#results.push(message)
      this.#endReply(this.#thread(undefined))
    }
    if (type !== "assistant" && type !== "user") return
    const thread = this.#thread(toolUseId)
    if (type === "assistant") this.#addBlocks(thread, toolUseId, message)
    else {
      this.#endReply(thread)
      thread.sent.push(fieldAt(message, "message"))
    }
    thread.heardAtMs = performance.now()
  }

  /** Ends the replies that are still open. */
  close(): void {
    for (const thread of this.#threads.values()) this.#endReply(thread)
  }

  /** The last result's answer, or its error. */
  outcome(): CallOutcome {
    const result = this.#results.at(-1)
    if (!fieldAt(result, "is_error")) {
      return { output: fieldAt(result, "structured_output") ?? textAt(result, "result") }
    }
    const reason = listAt(result, "errors").join("\n") || textAt(result, "result")
    return { error: reason || textAt(result, "subtype") }
  }

  /** A resumed session's totals include its earlier queries, so it is counted turn by turn. */
  usage(isResumed: boolean): ModelUsage[] {
    const replies = [...this.#threads.values()].flatMap((thread) => thread.provisional)
    if (this.#results.length === 0) return replies
    if (!isResumed) {
      const totals = Object.entries(fieldAt(this.#results.at(-1), "modelUsage") ?? {})
      return totals.map(([model, usage]) => withRatesOf(replies, usageOf(model, usage)))
    }
    const { provisional } = this.#thread(undefined)
    const turns = this.#results.map((result) =>
      withRatesOf(provisional, usageOf(provisional[0]?.model, fieldAt(result, "usage"))),
    )
    // A turn's usage leaves out its subagents. Their counts are not final, so they name no model,
    // which leaves the cost unknown.
    const delegated = replies.filter((reply) => !provisional.includes(reply))
    return [...turns, ...delegated.map(({ model, ...counts }) => counts)]
  }

  #thread(toolUseId: string | undefined): Thread {
    const thread = this.#threads.get(toolUseId) ?? {
      sent: [],
      provisional: [],
      heardAtMs: performance.now(),
    }
    this.#threads.set(toolUseId, thread)
    return thread
  }

  #addBlocks(thread: Thread, toolUseId: string | undefined, message: unknown): void {
    const { session } = this
    if (!session) return
    const id = textAt(message, "message", "id")
    if (thread.reply?.id !== id) this.#endReply(thread)
    if (!thread.reply) {
      const input = [{ messages: thread.sent.splice(0) }]
      const parent = session.parentFor(toolUseId)
      const span = session.start({ name: "model", type: "llm", parent, input })
      amendSpan(span, { startedMsAgo: performance.now() - thread.heardAtMs })
      thread.reply = { id, span, blocks: [], last: message }
    }
    thread.reply.blocks.push(...listAt(message, "message", "content"))
    thread.reply.last = message
  }

  #endReply(thread: Thread): void {
    if (!thread.reply) return
    const { id, span, blocks, last } = thread.reply
    thread.reply = undefined
    const model = textAt(last, "message", "model")
    const error = textAt(last, "error")
    thread.provisional.push(usageOf(model, fieldAt(last, "message", "usage")))
    span.addUsage({ model, provider: "anthropic" })
    const output = { id, model, content: blocks }
    span.end({ ...readReply(output), output, ...(error && { error }) })
  }
}

function usageOf(model: string | undefined, usage: unknown): ModelUsage {
  return { model, provider: "anthropic", ...normalizeUsage(usage) }
}

/** A total does not say what its requests' rates depend on: their tier and their size. */
function withRatesOf(replies: ModelUsage[], total: ModelUsage): ModelUsage {
  const own = replies.filter(({ model }) => model && total.model?.includes(model))
  const largest = own.reduce((most, { inputTokens = 0 }) => Math.max(most, inputTokens), 0)
  return definedFields({
    serviceTier: own.find((reply) => reply.serviceTier)?.serviceTier,
    largestInputTokens: (own.length > 1 && largest) || undefined,
    ...total,
  })
}
