import { splitBySize } from "../../base/db/chunks"
import type { SpanRow } from "../../base/db/tables/traces"
import { shareThread } from "../../base/lib/share-thread"
import type { Scope } from "../../base/scope"
import { PieceSet } from "../pieces/piece-set"
import { type Payload, withPayloads } from "./stored-spans"
import { TextTrees } from "./text-trees"

type Head = Pick<SpanRow, "traceId" | "rawId" | "payloadChars">

/** What may be held beyond twice what the first batch needed. */
const SPARE_CHARS = 8_000_000

interface Batch<Group, Span> {
  groups: Group[]
  /** A span that was deleted meanwhile has none. */
  payloadOf(span: Span | undefined): Payload | undefined
  texts: TextTrees
}

/**
 * Reads the spans of a few groups at a time. What one batch shares with the next is loaded, parsed
 * and written out once, and is let go when it outgrows a batch.
 */
export async function* readInBatches<Group, Span extends Head>(
  scope: Scope,
  all: readonly Group[],
  spansOf: (group: Group) => Span[],
): AsyncGenerator<Batch<Group, Span>> {
  const charsOf = (group: Group): number =>
    spansOf(group).reduce((sum, span) => sum + span.payloadChars, 0)
  let pieces = new PieceSet()
  let texts = new TextTrees()
  let maxHeldChars: number | undefined
  for (const groups of splitBySize(all, charsOf)) {
    const spans = groups.flatMap(spansOf)
    const keys = spans.map((span) => ({ traceId: span.traceId, rawId: span.rawId, span }))
    const read = await withPayloads(scope, keys, pieces)
    const payloads = new Map<unknown, Payload>(read.map((each) => [each.span, each]))
    yield { groups, payloadOf: (span) => payloads.get(span), texts }
    const heldChars = pieces.loadedChars + texts.heldChars
    maxHeldChars ??= 2 * heldChars + SPARE_CHARS
    if (heldChars > maxHeldChars) {
      pieces = new PieceSet()
      texts = new TextTrees()
      maxHeldChars = undefined
    }
    await shareThread()
  }
}
