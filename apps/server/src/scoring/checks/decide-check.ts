import type { AssertionCheck, TraceTarget } from "@bitfab/api/contract"
import { subtreeOf } from "../../traces/spans/parent-links"
import type { Judgement } from "../verdicts/judgement"
import { beforeMiss, type Miss } from "./before-miss"
import { checkCalled, checkFirstCalls, checkOrder } from "./call-checks"
import type { CheckedRun } from "./checked-runs"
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

interface TargetedCheck {
  check: AssertionCheck
  target: TraceTarget | null
}

function find(check: AssertionCheck, subject: CheckedSpans): Finding {
  switch (check.kind) {
    case "called":
      return checkCalled(check, subject)
    case "notCalled":
      return checkCalled({ ...check, max: 0 }, subject)
    case "order":
      return (check.firstCalls ? checkFirstCalls : checkOrder)(check.spans, subject)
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
  const cited = evidence.slice(0, MAX_CITATIONS).map((write) => write())
  // The finding comes first, since lists show only the start of an annotation.
  if (result === "pass" || result === "fail") {
    const annotation = `${found.charAt(0).toUpperCase()}${found.slice(1)}. Expected ${expected}.`
    return { outcome: result, annotation, found, evidence: cited, confidence: "VeryHigh" }
  }
  return {
    outcome: result === "unknown" && isReplay ? "abstained" : "skipped",
    skipReason: result === "mocked" ? "hidden-by-mock" : isReplay ? null : "original-undecided",
    annotation: `Cannot tell: ${found}. Expected ${expected}.`,
    found,
    evidence: cited,
  }
}

function decideOnWhole(
  { check, target }: TargetedCheck,
  loaded: LoadedTrace,
  mockedWorkOf?: MockedWorkOf,
  gap = describeGap(loaded),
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
    gap,
    isWholeSoFar: describeGap(loaded) === null,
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

/** Gives a verdict only where nothing that the run would have done after its miss could change it. */
function decideBeforeMiss(
  targeted: TargetedCheck,
  { trace, spans: all }: LoadedTrace,
  miss: Miss,
  mockedWorkOf?: MockedWorkOf,
): Judgement {
  const { check, target } = targeted
  const soFar = beforeMiss(all, miss)
  // Which call of a name is the last is known only at the end.
  const isTargetKnown = target?.kind !== "span" || (target.occurrence ?? "last") !== "last"
  if (!soFar || !isTargetKnown) return miss.skip
  const loaded = { trace, spans: soFar.spans }
  const found = findTarget(loaded, target)
  if (found.skip) return miss.skip
  if (!soFar.unfinishedIds.has(found.span.id)) return decideOnWhole(targeted, loaded, mockedWorkOf)
  if (check.kind === "output") return miss.skip

  const judgement = decideOnWhole(targeted, loaded, mockedWorkOf, "the run stopped at a miss")
  // Only a check that asks for calls can be met early. The others could still be broken.
  const canPass = check.kind === "called" || check.kind === "order"
  const isDecided = judgement.outcome === "fail" || (judgement.outcome === "pass" && canPass)
  return isDecided ? judgement : miss.skip
}

/** A failure stands only if the condition is known to hold. A pass stands either way. */
function decideWhen(condition: Judgement, decide: () => Judgement): Judgement {
  // What the condition expected is left out, since it would read as something that the run owed.
  const { outcome, found } = condition
  if (outcome === "fail") {
    const annotation = `Does not apply, since ${found}.`
    return { outcome: "pass", annotation, confidence: "VeryHigh", isNotApplicable: true }
  }
  const judgement = decide()
  if (outcome === "pass" || judgement.outcome !== "fail") return judgement
  return found
    ? { ...condition, annotation: `Cannot tell whether it applies: ${found}.` }
    : condition
}

/** Decides a check on a trace, by code alone. */
export function decideCheck({ check, target }: TargetedCheck, run: CheckedRun): Judgement {
  const { miss, mockedWorkOf } = run
  const decide = (check: AssertionCheck): Judgement =>
    miss
      ? decideBeforeMiss({ check, target }, run, miss, mockedWorkOf)
      : decideOnWhole({ check, target }, run, mockedWorkOf)
  return check.when ? decideWhen(decide(check.when), () => decide(check)) : decide(check)
}
