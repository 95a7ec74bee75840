import type { ExperimentAccount, ExperimentComparison, RunUsage } from "@bitfab/api/contract"
import { counted } from "@bitfab/api/internal"
import { type PairedCounts, type PairedTest, pairedTest } from "../statistics/paired-test"
import { meanPassRate, type PassCount, passAtAll } from "../statistics/pass-counts"
import { beneath, type Counts } from "./counts"
import { MEASURE_PARTS, measuresFrom, usageOf } from "./usage"

/** A fall this large is never called noise. The margin is for rounding. */
const LARGE_FALL = 0.2 - 1e-9
/** Against a base, a fall this large is worth running the base on every trace, to measure it well. */
const SUSPECT_FALL = 0.075

/** What the pass rates of the two sides come to. It takes milliseconds, so it is stored. */
export interface RateTest {
  passRate: number | null
  baselinePassRate: number | null
  comparedTraces: number
  /** Null when no trace was compared. */
  change: PairedTest | null
  /** Set when so few traces pass in the baseline that losing them all would not be significant. */
  tooFewPassing: number | null
}

/** One for each trace, from how many traces have each combination of numbers. */
function expand<Item>(counts: Counts, path: string, toItem: (...values: number[]) => Item): Item[] {
  return beneath(counts, path).flatMap(([values, traces]) =>
    Array<Item>(traces).fill(toItem(...values.split("/").map(Number))),
  )
}

function ownCounts(counts: Counts): PassCount[] {
  return expand(counts, "own", (passed = 0, total = 0) => ({ passed, total }))
}

function tooFewPassing(pairs: PairedCounts[]): number | null {
  const allLost = pairs.map((pair) => ({ ...pair, current: { ...pair.current, passed: 0 } }))
  if (pairedTest(allLost).significant) return null
  return pairs.filter(({ baseline }) => baseline.passed > 0).length
}

/** Whether the base has run on every trace, and so takes the originals' place in the pass rates. */
export function isAgainstBase(counts: Counts): boolean {
  return Boolean(counts["against/baseHasRun"]) && !counts["against/baseToRun"]
}

/** A change from the originals may be the base's doing, or luck in how they were picked. */
export function needsBaseEverywhere(counts: Counts, { change, tooFewPassing }: RateTest): boolean {
  if (!counts["against/baseToRun"] || !change) return false
  return change.significant || (change.delta <= -SUSPECT_FALL && tooFewPassing === null)
}

export function testRates(counts: Counts): RateTest {
  const pairs = expand(
    counts,
    isAgainstBase(counts) ? "against/paired" : "paired",
    (passed = 0, total = 0, before = 0, beforeTotal = 0, conversation?: number) => ({
      current: { passed, total },
      baseline: { passed: before, total: beforeTotal },
      conversation,
    }),
  )
  const change = pairs.length > 0 ? pairedTest(pairs) : null
  return {
    passRate: meanPassRate(change ? pairs.map((pair) => pair.current) : ownCounts(counts)),
    baselinePassRate: meanPassRate(pairs.map((pair) => pair.baseline)),
    comparedTraces: pairs.length,
    change,
    tooFewPassing: change && !change.significant ? tooFewPassing(pairs) : null,
  }
}

export function baselineDoubt(counts: Counts, test: RateTest): string | null {
  if (needsBaseEverywhere(counts, test)) {
    return "The pass rate differs from the originals', and the base has not yet run on every trace."
  }
  const { lacksBaseline } = counts
  if (!lacksBaseline) return null
  return `On ${counted(lacksBaseline, "trace")}, the baseline experiment lacks a verdict, or has one on another wording or that this run skipped. Replay the baseline again.`
}

function whyInconclusive(counts: Counts, test: RateTest): string | null {
  const { change, comparedTraces, tooFewPassing } = test
  if (counts.incompleteTraces) {
    return `Something was not compared on ${counted(counts.incompleteTraces, "trace")}.`
  }
  const doubt = baselineDoubt(counts, test)
  if (doubt) return doubt
  if (!change) {
    return "No trace has a verdict on both sides. Approve an assertion or add a grader, and score the baseline too."
  }
  if (tooFewPassing !== null) {
    const more = counts.turns
      ? "Add conversations, since the turns of one count together."
      : "Add traces."
    return `Too few traces pass in the baseline (${tooFewPassing} of ${comparedTraces} compared): even losing them all would not be significant. ${more}`
  }
  if (change.significant || change.delta > -LARGE_FALL) return null
  return `The pass rate fell by ${Math.round(-change.delta * 100)} points, on too few traces to tell that from chance. Add traces or attempts.`
}

/** A significant fall stands whatever is missing. Any other conclusion needs everything compared. */
export function conclude(
  counts: Counts,
  test: RateTest,
): Pick<ExperimentAccount, "conclusion" | "inconclusiveReason"> {
  const { significant = false, delta = 0 } = test.change ?? {}
  if (significant && delta < 0 && !needsBaseEverywhere(counts, test))
    return { conclusion: "worse", inconclusiveReason: null }
  const inconclusiveReason = whyInconclusive(counts, test)
  if (inconclusiveReason) return { conclusion: "inconclusive", inconclusiveReason }
  return { conclusion: significant ? "better" : "no-clear-change", inconclusiveReason }
}

function totalUsage(counts: Counts, side: "current" | "baseline"): RunUsage {
  const measures = measuresFrom((measure) => {
    const path = `usage/${side}/${measure}`
    if (!counts[`${path}/traces`]) return null
    const total = (counts[path] ?? 0) / MEASURE_PARTS[measure]
    return measure === "costUsd" ? total : Math.round(total)
  })
  return usageOf(measures)
}

export function comparisonOf(
  counts: Counts,
  test: RateTest,
): Omit<ExperimentComparison, "experimentId" | "baselineExperimentId" | "flakyTraceIds"> {
  const { passRate, baselinePassRate, comparedTraces, change } = test
  return {
    ...conclude(counts, test),
    comparedTraces,
    passRate,
    baselinePassRate,
    delta: change?.delta ?? null,
    interval: change?.interval ?? null,
    pValue: change?.pValue ?? null,
    passAtAll: passAtAll(ownCounts(counts)),
    missedAttempts: counts["endings/missed"] ?? 0,
    unrunAttempts: counts["endings/unrun"] ?? 0,
    usage: totalUsage(counts, "current"),
    baselineUsage: totalUsage(counts, "baseline"),
  }
}
