import type { UserValue } from "@bitfab/core"
import { listAt } from "@bitfab/core/integration"
import { load } from "./load"
import type { RecordedReply } from "./model-record"

/** Splits content into the pieces that it was streamed in. LangChain merges blocks that share an `index`. */
function splitContent(content: unknown, deltas: string[]): unknown[] {
  const text = deltas.join("")
  if (content === text) return [...deltas, ""]
  const blocks = listAt(content) as UserValue[]
  const at = blocks.findIndex((block) => block.text === text && block.index !== undefined)
  if (at < 0 || deltas.length === 0) return [content]
  const { type, index } = blocks[at]
  const pieces = deltas.map((delta, position) => [
    { ...(position === 0 ? blocks[at] : { type, index }), text: delta },
  ])
  return [blocks.slice(0, at), ...pieces, blocks.slice(at + 1)]
}

/** The fields of the chunks that add up to a reply. */
function splitReply({ deltas = [], tool_calls, ...reply }: RecordedReply): RecordedReply[] {
  const callChunks = listAt(tool_calls).map((call: UserValue, index) => ({
    type: "tool_call_chunk",
    id: call.id,
    name: call.name,
    args: JSON.stringify(call.args),
    index: listAt(reply.content).length + index,
  }))
  return splitContent(reply.content, deltas).map((content, position, all) =>
    position < all.length - 1
      ? { id: reply.id, content }
      : { ...reply, content, tool_call_chunks: callChunks },
  )
}

/**
 * A chat model that gives one recorded reply. Returning the message itself would skip the
 * callbacks, and with them every streamed token and `on_chat_model_*` event.
 */
export async function createReplayModel(recorded: unknown, name: string): Promise<UserValue> {
  const [{ BaseChatModel }, { AIMessage, AIMessageChunk }, { ChatGenerationChunk }] =
    await Promise.all([
      load("@langchain/core/language_models/chat_models"),
      load("@langchain/core/messages"),
      load("@langchain/core/outputs"),
    ])
  const fields = typeof recorded === "string" ? { content: recorded } : recorded
  const reply: RecordedReply = { content: "", ...(fields as object) }

  class ReplayModel extends BaseChatModel {
    /** Events name a model after its class. */
    static lc_name(): string {
      return name
    }

    _llmType(): string {
      return "bitfab-replay"
    }

    async _generate(): Promise<unknown> {
      const { deltas: _, ...whole } = reply
      const message = new AIMessage(whole)
      return { generations: [{ text: message.text, message }] }
    }

    _streamChatModelEvents(...args: unknown[]): unknown {
      // These events make a content block of each tool call, which would then be there twice.
      if (Array.isArray(reply.content)) {
        reply.content = reply.content.filter((block) => block.type !== "tool_call")
      }
      return super._streamChatModelEvents(...args)
    }

    async *_streamResponseChunks(...[, , run]: UserValue[]): AsyncGenerator<unknown> {
      for (const part of splitReply(reply)) {
        const message = new AIMessageChunk(part)
        const chunk = new ChatGenerationChunk({ text: message.text, message })
        yield chunk
        await run?.handleLLMNewToken(chunk.text, undefined, undefined, undefined, undefined, {
          chunk,
        })
      }
    }
  }
  return Reflect.construct(ReplayModel, [{}])
}
