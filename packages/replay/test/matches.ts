import type { RecordedSpan, Recording } from "@bitfab/api"
import type { EncodedValue, InterceptedCall } from "@bitfab/core"
import { createCodec } from "@bitfab/core/integration"
import { Matcher, type MatchOptions } from "../src/mocking/matcher"

const codec = createCodec()

/** Whether a call with the one argument `live` is answered by a recording with this input. */
export function matchesRecording(input: EncodedValue, live: unknown, options: MatchOptions = {}) {
  const place = { traceFunctionKey: "key", name: "tool" }
  const span = { ...place, id: "1", parentId: "root", input: input.json, inputMeta: input.meta }
  const recording = {
    rootSpanId: "root",
    spans: [{ id: "root" }, span] as RecordedSpan[],
  } as Recording
  const call = { ...place, parentPath: [], args: [live], input: codec.encode([live]) }
  return (
    new Matcher(recording, codec, options).claim(call as unknown as InterceptedCall) !== undefined
  )
}
