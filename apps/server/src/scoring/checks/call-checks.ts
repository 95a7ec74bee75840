import type { AssertionCheck } from "@bitfab/api/contract"
import { callRange, describeCallCount, times } from "@bitfab/api/internal"
import { groupBy } from "../../base/lib/group-by"
import { excerpt } from "../../base/lib/text-window"
import type { SpanView } from "../../traces/spans/span-view"
import { compareSubset, describeMismatch, type Mismatch } from "./compare"
import type { CheckedSpans, Finding } from "./finding"
import { callsNamed } from "./model-tool-calls"
import { cite, show } from "./wording"

type Called = Omit<Extract<AssertionCheck, { kind: "called" }>, "kind">

/**
 * A list holds a call's arguments. Any other input is its one argument, as the Go client and
 * imported traces record it. That argument may itself be a list, so a list is tried whole too.
 */
function compareArgument(expected: unknown, { input }: SpanView): Mismatch | null {
  if (input === undefined) return { certain: false, path: "", expected, found: "(not captured)" }
  if (!Array.isArray(input)) return compareSubset(expected, input)
  const isBareList = Array.isArray(expected) && !Array.isArray(input[0])
  return compareSubset(expected, isBareList && compareSubset(expected, input[0]) ? input : input[0])
}

function describeCalls(name: string, matching: number, others: Mismatch[]): string {
  const [other] = others
  if (!other) return `${name} was ${matching === 0 ? "never called" : `called ${times(matching)}`}`
  if (matching > 0) return `${matching} of the ${matching + others.length} calls to ${name} matched`
  const difference = describeMismatch(other, "the argument")
  return `${name} was called ${times(others.length)}, but ${difference}`
}

export function checkCalled(check: Called, { top, spans, gap, hidden }: CheckedSpans): Finding {
  const { min, max } = callRange(check)
  const calls = callsNamed(spans, [check.span]).map((span) => ({
    span,
    mismatch: check.with === undefined ? null : compareArgument(check.with, span),
  }))
  const matching = calls.filter((call) => !call.mismatch)
  const others = calls.flatMap((call) => call.mismatch ?? [])
  const doubtful = others.filter((mismatch) => !mismatch.certain)
  const cited = matching.length > 0 ? matching : calls
  const condition = check.with === undefined ? "" : ` with ${show(check.with)}`
  const name = show(check.span)
  const called = max === 0 ? "never to be called" : `to be called ${describeCallCount(check)}`
  const finding = {
    expected: `${name} ${called}${condition}`,
    found: describeCalls(name, matching.length, others),
    evidence:
      cited.length > 0 ? cited.map(({ span }) => cite(span, span.input)) : [cite(top, top.output)],
  }

  // The true count lies between what matched and what might have.
  const isHidden = hidden.some((call) => call.name === check.span)
  const least = matching.length
  const most = gap || isHidden ? Infinity : least + doubtful.length
  if (least > max || most < min) return { ...finding, result: "fail" }
  if (least >= min && most <= max) return { ...finding, result: "pass" }
  if (isHidden)
    return { ...finding, result: "mocked", found: `${name} sits inside a call that was mocked` }
  const found = gap ?? describeMismatch(doubtful[0] as Mismatch, `the argument of ${name}`)
  return { ...finding, result: "unknown", found }
}

/** Says which of the names a mock left out, if any. */
function findHidden(hidden: SpanView[], names: string[]): string | undefined {
  const call = hidden.find(({ name }) => name !== null && names.includes(name))
  return call && `${show(call.name)} sits inside a call that was mocked`
}

/** The named spans must start in this order. Other calls, of any name, may come between. */
export function checkOrder(names: string[], { top, spans, gap, hidden }: CheckedSpans): Finding {
  const calls = callsNamed(spans, names)
  const inOrder: SpanView[] = []
  for (const span of calls) {
    if (span.name === names[inOrder.length]) inOrder.push(span)
  }
  const expected = `calls in the order ${names.join(" → ")}`
  const citeAll = (cited: SpanView[]): Finding["evidence"] =>
    cited.map((span) => cite(span, span.input))
  if (inOrder.length === names.length) {
    return {
      result: "pass",
      expected,
      found: "the calls came in order",
      evidence: citeAll(inOrder),
    }
  }

  const evidence = calls.length > 0 ? citeAll(calls) : [cite(top, top.output)]
  const mocked = findHidden(hidden, names)
  if (mocked) return { result: "mocked", expected, found: mocked, evidence }
  if (gap) return { result: "unknown", expected, found: gap, evidence }
  const absent = names.find((name) => !calls.some((span) => span.name === name))
  const found = absent
    ? `${show(absent)} was never called`
    : `the order was ${excerpt(calls.map((span) => span.name).join(" → "))}`
  return { result: "fail", expected, found, evidence }
}

/** Like `checkOrder`, on the first call of each name. Any call that does not show could be a first. */
export function checkFirstCalls(names: string[], subject: CheckedSpans): Finding {
  const { spans, gap, hidden, isWholeSoFar } = subject
  const firsts = [...groupBy(callsNamed(spans, names), (span) => span.name).values()].map(
    ([first]) => first as SpanView,
  )
  const expected = `the first calls in the order ${names.join(" → ")}`
  const evidence = firsts.map((span) => cite(span, span.input))
  const mocked = findHidden(hidden, names)
  if (mocked) return { result: "mocked", expected, found: mocked, evidence }
  if (gap && !isWholeSoFar) return { result: "unknown", expected, found: gap, evidence }
  const at = firsts.findIndex((span, position) => span.name !== names[position])
  if (at === -1) return { ...checkOrder(names, subject), expected }
  const found = `${show(firsts[at]?.name)} was called with no ${show(names[at])} before it`
  return { result: "fail", expected, found, evidence }
}
