// What the runs on both sides show of one trace. Nothing here reads or writes.

import { type AgainstBase, type Confirmation, finding } from "@bitfab/api/contract"
import { fromJson } from "../../base/db/columns"
import { type Attempt, hasErrored } from "../results/attempts"
import type { TraceInputs } from "../results/load-inputs"
import { asVerdict, replayMark } from "../results/marks"
import type { Pair } from "../results/pairs"
import type { Side } from "../results/sides"
import type { Assessment } from "../results/trace-result"
import { pairsToDecide } from "../statistics/sequential-test"
import { firstRuns, sideOfAttempt } from "./further-runs"
import {
  type SidedRuns,
  type Suspicion,
  type TestedSuspicion,
  type TestLimits,
  testSuspicion,
} from "./suspicion"

/** The chance that any trace of an unchanged agent is given this finding is below these. */
const FALSE_FINDINGS = { regressed: 0.02, fixed: 0.1 }
/** By default, this many pairs beyond the fewest that can confirm, for a base that sometimes fails. */
const SPARE_PAIRS = 6
/** A crash is excused only by this many further runs of the head, none of which crashes. */
const CLEAN_RUNS = 3

export interface TraceConfirmation {
  /** Null if its result is its original's, and the base has not shown that it could pass. */
  confirmation: Confirmation | null
  /** The further attempts that it needs next. */
  wanted: number[]
  /** The base's counterparts of the planned attempts that are yet to run. */
  baseToRun: number[]
  /** The base's side of the comparison, once none is. */
  base: Side | null
  furtherRuns: number
  /** A verdict on a further run is still to come. */
  isAwaiting: boolean
}

type Assess = (attempts: Attempt[]) => Assessment

const hasCrashed = ({ gap }: Attempt): boolean => gap === "crashed"
const wasReached = ({ gap }: Attempt): boolean => gap !== "earlier-turn"

/** It passes by ending without an error. A run that stopped at a miss shows neither. */
function endsCleanly(suspected: Suspicion["suspected"]): Suspicion {
  const passes = (run: Attempt): boolean | null => {
    if (hasErrored(run)) return false
    return run.ending === "returned" ? true : null
  }
  return { suspected, criterion: null, passes }
}

/** A crash says nothing here. Otherwise a base that cannot run at all would excuse every failure. */
function passesCriterion(inputs: TraceInputs, { criterion, before, result }: Pair): Suspicion {
  const passes = (run: Attempt): boolean | null => {
    const { outcome, gap } = replayMark(inputs, run, criterion, before)
    return gap || !asVerdict(outcome) ? null : outcome === "pass"
  }
  return {
    suspected: result === "fixed" ? "fixed" : "regressed",
    criterion: criterion.name,
    passes,
  }
}

/** Each criterion is tested by itself, so that one which the base broke cannot hide another. */
function suspicionsOf(
  inputs: TraceInputs,
  { result, pairs }: Assessment,
  head: Attempt[],
): Suspicion[] {
  if (result === "fixed") {
    const fixed = pairs.filter((pair) => pair.result === "fixed")
    if (fixed.length === 0) return [endsCleanly("fixed")]
    return fixed.map((pair) => passesCriterion(inputs, pair))
  }
  if (result !== "regressed") return []
  const failed = pairs
    .filter(({ before }) => before.outcome === "pass")
    .map((pair) => passesCriterion(inputs, pair))
  return failed.filter(({ passes }) => head.some((run) => passes(run) === false))
}

function limitsOf({ experiment, criteria }: TraceInputs, { suspected }: Suspicion): TestLimits {
  const tests = Math.max(experiment.plannedTraceCount, 1) * Math.max(criteria.length, 1)
  const level = FALSE_FINDINGS[suspected] / tests
  const fewest = pairsToDecide({ same: 0, changed: 1 }, { same: 0, changed: 0 }, level)
  const { maxAttempts } = fromJson(experiment.against) as AgainstBase
  return { level, maxPairs: maxAttempts ?? fewest + SPARE_PAIRS }
}

/**
 * A criterion that fails as it did in the original may have been fixed on the base since, and so be
 * broken again here. One run of the base that does not pass rules that out.
 */
function testRelapses(
  inputs: TraceInputs,
  { pairs }: Assessment,
  runs: SidedRuns,
): TestedSuspicion[] {
  const [first] = runs.further.base
  const hasStopped = first !== undefined && (hasErrored(first) || first.ending === "missed")
  return pairs
    .filter(({ result }) => result === "still-failing")
    .map((pair) => passesCriterion(inputs, pair))
    .filter(({ passes }) => !runs.planned.some(passes))
    .filter(({ passes }) => !first || (passes(first) ?? !hasStopped))
    .map((suspicion) => {
      const tested = testSuspicion(suspicion, runs, limitsOf(inputs, suspicion))
      return first ? tested : { ...tested, wanted: { head: 0, base: 1 } }
    })
}

/** A crash is never taken for noise until further runs of the head have ended cleanly. */
function testCrash(inputs: TraceInputs, runs: SidedRuns): TestedSuspicion & { isExcused: boolean } {
  const suspicion = endsCleanly("regressed")
  const tested = testSuspicion(suspicion, runs, limitsOf(inputs, suspicion))
  const { head } = runs.further
  if (tested.confirmation.finding !== "flaky") return { ...tested, isExcused: false }
  const clean = head.filter(suspicion.passes).length
  const wanted = head.some(hasCrashed) ? 0 : CLEAN_RUNS
  return { ...tested, wanted: { head: wanted, base: 0 }, isExcused: wanted > 0 && clean >= wanted }
}

/** The further runs that excuse an earlier turn's crash also reach this turn, and one stands in for it. */
function withUnreachedReplaced({ planned, further: { head } }: SidedRuns): Attempt[] {
  const isReplaced =
    !planned.every(wasReached) && head.length >= CLEAN_RUNS && head.every(wasReached)
  const standIn = isReplaced && head.find((run) => !hasCrashed(run))
  return standIn ? [...planned.filter(wasReached), standIn] : planned
}

function split({ experiment }: TraceInputs, attempts: Attempt[]): SidedRuns {
  const further = attempts.filter(({ attempt, item }) => attempt >= experiment.attempts && item)
  const isBase = ({ attempt }: Attempt): boolean =>
    sideOfAttempt(experiment.attempts, attempt) === "base"
  return {
    planned: attempts.filter(({ attempt }) => attempt < experiment.attempts),
    further: { head: further.filter((run) => !isBase(run)), base: further.filter(isBase) },
  }
}

/**
 * Also returns the assessment that the trace's result rests on. That is of its planned attempts, but
 * a further run stands in for a crash that was excused, and one that crashed is added to them.
 */
export function confirmTrace(
  inputs: TraceInputs,
  attempts: Attempt[],
  assess: Assess,
): TraceConfirmation & { assessment: Assessment } {
  const { experiment, original } = inputs
  const runs = split(inputs, attempts)
  const { further } = runs
  const planned = withUnreachedReplaced(runs)
  const crash = [...planned, ...further.head].some(hasCrashed) ? testCrash(inputs, runs) : undefined
  const counted = crash?.isExcused
    ? [...new Set([...planned, further.head[0] as Attempt])].filter((run) => !hasCrashed(run))
    : [...planned, ...further.head.filter(hasCrashed).slice(0, 1)]
  const assessment = assess(counted)
  const tests = suspicionsOf(inputs, assessment, counted)
    .map((suspicion) => testSuspicion(suspicion, runs, limitsOf(inputs, suspicion)))
    .concat(crash ?? [], testRelapses(inputs, assessment, runs))
  const rank = ({ confirmation }: TestedSuspicion): number =>
    finding.options.indexOf(confirmation.finding)
  const [leading] = tests.toSorted((a, b) => rank(a) - rank(b))

  const all = [...further.head, ...further.base]
  const toRun = (side: "head" | "base", count: number): number[] =>
    firstRuns(experiment.attempts, side, original ? count : 0).filter(
      (attempt) => !all.some((run) => run.attempt === attempt),
    )
  // One confirmed regression settles the trace.
  const open = leading?.confirmation.finding === "regressed" ? [] : tests
  const most = (side: "head" | "base"): number =>
    Math.max(0, ...open.map(({ wanted }) => wanted[side]))
  const baseToRun = toRun("base", experiment.attempts)
  // Which of the base's runs count is fixed in advance, so the choice of traces to re-run adds no bias.
  const counterparts = further.base.slice(0, experiment.attempts)
  return {
    assessment,
    confirmation: leading?.confirmation ?? null,
    wanted: [...toRun("head", most("head")), ...toRun("base", most("base"))],
    baseToRun,
    base: original && baseToRun.length === 0 ? assess(counterparts).sides.replay : null,
    furtherRuns: all.length,
    isAwaiting:
      all.length > 0 &&
      assess(all).pairs.some(({ marks }) => marks.some(({ outcome }) => outcome === "awaiting")),
  }
}
