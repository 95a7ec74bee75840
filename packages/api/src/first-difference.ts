import type { CallDiff } from "./contract/index"

function isChangedModelCall({ change, replay }: CallDiff): boolean {
  return change === "changed" && replay?.type === "llm"
}

/**
 * The call at which two runs first differ, given the calls in order. A call whose result differs
 * only after something beneath it did is passed over.
 */
export function firstDifferingCall(calls: CallDiff[]): CallDiff | undefined {
  const differing = calls.filter(({ change }) => change !== "same" && change !== "insideMock")
  const parentOf = new Map(calls.map(({ id, parentSpanId }) => [id, parentSpanId]))
  const aboveDifference = new Set<string>()
  for (const { parentSpanId } of differing) {
    let id: string | null | undefined = parentSpanId
    for (; id && !aboveDifference.has(id); id = parentOf.get(id)) aboveDifference.add(id)
  }
  const sources = differing.filter(
    ({ id, change, fields }) =>
      change !== "changed" || fields[0]?.field === "input" || !aboveDifference.has(id),
  )
  // A live model's words and ids are new every time, and its later requests quote them. So a reply
  // says little, and so does any request after the first reply that differs.
  const isNoise = (call: CallDiff, index: number): boolean =>
    isChangedModelCall(call) &&
    call.fields.every(({ field }) => field === "output" || (field === "input" && index > 0))
  return sources.find((call, index) => !isNoise(call, index)) ?? sources[0]
}
