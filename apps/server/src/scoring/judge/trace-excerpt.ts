import { distinct } from "../../base/lib/id-lists"
import { cutText } from "../../base/lib/text-window"
import type { Scope } from "../../base/scope"
import type { SpanView } from "../../traces/spans/span-view"
import { type Text, windowOf } from "../../traces/spans/text-trees"
import type { LoadedTrace } from "../checks/loaded-trace"
import { describeGap } from "../checks/loaded-trace"
import { type WrittenField, writeFields } from "./quotable-fields"

/** What a span's ids, name and keys take up, roughly. */
const SPAN_OVERHEAD_CHARS = 200
/** A span that would get fewer characters than this is left out. */
const MIN_SPAN_CHARS = 600
const MAX_NAMES_LISTED = 50

/** Divides a budget evenly. What a small size does not use goes to the larger ones. */
function share(sizes: number[], budget: number): number[] {
  const shares = [...sizes]
  const smallestFirst = [...sizes.entries()].sort(([, a], [, b]) => a - b)
  let left = budget
  for (const [rank, [position, size]] of smallestFirst.entries()) {
    shares[position] = Math.min(size, Math.floor(left / (sizes.length - rank)))
    left -= shares[position]
  }
  return shares
}

function cutMiddle(text: Text, maxChars: number): string {
  const half = Math.floor(maxChars / 2)
  const head = half > 0 ? cutText(windowOf(text, 0, half).text, half) : ""
  const tail = half > 0 ? windowOf(text, text.length - half, half + 1).text : ""
  return `${head}[… ${text.length - 2 * half} characters cut …]${tail}`
}

interface SizedSpan {
  span: SpanView
  fields: WrittenField[]
  chars: number
}

function measure([span, fields]: [SpanView, WrittenField[]]): SizedSpan {
  const chars = fields.reduce((sum, { text }) => sum + text.length, SPAN_OVERHEAD_CHARS)
  return { span, fields, chars }
}

function render({ span, fields }: SizedSpan, maxChars: number): object {
  const shares = share(
    fields.map(({ text }) => text.length),
    Math.max(maxChars - SPAN_OVERHEAD_CHARS, 0),
  )
  const shown = fields.map(({ name, value, text }, position) => {
    const allowed = shares[position] ?? 0
    return [name, text.length > allowed ? cutMiddle(text, allowed) : value]
  })
  return {
    spanId: span.id,
    parentSpanId: span.parentId,
    name: span.name && cutText(span.name, SPAN_OVERHEAD_CHARS),
    type: span.type,
    ...(span.mocked && { mocked: true }),
    ...Object.fromEntries(shown),
  }
}

/** The target gets up to half, and the rest goes to the root and the spans nearest the target. */
function allot(sized: SizedSpan[], target: SpanView, maxChars: number): Map<SizedSpan, number> {
  const total = sized.reduce((sum, each) => sum + each.chars, 0)
  if (total <= maxChars) return new Map(sized.map((each) => [each, each.chars]))

  const position = sized.findIndex((each) => each.span === target)
  const focus = sized[position] as SizedSpan
  // The root starts first, but its output comes last.
  const centre = target.parentId === null ? sized.length : position
  const focusChars = Math.min(focus.chars, Math.max(maxChars / 2, maxChars - (total - focus.chars)))
  const nearestFirst = sized
    .map((each, at) => ({
      each,
      distance: each.span.parentId === null ? 0 : Math.abs(at - centre),
    }))
    .filter(({ each }) => each !== focus)
    .sort((a, b) => a.distance - b.distance)

  const kept: SizedSpan[] = []
  let room = maxChars - focusChars
  for (const { each } of nearestFirst) {
    room -= Math.min(each.chars, MIN_SPAN_CHARS)
    if (room < 0) break
    kept.push(each)
  }
  const shares = share(
    kept.map((each) => each.chars),
    maxChars - focusChars,
  )
  return new Map([[focus, focusChars], ...kept.map((each, at) => [each, shares[at] ?? 0] as const)])
}

interface TraceExcerpt {
  /** What the judge is sent. */
  trace: object
  /** Says, for the verdict, that the trace was cut. Null when the judge saw all of it. */
  cutNote: string | null
}

/** A trace as data for the judge, cut around `target` if it is longer than about `maxChars`. */
export async function traceExcerpt(
  scope: Scope,
  loaded: LoadedTrace,
  target: SpanView,
  maxChars = scope.judge.maxTraceChars,
): Promise<TraceExcerpt> {
  const sized = Array.from(await writeFields(scope, loaded.spans), measure)
  const allotted = allot(sized, target, maxChars)
  const shown = sized.filter((each) => allotted.has(each))
  const leftOut = sized.filter((each) => !allotted.has(each))
  const shortened = shown.filter((each) => (allotted.get(each) ?? 0) < each.chars)
  const around = target.parentId === null ? "its output" : `the span ${JSON.stringify(target.name)}`
  const cutNote =
    leftOut.length + shortened.length === 0
      ? null
      : `The trace was too long for the judge and was cut around ${around}: of ${sized.length} spans, ${shortened.length} were shortened and ${leftOut.length} left out.`
  const namesLeftOut = distinct(leftOut.map((each) => cutText(each.span.name ?? "", 100)))
  const gap = describeGap(loaded)
  return {
    cutNote,
    trace: {
      ...(gap && { incomplete: gap }),
      ...(cutNote && { cut: cutNote, namesLeftOut: namesLeftOut.slice(0, MAX_NAMES_LISTED) }),
      spans: shown.map((each) => render(each, allotted.get(each) ?? 0)),
    },
  }
}
