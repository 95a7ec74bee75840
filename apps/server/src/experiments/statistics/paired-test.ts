import { sum } from "simple-statistics"
import { groupBy } from "../../base/lib/group-by"
import { logChoose, type PassCount } from "./pass-counts"
import { SIGNIFICANCE, type Term, testSum } from "./sum-distribution"

export interface PairedCounts {
  current: PassCount
  baseline: PassCount
  /** The same for the turns of one conversation, which pass and fail together. */
  conversation?: number
}

export interface PairedTest {
  /** The mean over traces of the change in pass rate. */
  delta: number
  pValue: number
  significant: boolean
  /** Leaves out zero exactly when `significant`. */
  interval: [number, number]
}

/** Rates are rounded to this many steps when their denominators have no smaller common multiple. */
const MAX_STEPS = 840

/** How many steps make a rate of one, so that every difference is a whole number of them. */
function commonSteps(pairs: PairedCounts[]): number {
  const totals = [
    ...new Set(pairs.flatMap(({ current, baseline }) => [current.total, baseline.total])),
  ]
  for (let steps = 1; steps < MAX_STEPS; steps++) {
    if (totals.every((total) => steps % total === 0)) return steps
  }
  return MAX_STEPS
}

/** The change in rate if `passed` of the pair's passing attempts had fallen on the current side. */
function change({ current, baseline }: PairedCounts, passed: number, steps: number): number {
  const others = current.passed + baseline.passed - passed
  const difference = passed / current.total - others / baseline.total
  return Math.sign(difference) * Math.round(Math.abs(difference) * steps)
}

/** The trace's change, had its attempts been dealt to the two sides at random: hypergeometric. */
function dealtAtRandom(pair: PairedCounts, steps: number): Term {
  const { current, baseline } = pair
  const passes = current.passed + baseline.passed
  const fewest = Math.max(0, passes - baseline.total)
  const deals = logChoose(current.total + baseline.total, passes)
  return Array.from({ length: Math.min(passes, current.total) - fewest + 1 }, (_, index) => {
    const passed = fewest + index
    const ways = logChoose(current.total, passed) + logChoose(baseline.total, passes - passed)
    return { value: change(pair, passed, steps), probability: Math.exp(ways - deals) }
  })
}

function eitherSign(value: number): Term {
  return [value, -value].map((signed) => ({ value: signed, probability: 0.5 }))
}

/**
 * Two permutation tests of the summed change, which must both find it significant. Flipping each
 * trace's sign asks whether enough traces agree, so that one trace with many attempts cannot decide
 * alone. A conversation is flipped whole, so that one with many turns cannot either. Dealing each
 * trace's attempts again stays exact when one original faces many attempts, where an unchanged
 * agent's differences are lopsided and the first test alone would give false alarms.
 */
export function pairedTest(pairs: PairedCounts[]): PairedTest {
  const steps = commonSteps(pairs)
  const units = [...groupBy(pairs, (pair) => pair.conversation ?? Symbol()).values()]
  const changes = units.map((unit) =>
    sum(unit.map((pair) => change(pair, pair.current.passed, steps))),
  )
  const observed = sum(changes)
  const tests = [
    testSum(changes.map(eitherSign), observed),
    testSum(
      pairs.map((pair) => dealtAtRandom(pair, steps)),
      observed,
    ),
  ]
  const critical = Math.max(...tests.map((test) => test.critical))
  const significant = Math.abs(observed) > critical
  const scale = steps * pairs.length
  // Seeing no trace change does not rule out a change in a share of them too small to turn up.
  const unseen = significant ? 0 : scale * (1 - SIGNIFICANCE ** (1 / units.length))
  const margin = Math.max(critical, unseen)
  return {
    delta: observed / scale,
    pValue: Math.max(...tests.map((test) => test.pValue)),
    significant,
    interval: [Math.max(-1, (observed - margin) / scale), Math.min(1, (observed + margin) / scale)],
  }
}
