import type { AssertionCheck } from "@bitfab/api/contract"
import { counted } from "@bitfab/api/internal"
import { tokensOf } from "../../traces/queries"
import type { SpanView } from "../../traces/spans/span-view"
import { countUsage, NO_USAGE } from "../../traces/usage/count-usage"
import type { CheckedSpans, Finding } from "./finding"
import { cite, show } from "./wording"

type Budget = Extract<AssertionCheck, { kind: "budget" }>
type Measure = Pick<Finding, "result" | "expected" | "found">

export function checkNoError({ top, spans, gap, hidden }: CheckedSpans): Finding {
  const expected = "no error"
  const failed = spans.filter((span) => span.error !== null)
  const [first] = failed
  if (first) {
    const more = failed.length > 1 ? ` (${counted(failed.length, "span")} threw in all)` : ""
    const found = `${show(first.name)} threw ${show(first.error)}${more}`
    return {
      result: "fail",
      expected,
      found,
      evidence: failed.map((span) => cite(span, span.error)),
    }
  }
  const evidence = [cite(top, top.output)]
  const mocked = hidden.find((call) => call.error !== null)
  if (mocked) {
    const found = `${show(mocked.name)}, which threw in the original, sits inside a call that was mocked`
    return { result: "mocked", expected, found, evidence }
  }
  if (gap) return { result: "unknown", expected, found: gap, evidence }
  return { result: "pass", expected, found: "nothing threw", evidence }
}

function tokensWithin(spans: SpanView[]): number {
  const reports = spans.map(({ id, parentId, usage }) => ({
    ...NO_USAGE,
    id,
    parentId,
    inputTokens: usage?.input ?? null,
    outputTokens: usage?.output ?? null,
  }))
  return tokensOf(countUsage(reports))?.total ?? 0
}

function measureTokens(max: number, { spans, gap, savedTokens }: CheckedSpans): Measure {
  const tokens = tokensWithin(spans)
  const expected = `at most ${counted(max, "token")}`
  const found = `used ${counted(tokens, "token")}`
  if (tokens > max) return { result: "fail", expected, found }
  const modelCalls = spans.filter((span) => span.type === "llm")
  if (tokens + savedTokens > max || modelCalls.some((span) => span.mocked)) {
    return { result: "mocked", expected, found: "a model call was mocked, and used none" }
  }
  if (gap) return { result: "unknown", expected, found: gap }
  // A model span may only wrap, or be wrapped by, the one that reports the usage.
  const reporting = spans.filter((span) => span.usage)
  const covered = new Set(reporting.flatMap((span) => [span.id, span.parentId]))
  const reportingIds = new Set<string | null>(reporting.map((span) => span.id))
  const silent = modelCalls.find(
    (span) => span.error === null && !covered.has(span.id) && !reportingIds.has(span.parentId),
  )
  if (!silent) return { result: "pass", expected, found }
  return {
    result: "unknown",
    expected,
    found: `the model call ${show(silent.name)} reported no usage`,
  }
}

function measureDuration(max: number, { top, savedMs }: CheckedSpans): Measure {
  const { startedAtUs, endedAtUs } = top
  const expected = `at most ${max.toLocaleString("en")} ms`
  if (startedAtUs === null || endedAtUs === null) {
    return { result: "unknown", expected, found: "the times were not recorded" }
  }
  const durationMs = (endedAtUs - startedAtUs) / 1000
  const found = `took ${durationMs.toLocaleString("en")} ms`
  if (durationMs > max) return { result: "fail", expected, found }
  if (durationMs + savedMs <= max) return { result: "pass", expected, found }
  const saved = `the mocked calls took ${savedMs.toLocaleString("en")} ms when they were recorded`
  return { result: "mocked", expected, found: saved }
}

function measureCalls(max: number, { spans, gap, hidden }: CheckedSpans): Measure {
  const calls = spans.length - 1
  const expected = `at most ${counted(max, "call")}`
  const found = `made ${counted(calls, "call")}`
  if (calls > max) return { result: "fail", expected, found }
  if (calls + hidden.length > max) {
    return { result: "mocked", expected, found: `mocks left out ${counted(hidden.length, "call")}` }
  }
  return gap ? { result: "unknown", expected, found: gap } : { result: "pass", expected, found }
}

const WORST_FIRST = ["fail", "mocked", "unknown", "pass"] as const

export function checkBudget(
  { maxTokens, maxDurationMs, maxCalls }: Budget,
  subject: CheckedSpans,
): Finding {
  const measures: Measure[] = []
  if (maxTokens !== undefined) measures.push(measureTokens(maxTokens, subject))
  if (maxDurationMs !== undefined) measures.push(measureDuration(maxDurationMs, subject))
  if (maxCalls !== undefined) measures.push(measureCalls(maxCalls, subject))
  const result = WORST_FIRST.find((each) => measures.some((measure) => measure.result === each))
  const deciding = measures.filter((measure) => measure.result === result)
  const found = deciding.map((measure) => measure.found).join(" and ")
  const expected = deciding.map((measure) => measure.expected).join(" and ")
  return { result: result ?? "unknown", expected, found, evidence: [cite(subject.top, found)] }
}
