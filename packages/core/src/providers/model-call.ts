import { fieldAt, textAt } from "../integration/fields"
import { notify } from "../integration/model-wrapper"
import type { CallOutcome, OpenCall } from "../integration/open-call"
import { isAsyncIterable, replayChunks } from "../integration/stream-tap"
import { readReply } from "../model/read-reply"
import type { Answer } from "../types/interceptor"
import type { UserFunction } from "../types/span"
import { recordedStream, tapClientStream } from "./client-stream"
import type { Dialect } from "./dialects"
import { observeReply, type ReplyPromise, recordedReply } from "./reply-promise"

/** One call of a provider's client, inside a trace. */
export interface ModelCall {
  dialect: Dialect
  call: OpenCall
  args: unknown[]
  /** The user's `onResponse`. */
  observer: UserFunction | undefined
  /** Sees the reply, or each event of its stream, before the caller does. */
  onReceive(reply: unknown): void
}

/** The clients' `.stream()` helpers return an emitter, which has one of these methods. */
const FINAL_REPLY_METHODS = ["finalChatCompletion", "finalResponse", "finalMessage"]

/** Ends the call's span with the reply, live or mocked, as the app reads it. */
export function observeModelReply(model: ModelCall, sent: unknown): ReplyPromise {
  const onError = (error: unknown): void => model.call.end(() => ({ error }))
  return observeReply(asPromise(sent), {
    onError,
    onReply(reply) {
      const passedOn = recordReply(model, reply)
      notify(model.observer, passedOn)
      return passedOn
    },
    onUnparsed(response, taken) {
      response.then((received) => recordUnparsed(model, received, taken), onError)
    },
  })
}

/** What the client would have returned, had the model given this answer. */
export function mockedReply(model: ModelCall, answer: Answer): ReplyPromise {
  const [body, requestOptions] = model.args
  const streams = answer.source === "recorded" ? answer.kind === "stream" : asksForStream(model)
  const build = async (): Promise<unknown> => {
    if (streams) return recordedStream(replayChunks(answer), fieldAt(requestOptions, "signal"))
    if ("error" in answer) throw answer.error
    return model.dialect.completeReply?.(answer.value) ?? answer.value
  }
  return recordedReply(build(), body)
}

export function untracedReply(result: unknown, observer: ModelCall["observer"]): ReplyPromise {
  const sent = asPromise(result)
  if (!observer) return sent
  return observeReply(sent, {
    onReply(reply) {
      notify(observer, reply)
      return reply
    },
  })
}

function asPromise(result: unknown): ReplyPromise {
  const isThenable = typeof fieldAt(result, "then") === "function"
  return isThenable ? (result as ReplyPromise) : Promise.resolve(result)
}

function recordReply(model: ModelCall, reply: unknown): unknown {
  const { call } = model
  if (!isAsyncIterable(reply)) {
    model.onReceive(reply)
    call.end(() => describeReply(model, reply), { output: reply })
    return reply
  }
  const finalReply = FINAL_REPLY_METHODS.map((name) => fieldAt(reply, name)).find(Boolean)
  if (typeof finalReply !== "function") {
    return tapClientStream(reply, (signal) => ({
      ...call.streamTap(({ chunks }) => describeChunks(model, chunks), signal),
      onChunk: model.onReceive,
    }))
  }
  call.endAfter(finalReply.call(reply), (final) => ({
    ...describeReply(model, final),
    summary: true,
  }))
  return reply
}

async function recordUnparsed(model: ModelCall, response: Response, taken: boolean): Promise<void> {
  const { call } = model
  const statusOnly = { output: { status: response.status }, summary: true }
  if (asksForStream(model)) {
    // Reading a copy of a stream would keep the model generating after its reader has left.
    if (taken) call.end(() => statusOnly)
    return
  }
  if (response.bodyUsed) return
  try {
    const reply: unknown = await response.clone().json()
    call.end(() => describeReply(model, reply), statusOnly)
  } catch {
    call.end(() => statusOnly)
  }
}

function asksForStream({ args }: ModelCall): boolean {
  return fieldAt(args[0], "stream") === true
}

function describeReply({ dialect, args }: ModelCall, output: unknown): CallOutcome {
  const reply = readReply(output, { provider: dialect.provider, model: textAt(args[0], "model") })
  const { contentField } = dialect
  return { output, ...reply, ...(contentField && { content: fieldAt(output, contentField) }) }
}

function describeChunks(model: ModelCall, chunks: unknown[]): CallOutcome {
  return { kind: "stream", ...describeReply(model, chunks) }
}
