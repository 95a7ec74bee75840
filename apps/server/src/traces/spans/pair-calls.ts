import { groupBy } from "../../base/lib/group-by"
import { subtreeOf } from "./parent-links"
import type { SpanView } from "./span-view"
import { fingerprintOf, TextTrees } from "./text-trees"

type Call = Pick<SpanView, "id" | "parentId" | "name" | "mocked" | "data"> & { input?: unknown }

function inputFingerprints(): (call: Call) => string {
  const texts = new TextTrees()
  return (call) => fingerprintOf(texts.of(call.input ?? null))
}

/** The recorded calls that a replay's mocks answered, with the calls beneath them. */
export function mockedSubtrees<Span extends Call>(
  originals: readonly Span[],
  pairs: Iterable<[Call, Span]>,
): Span[] {
  const answered = [...pairs].flatMap(([replay, original]) => (replay.mocked ? original : []))
  return subtreeOf(originals, answered)
}

/** The pairs that the replay's matcher named, in `original_span_id`. */
export function linkedCalls<Span extends Call>(
  originals: Span[],
  replays: Span[],
): Map<Span, Span> {
  const byId = new Map<unknown, Span>(originals.map((call) => [call.id, call]))
  const pairs = new Map<Span, Span>()
  for (const call of replays) {
    const linked = byId.get(call.data.original_span_id)
    if (linked) pairs.set(call, linked)
  }
  return pairs
}

/**
 * The original's span for each of a replay's spans that has one. A call that the matcher did not
 * link gets the first free call of its name. `inputKeyOf` is the same for equal arguments.
 */
export function pairCalls<Span extends Call>(
  originals: Span[],
  replays: Span[],
  inputKeyOf: (call: Span) => string | undefined = inputFingerprints(),
): Map<Span, Span> {
  const pairs = linkedCalls(originals, replays)
  // Equal arguments come before a name alone, so that reordering calls changes no pair.
  const fallbackKeys: ((call: Span) => string | null)[] = [
    (call) => call.parentId && `${call.name}\n${inputKeyOf(call)}`,
    (call) => call.parentId && `${call.name}`,
  ]
  for (const keyOf of fallbackKeys) {
    const taken = new Set([...pairs.values(), ...mockedSubtrees(originals, pairs)])
    const free = groupBy(originals.filter((call) => !taken.has(call)).reverse(), keyOf)
    for (const call of replays) {
      const original = !pairs.has(call) && free.get(keyOf(call))?.pop()
      if (original) pairs.set(call, original)
    }
  }
  return pairs
}
