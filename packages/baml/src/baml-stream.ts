import type { Answer } from "@bitfab/core"
import {
  type CallOutcome,
  fieldAt,
  listAt,
  type OpenCall,
  toReadableStream,
} from "@bitfab/core/integration"
import { requireBaml } from "./load-baml"
import type { BamlStreamLike } from "./types"

export type Source = Omit<BamlStreamLike, "toStreamable">

/** BAML returns its stream synchronously, so this stands in for it while `@boundaryml/baml` loads. */
export function pendingStream(started: Promise<Source>): BamlStreamLike {
  // As with BAML's own, a failure surfaces when the stream is read.
  started.catch(() => {})
  const stream: BamlStreamLike = {
    async *[Symbol.asyncIterator]() {
      yield* await started
    },
    getFinalResponse: async () => (await started).getFinalResponse(),
    toStreamable: () => toReadableStream(encode(stream)),
  }
  return stream
}

async function* encode(stream: BamlStreamLike): AsyncGenerator<Uint8Array> {
  const baml = await requireBaml()
  yield* baml.BamlStream.prototype.toStreamable.call(stream)
}

/** Ends `call` with `{ partials, final }`, once the final response is known. */
export function tapStream(source: Source, call: OpenCall, collect: () => CallOutcome): Source {
  const partials: unknown[] = []
  let final: Promise<unknown> | undefined
  const end = (outcome: CallOutcome): void =>
    call.end(() => ({ kind: "stream", ...collect(), ...outcome }))
  const getFinalResponse = (): Promise<unknown> => {
    if (final) return final
    stopWatching()
    final = source.getFinalResponse()
    final.then(
      (value) => end({ output: { partials, final: value } }),
      (error) => end({ output: { partials }, error }),
    )
    return final
  }
  const tapped: Source = {
    getFinalResponse,
    async *[Symbol.asyncIterator]() {
      try {
        for await (const partial of source) {
          partials.push(partial)
          yield partial
        }
      } finally {
        // BAML finishes a request that it has started, whether or not anyone is still reading.
        getFinalResponse()
      }
    },
  }
  const stopWatching = call.whenAbandoned(tapped, () =>
    end({ output: { partials }, summary: true }),
  )
  return tapped
}

export function reviveStream(answer: Answer): Source {
  const { value } = answer
  const isRecording = Array.isArray(fieldAt(value, "partials"))
  const getFinalResponse = async (): Promise<unknown> => {
    if ("error" in answer) throw answer.error
    return isRecording ? fieldAt(value, "final") : value
  }
  return {
    getFinalResponse,
    async *[Symbol.asyncIterator]() {
      yield* listAt(value, "partials")
      await getFinalResponse()
    },
  }
}
