import { type PairClass, pairClass, type Verdict } from "@bitfab/api/contract"
import { overallVerdict } from "../../scoring/verdicts/rules"
import type { Mark } from "./marks"

export type MarkOutcome = Mark["outcome"]

const PASS_THRESHOLD = 0.75

export function asVerdict(outcome: MarkOutcome | null | undefined): Verdict | null {
  return outcome === "pass" || outcome === "fail" || outcome === "abstained" ? outcome : null
}

/** One run's outcome from its marks. One failure decides it; a pass must wait for all that is due. */
export function runOutcome(outcomes: MarkOutcome[]): MarkOutcome | null {
  const given = overallVerdict(outcomes.filter((outcome) => outcome !== "awaiting"))
  const hasFailed = given === "fail" || given === "abstained"
  return !hasFailed && outcomes.includes("awaiting") ? "awaiting" : given
}

/** One outcome for all attempts: by the 75% rule over the scored ones, else why there are none. */
function attemptsOutcome(outcomes: (MarkOutcome | null)[]): MarkOutcome | null {
  const scored = outcomes.filter(asVerdict)
  if (scored.length === 0) {
    if (outcomes.every((outcome) => outcome === "skipped")) return "skipped"
    return outcomes.find((outcome) => outcome === "awaiting" || outcome === "error") ?? null
  }
  const passed = scored.filter((outcome) => outcome === "pass").length
  if (passed >= PASS_THRESHOLD * scored.length) return "pass"
  return scored.every((outcome) => outcome === "abstained") ? "abstained" : "fail"
}

/**
 * As `attemptsOutcome`, beside attempts that crashed and were given no verdict. They fail nothing,
 * but a pass that holds only by leaving them out is no verdict either.
 */
export function outcomeDespiteCrashes(
  outcomes: (MarkOutcome | null)[],
  crashes: number,
): MarkOutcome | null {
  const outcome = attemptsOutcome(outcomes)
  if (outcome !== "pass" || crashes === 0) return outcome
  const asFailures = Array.from({ length: crashes }, () => "fail" as const)
  return attemptsOutcome([...outcomes, ...asFailures]) === "pass" ? outcome : null
}

/** An outcome on a replay, with the class that it has beside the original's. */
export interface Classified {
  outcome: MarkOutcome | null
  class: PairClass
}

export function classify(
  after: MarkOutcome | null,
  before: MarkOutcome | null | undefined,
  isPaired: boolean,
): PairClass {
  if (after === "skipped") return "skipped"
  if (!isPaired) return "unpaired"
  if (!asVerdict(before)) return "original-no-verdict"
  if (!asVerdict(after)) return "replay-no-verdict"
  if (before === "pass") return after === "pass" ? "still-passing" : "regressed"
  return after === "pass" ? "fixed" : "still-failing"
}

/** Where a class comes in a list: regressed first. */
export function classRank(name: PairClass): number {
  return pairClass.options.indexOf(name)
}
