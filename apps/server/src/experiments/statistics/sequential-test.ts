// Whether one trace's result has really changed, judged afresh after every run.

import { logChoose } from "./pass-counts"

/** One side's runs, by whether each repeated the original's result. */
export interface RunCounts {
  same: number
  changed: number
}

export type Decision = "confirmed" | "same-on-base" | "flaky" | "open"

/** The base is taken to have changed too once this many of its runs have, and they are the most. */
const BASE_CHANGES = 3

/**
 * How much likelier the runs are if the head always gives the other result than if both sides are
 * one agent, at whatever rate fits them best. The base's own rate is taken to be 1 or else uniform,
 * at even odds. For one agent, the chance that this ratio ever reaches r is at most 1/r (Ville's
 * inequality), so it may be looked at after every run.
 */
function likelihoodRatio(headChanges: number, { same, changed }: RunCounts): number {
  const baseRuns = same + changed
  const uniform = Math.exp(-logChoose(baseRuns, same)) / (baseRuns + 1)
  const ifChanged = (uniform + (changed === 0 ? 1 : 0)) / 2
  const rate = same / (baseRuns + headChanges)
  return ifChanged / (rate ** same * (1 - rate) ** (changed + headChanges))
}

/** `level` is the chance of wrongly confirming a change that this one test may take. */
export function decide(head: RunCounts, base: RunCounts, level: number): Decision {
  if (head.same > 0) return "flaky"
  if (head.changed > 0 && likelihoodRatio(head.changed, base) >= 1 / level) return "confirmed"
  if (base.changed < BASE_CHANGES || base.changed <= base.same) return "open"
  return base.same === 0 ? "same-on-base" : "flaky"
}

/** The fewest further pairs of runs that could end the test, unless a run of the head ends it. */
export function pairsToDecide(head: RunCounts, base: RunCounts, level: number): number {
  if (base.changed > base.same) return Math.max(BASE_CHANGES - base.changed, 1)
  let pairs = 1
  while (likelihoodRatio(head.changed + pairs, { ...base, same: base.same + pairs }) < 1 / level) {
    pairs++
  }
  return pairs
}
