import type { CallDiff } from "@bitfab/api"
import type { SpanRow } from "../spans/span-rows"

/** A live model words its reply differently every time, so that alone says little. */
function isOnlyReworded({ change, replay, fields }: CallDiff): boolean {
  return (
    change === "changed" &&
    replay?.type === "llm" &&
    fields.every(({ field }) => field === "output")
  )
}

/**
 * The call at which two runs first differ, given the rows in reading order. A call whose result
 * differs only after something beneath it did is passed over.
 */
export function firstDifference(rows: SpanRow<CallDiff>[]): CallDiff | undefined {
  const differing = rows
    .map(({ span }) => span)
    .filter(({ change }) => change !== "same" && change !== "insideMock")
  const parentOf = new Map(rows.map(({ span }) => [span.id, span.parentSpanId]))
  const aboveDifference = new Set<string>()
  for (const { parentSpanId } of differing) {
    let id: string | null | undefined = parentSpanId
    for (; id && !aboveDifference.has(id); id = parentOf.get(id)) aboveDifference.add(id)
  }
  const sources = differing.filter(
    ({ id, change, fields }) =>
      change !== "changed" || fields[0]?.field === "input" || !aboveDifference.has(id),
  )
  return sources.find((call) => !isOnlyReworded(call)) ?? sources[0]
}
