import { isDeepStrictEqual } from "node:util"
import { parseIfJson } from "@bitfab/core/integration"
import { readReply } from "@bitfab/core/model"
import { groupBy } from "../../base/lib/group-by"
import type { SpanView } from "../../traces/spans/span-view"

/** Each call of one of these tools in a model's reply, in the shape of a span. It cites the reply. */
function requestedCalls(spans: SpanView[], names: string[]): SpanView[] {
  const replies = spans
    .filter((span) => span.type === "llm")
    .map((span) => ({ span, calls: readReply(span.output, {}, parseIfJson).toolCalls }))
    .filter(({ calls }) => calls.some(({ name }) => names.includes(name)))
  // A model span that wraps another repeats its reply, so only the inner one counts.
  const parents = new Map<string | null, string | null>(spans.map((s) => [s.id, s.parentId]))
  const wrappers = new Set<string>()
  for (const { span } of replies) {
    for (let id = span.parentId; id && !wrappers.has(id); id = parents.get(id) ?? null) {
      wrappers.add(id)
    }
  }
  return replies
    .filter(({ span }) => !wrappers.has(span.id))
    .flatMap(({ span, calls }) =>
      calls.map(({ name, input }) => ({ ...span, name, input: [input] })),
    )
    .filter(({ name }) => names.includes(name))
}

function argumentOf({ input }: SpanView): unknown {
  return parseIfJson(Array.isArray(input) ? input[0] : input)
}

/** A span stands for the request with its arguments, or else for the earliest, as code may change them. */
function unexecuted(requested: SpanView[], executed: SpanView[]): SpanView[] {
  if (requested.length <= executed.length) return []
  const left = [...requested]
  let unpaired = 0
  for (const argument of executed.map(argumentOf)) {
    const at = left.findIndex((call) => isDeepStrictEqual(argumentOf(call), argument))
    if (at === -1) unpaired++
    else left.splice(at, 1)
  }
  return left.slice(unpaired)
}

/**
 * The calls with these names, in order. Besides spans, they are the tool calls that a model made and
 * nothing executed here, as when a tool has no code or the provider runs it.
 */
export function callsNamed(spans: SpanView[], names: string[]): SpanView[] {
  const isNamed = (span: SpanView): boolean => span.name !== null && names.includes(span.name)
  const executed = groupBy(spans.filter(isNamed), (span) => span.name)
  const requested = requestedCalls(spans, names)
  const left = new Set(
    [...groupBy(requested, (call) => call.name)].flatMap(([name, calls]) =>
      unexecuted(calls, executed.get(name) ?? []),
    ),
  )
  const byReply = groupBy(
    requested.filter((call) => left.has(call)),
    (call) => call.id,
  )
  return spans.flatMap((span) => [span, ...(byReply.get(span.id) ?? [])]).filter(isNamed)
}
