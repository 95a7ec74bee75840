import type { AssertionCheck, TraceTarget } from "@bitfab/api/contract"
import { subtreeOf } from "../../traces/spans/parent-links"
import type { Judgement } from "../verdicts/judgement"
import { checkCalled, checkOrder } from "./call-checks"
import { checkBudget, checkNoError } from "./error-and-budget-checks"
import type { CheckedSpans, Finding } from "./finding"
import {
  describeGap,
  findTarget,
  type LoadedTrace,
  NEVER_RAN,
  wasSeededWithoutRunning,
} from "./loaded-trace"
import type { MockedWorkOf } from "./mocked-work"
import { checkOutput } from "./output-check"

const MAX_CITATIONS = 10

function find(check: AssertionCheck, subject: CheckedSpans): Finding {
  switch (check.kind) {
    case "called":
      return checkCalled(check, subject)
    case "notCalled":
      return checkCalled({ ...check, max: 0 }, subject)
    case "order":
      return checkOrder(check.spans, subject)
    case "output":
      return checkOutput(check, subject)
    case "noError":
      return checkNoError(subject)
    case "budget":
      return checkBudget(check, subject)
  }
}

/** A case seeded with no expected value holds `undefined`, which is recorded as an annotated null. */
function hasExpectedOutput({ spans: [root] }: LoadedTrace): boolean {
  return root?.output !== undefined && (root.output !== null || root.outputMeta === undefined)
}

/**
 * A check that cannot be decided counts against a replay, and gives an original no baseline. Either way it
 * never reads as a pass, and never makes a later pass read as a fix.
 */
function toJudgement({ result, expected, found, evidence }: Finding, isReplay: boolean): Judgement {
  const cited = evidence.slice(0, MAX_CITATIONS)
  // The finding comes first, since lists show only the start of an annotation.
  if (result === "pass" || result === "fail") {
    const annotation = `${found.charAt(0).toUpperCase()}${found.slice(1)}. Expected ${expected}.`
    return { outcome: result, annotation, evidence: cited, confidence: "VeryHigh" }
  }
  return {
    outcome: result === "unknown" && isReplay ? "abstained" : "skipped",
    annotation: `Cannot tell: ${found}. Expected ${expected}.`,
    evidence: cited,
  }
}

/** Decides a check on a trace, by code alone. */
export function decideCheck(
  { check, target }: { check: AssertionCheck; target: TraceTarget | null },
  loaded: LoadedTrace,
  mockedWorkOf?: MockedWorkOf,
): Judgement {
  const { trace } = loaded
  const canHaveBaseline = check.kind === "output" && hasExpectedOutput(loaded)
  if (wasSeededWithoutRunning(loaded) && !canHaveBaseline) return NEVER_RAN
  const found = findTarget(loaded, target)
  if (found.skip) return found.skip

  const top = found.span
  const spans = target?.kind === "span" ? subtreeOf(loaded.spans, [top]) : loaded.spans
  const subject: CheckedSpans = {
    top,
    spans,
    gap: describeGap(loaded),
    ...(mockedWorkOf?.(spans) ?? { hidden: [], savedTokens: 0, savedMs: 0 }),
    imported: trace.ingestionType === "imported",
  }
  // With the output as its target, this check asks only that the run itself did not throw.
  const narrowed =
    check.kind === "noError" && target?.kind === "output"
      ? { spans: [top], gap: null, hidden: [] }
      : {}
  return toJudgement(find(check, { ...subject, ...narrowed }), trace.originalTraceId !== null)
}
