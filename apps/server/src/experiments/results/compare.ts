import type { ExperimentComparison } from "@bitfab/api/contract"
import { type PairedCounts, type PairedTest, pairedTest } from "../statistics/paired-test"
import { meanPassRate, passAtAll } from "../statistics/pass-counts"
import type { TraceFacts } from "./load-rows"
import { originalSide, ownCount, pairedCounts, type Run, replaySide, type Side } from "./sides"
import type { TraceResult } from "./trace-results"
import { totalUsage } from "./usage"

const MAX_LEFT_OUT_SHARE = 0.1

type Comparison = Omit<ExperimentComparison, "experimentId" | "baselineExperimentId">

function countLeftOut(traces: TraceResult[]): { missed: number; unrun: number; total: number } {
  const endings = traces.flatMap(({ attempts }) => attempts.map(({ ending }) => ending))
  return {
    missed: endings.filter((ending) => ending === "missed").length,
    unrun: endings.filter((ending) => ending === "unrun").length,
    total: endings.length,
  }
}

function tooManyLeftOut(traces: TraceResult[], whose: string): string | null {
  const { missed, unrun, total } = countLeftOut(traces)
  if (missed + unrun <= MAX_LEFT_OUT_SHARE * total) return null
  const causes = [missed > 0 && "missed a recording", unrun > 0 && "could not be run"]
  return `${missed + unrun} of ${whose} ${total} attempts ${causes.filter(Boolean).join(" or ")}, which is over 10%.`
}

/** A result that is significant stands, even on a baseline with too few passing traces to lose. */
function tooFewTraces(pairs: PairedCounts[], test: PairedTest | undefined): string | null {
  if (!test) {
    return "No trace has a verdict on both sides. Approve an assertion or add a grader, and score the baseline too."
  }
  const allLost = pairs.map(({ current, baseline }) => ({
    baseline,
    current: { ...current, passed: 0 },
  }))
  if (test.significant || pairedTest(allLost).significant) return null
  const passing = pairs.filter(({ baseline }) => baseline.passed > 0).length
  return `Too few traces pass in the baseline (${passing} of ${pairs.length} compared): even losing them all would not be significant. Add traces.`
}

function conclude(test: PairedTest | undefined): Comparison["conclusion"] {
  if (!test?.significant) return "no-clear-change"
  return test.delta > 0 ? "better" : "worse"
}

function compareUsage(current: Side, baseline: Side): Pick<Comparison, "usage" | "baselineUsage"> {
  const whole = (runs: Run[] = []): TraceFacts[] =>
    runs.flatMap(({ errored, trace }) => (errored ? [] : (trace ?? [])))
  const onBothSides = [...current]
    .map(([traceId, runs]) => ({ after: whole(runs), before: whole(baseline.get(traceId)) }))
    .filter(({ after, before }) => after.length > 0 && before.length > 0)
  return {
    usage: totalUsage(onBothSides.map(({ after }) => after)),
    baselineUsage: totalUsage(onBothSides.map(({ before }) => before)),
  }
}

/** Compares with another experiment's traces, or without them with the originals. */
export function compare(traces: TraceResult[], baselineTraces?: TraceResult[]): Comparison {
  const current = replaySide(traces)
  const baseline = baselineTraces ? replaySide(baselineTraces) : originalSide(traces)
  const pairs = [...current].flatMap(
    ([id, runs]) => pairedCounts(runs, baseline.get(id) ?? []) ?? [],
  )
  const own = [...current].flatMap(([traceId, runs]) => {
    const count = ownCount(runs, baseline.get(traceId) ?? [])
    return count ? { traceId, ...count } : []
  })
  const test = pairs.length > 0 ? pairedTest(pairs) : undefined
  const inconclusiveReason =
    tooManyLeftOut(traces, "the") ??
    tooManyLeftOut(baselineTraces ?? [], "the baseline's") ??
    tooFewTraces(pairs, test)
  const { missed, unrun } = countLeftOut(traces)
  return {
    conclusion: inconclusiveReason ? "inconclusive" : conclude(test),
    inconclusiveReason,
    comparedTraces: pairs.length,
    passRate: meanPassRate(test ? pairs.map((pair) => pair.current) : own),
    baselinePassRate: meanPassRate(pairs.map((pair) => pair.baseline)),
    delta: test?.delta ?? null,
    interval: test?.interval ?? null,
    pValue: test?.pValue ?? null,
    passAtAll: passAtAll(own),
    flakyTraceIds: own
      .filter(({ passed, total }) => passed > 0 && passed < total)
      .map(({ traceId }) => traceId),
    missedAttempts: missed,
    unrunAttempts: unrun,
    ...compareUsage(current, baseline),
  }
}
