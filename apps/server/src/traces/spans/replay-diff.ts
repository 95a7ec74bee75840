import type { CallDiff } from "@bitfab/api/contract"
import type { TraceRow } from "../../base/db/tables/traces"
import { overLimit } from "../../base/http/errors"
import type { Scope } from "../../base/scope"
import { getTrace, getTraces } from "../queries"
import { type Call, COMPARED_FIELDS, type ComparedField, loadCalls } from "./load-calls"
import { linkedCalls, mockedSubtrees, pairCalls } from "./pair-calls"
import { readInBatches } from "./read-in-batches"
import { readContent } from "./span-content"
import { exactContent } from "./span-shapes"
import type { Payload } from "./stored-spans"
import { fingerprintOf, firstDifference, type Text, type TextTrees, windowOf } from "./text-trees"

/** One line of the tree: a call, and its span in each run that made it. */
interface Line {
  call: Call
  sides: [original: Call | undefined, replay: Call | undefined]
}

const EXCERPT_CHARS = { root: 1000, call: 200 }
/** In the two runs together. The answer, which is not paged, has a line for each. */
const MAX_SPANS = 100_000

export function areComparable(...runs: (TraceRow | undefined)[]): boolean {
  return runs.reduce((sum, run) => sum + (run?.spanCount ?? 0), 0) <= MAX_SPANS
}

/** The calls whose arguments may decide their pairs: those with no link, and a namesake without. */
function ambiguousCalls(originals: Call[], replays: Call[]): Call[] {
  const linked = new Set([...linkedCalls(originals, replays)].flat())
  const [before, after] = [originals, replays].map((calls) =>
    calls.filter((call) => call.parentId && !linked.has(call)),
  ) as [Call[], Call[]]
  const withNamesakes = (calls: Call[], others: Call[]): Call[] => {
    const names = new Set(others.map(({ name }) => `${name}`))
    return calls.filter(({ name }) => names.has(`${name}`))
  }
  return [...withNamesakes(before, after), ...withNamesakes(after, before)]
}

/** Reads a span's fields. A history in one string stays in its parts, which other spans share. */
function fieldReader(payload: Payload | undefined): (field: ComparedField) => unknown {
  if (!payload) return () => null
  const { shared } = payload
  const content = shared
    ? readContent(shared.pieces.parseInParts(shared.skeleton))
    : exactContent(payload)
  // Errors are worked out from whole strings.
  return (field) => (shared && field === "errors" ? exactContent(payload) : content)[field] ?? null
}

/** The fingerprints of the calls' arguments, by the digest of their stored form. */
async function fingerprintInputs(scope: Scope, calls: Call[]): Promise<Map<string, string>> {
  const unlike = new Map(calls.map((call) => [call.storedDigests.input, call]))
  const fingerprints = new Map<string, string>()
  for await (const batch of readInBatches(scope, [...unlike.values()], (call) => [call])) {
    for (const call of batch.groups) {
      const input = fieldReader(batch.payloadOf(call))("input")
      fingerprints.set(call.storedDigests.input, fingerprintOf(batch.texts.of(input)))
    }
  }
  return fingerprints
}

/** Fields that are stored alike are equal, and need not be read. */
function fieldsToRead({ sides: [original, replay] }: Line): ComparedField[] {
  return COMPARED_FIELDS.filter(
    (field) => original?.storedDigests[field] !== replay?.storedDigests[field],
  )
}

function compareFields(
  line: Line,
  payloads: (Payload | undefined)[],
  texts: TextTrees,
): CallDiff["fields"] {
  const maxChars = EXCERPT_CHARS[line.call.parentId ? "call" : "root"]
  const readers = payloads.map(fieldReader)
  return fieldsToRead(line).flatMap((field) => {
    const sides = readers.map((read) => texts.of(read(field))) as [Text, Text]
    const differsAt = firstDifference(...sides)
    if (differsAt === undefined) return []
    const start = differsAt < maxChars / 2 ? 0 : differsAt - maxChars / 4
    const [original = null, replay = null] = sides.map((text, side) =>
      payloads[side] ? windowOf(text, start, maxChars) : null,
    )
    return { field, differsAt, original, replay }
  })
}

async function compareLines(scope: Scope, lines: Line[]): Promise<Map<Line, CallDiff["fields"]>> {
  const unlike = lines.filter((line) => fieldsToRead(line).length > 0)
  const spansOf = ({ sides }: Line): Call[] => sides.filter((side) => side !== undefined)
  const compared = new Map<Line, CallDiff["fields"]>()
  for await (const { groups, payloadOf, texts } of readInBatches(scope, unlike, spansOf)) {
    for (const line of groups)
      compared.set(line, compareFields(line, line.sides.map(payloadOf), texts))
  }
  return compared
}

/** A call that only the original made stands before the next call that both made. */
function toLines(originals: Call[], replays: Call[], pairs: Map<Call, Call>): Line[] {
  const paired = new Set(pairs.values())
  const position = new Map<Call | undefined, number>(originals.map((call, at) => [call, at]))
  let reached = 0
  const unpairedUpTo = (end = 0): Line[] => {
    const passed = originals.slice(reached, end).filter((call) => !paired.has(call))
    reached = Math.max(reached, end)
    return passed.map((call) => ({ call, sides: [call, undefined] }))
  }
  return replays
    .flatMap((call): Line[] => [
      ...unpairedUpTo(position.get(pairs.get(call))),
      { call, sides: [pairs.get(call), call] },
    ])
    .concat(unpairedUpTo(originals.length))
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
  if (!areComparable(original, trace)) throw overLimit("This pair of runs", "spans", MAX_SPANS)
  const originals = await loadCalls(scope, original)
  const replays = await loadCalls(scope, trace)
  const inputs = await fingerprintInputs(scope, ambiguousCalls(originals, replays))
  const pairs = pairCalls(originals, replays, (call) => inputs.get(call.storedDigests.input))
  const replayIds = new Map([...pairs].map(([replay, original]) => [original.id, replay.id]))
  const insideMock = new Set(mockedSubtrees(originals, pairs))
  const lines = toLines(originals, replays, pairs)
  const compared = await compareLines(scope, lines)
  return lines.map((line) => {
    const { call, sides } = line
    const [original, replay] = sides
    const fields = compared.get(line) ?? []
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
  })
}
