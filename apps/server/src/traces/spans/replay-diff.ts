import type { CallDiff, SpanOutline } from "@bitfab/api/contract"
import type { TraceRow } from "../../base/db/tables/traces"
import { toText } from "../../base/lib/exact-json"
import { textWindow } from "../../base/lib/text-window"
import type { Scope } from "../../base/scope"
import { getTrace, getTraces } from "../queries"
import { mockedSubtrees, pairCalls } from "./pair-calls"
import { linkSpans } from "./parent-links"
import type { SpanContent } from "./span-content"
import type { FullSpan } from "./span-queries"
import { exactContent, toSpanOutline } from "./span-shapes"
import { loadSpanRows } from "./span-view"

type Call = Omit<FullSpan, "mocked"> & SpanContent & { mocked: boolean; outline: SpanOutline }

const EXCERPT_CHARS = { root: 1000, call: 200 }

async function loadCalls(scope: Scope, trace: TraceRow | undefined): Promise<Call[]> {
  if (!trace) return []
  const rows = (await loadSpanRows(scope, [trace.id])).get(trace.id) ?? []
  return linkSpans(rows, trace.rootSpanId).map((row) => {
    const outline = toSpanOutline(row)
    return { ...row, ...exactContent(row), outline, mocked: outline.mocked }
  })
}

function compareFields(sides: (SpanContent | undefined)[], maxChars: number): CallDiff["fields"] {
  return (["input", "output", "errors"] as const).flatMap((field) => {
    const [before, after] = sides.map((side) => side?.[field] ?? null).map(toText) as [
      string,
      string,
    ]
    if (before === after) return []
    let differsAt = 0
    while (before[differsAt] === after[differsAt]) differsAt++
    const start = differsAt < maxChars / 2 ? 0 : differsAt - maxChars / 4
    // Copied, since a slice of a string keeps all of that string alive.
    const [original, replay] = [before, after].map((text, side) =>
      sides[side] ? structuredClone(textWindow(text, start, maxChars)) : null,
    )
    return { field, differsAt, original: original ?? null, replay: replay ?? null }
  })
}

/** A replay's calls and its original's as one tree. */
export async function diffReplay(scope: Scope, traceId: string): Promise<CallDiff[]> {
  const trace = await getTrace(scope, traceId)
  const [original] = (await getTraces(scope, [trace.originalTraceId ?? ""])).values()
  return diffTraces(scope, original, trace)
}

/** Any two runs as one tree, with the first in the place of the original. */
export async function diffTraces(
  scope: Scope,
  original: TraceRow | undefined,
  trace: TraceRow | undefined,
): Promise<CallDiff[]> {
  const originals = await loadCalls(scope, original)
  const replays = await loadCalls(scope, trace)
  const pairs = pairCalls(originals, replays)
  const replayIds = new Map([...pairs].map(([replay, original]) => [original.id, replay.id]))
  const insideMock = new Set(mockedSubtrees(originals, pairs))

  const toDiff = (call: Call, original?: Call, replay?: Call): CallDiff => {
    const fields = compareFields([original, replay], EXCERPT_CHARS[call.parentId ? "call" : "root"])
    const paired = fields.length > 0 ? "changed" : "same"
    const unpaired = replay ? "added" : insideMock.has(call) ? "insideMock" : "dropped"
    return {
      id: call.id,
      parentSpanId: call.parentId && (replayIds.get(call.parentId) ?? call.parentId),
      change: original && replay ? paired : unpaired,
      original: original?.outline ?? null,
      replay: replay?.outline ?? null,
      fields,
    }
  }
  // A call that only the original made stands before the next call that both made.
  const position = new Map<Call | undefined, number>(originals.map((call, at) => [call, at]))
  let reached = 0
  const unpairedUpTo = (end = 0): CallDiff[] => {
    const passed = originals.slice(reached, end).filter((call) => !replayIds.has(call.id))
    reached = Math.max(reached, end)
    return passed.map((call) => toDiff(call, call))
  }
  return replays
    .flatMap((call) => [
      ...unpairedUpTo(position.get(pairs.get(call))),
      toDiff(call, pairs.get(call), call),
    ])
    .concat(unpairedUpTo(originals.length))
}
