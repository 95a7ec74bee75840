import { toText } from "../../base/lib/exact-json"
import { groupBy } from "../../base/lib/group-by"
import { subtreeOf } from "./parent-links"
import type { SpanView } from "./span-view"

type Call = Pick<SpanView, "id" | "parentId" | "name" | "mocked" | "input" | "data">

/** Equal arguments come before a name alone, so that reordering calls changes no pair. */
const FALLBACK_KEYS: ((call: Call) => string | null)[] = [
  (call) => (call.parentId ? `${call.name}\n${toText(call.input ?? null)}` : null),
  (call) => call.parentId && `${call.name}`,
]

/** The recorded calls that a replay's mocks answered, with the calls beneath them. */
export function mockedSubtrees<Span extends Call>(
  originals: readonly Span[],
  pairs: Iterable<[Call, Span]>,
): Span[] {
  const answered = [...pairs].flatMap(([replay, original]) => (replay.mocked ? original : []))
  return subtreeOf(originals, answered)
}

/**
 * The original's span for each of a replay's spans that has one. The replay's matcher names it in
 * `original_span_id`. A call without that link gets the first free call of its name.
 */
export function pairCalls<Span extends Call>(originals: Span[], replays: Span[]): Map<Span, Span> {
  const byId = new Map<unknown, Span>(originals.map((call) => [call.id, call]))
  const pairs = new Map<Span, Span>()
  for (const call of replays) {
    const linked = byId.get(call.data.original_span_id)
    if (linked) pairs.set(call, linked)
  }
  for (const keyOf of FALLBACK_KEYS) {
    const taken = new Set([...pairs.values(), ...mockedSubtrees(originals, pairs)])
    const free = groupBy(originals.filter((call) => !taken.has(call)).reverse(), keyOf)
    for (const call of replays) {
      const original = !pairs.has(call) && free.get(keyOf(call))?.pop()
      if (original) pairs.set(call, original)
    }
  }
  return pairs
}
