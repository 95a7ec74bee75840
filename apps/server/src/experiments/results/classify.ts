// The hosted product's classes and totals. They look only at the verdicts that exist.

import type { AttemptState, PairClass } from "@bitfab/api/contract"
import { overallVerdict } from "../../scoring/verdicts/rules"
import type { Attempt } from "./attempts"
import { asVerdict, isFailure, type Outcome } from "./marks"

/** The 75% rule. */
export function passes(passed: number, attempts: number): boolean {
  return passed >= 0.75 * attempts
}

/** One run's outcome from its marks. One failure decides it; a pass must wait for all that is due. */
export function runOutcome(outcomes: Outcome[]): Outcome {
  const given = overallVerdict(outcomes.filter((each) => each !== "awaiting" && each !== null))
  return !isFailure(given) && outcomes.includes("awaiting") ? "awaiting" : given
}

export function attemptOutcome({ ending, gap }: Attempt, outcomes: Outcome[]): Outcome {
  if (ending === "unreached") return "skipped"
  const outcome = runOutcome(outcomes)
  if (ending === "missed") {
    const isDecided = isFailure(outcome) || (outcome === "pass" && outcomes.every(asVerdict))
    return isDecided ? outcome : "skipped"
  }
  return gap === "crashed" && outcome === "pass" ? "fail" : outcome
}

/**
 * One outcome for all attempts: by the 75% rule over the scored ones, else why there are none.
 * `crashes` had no verdict. They fail nothing, but a pass that holds only without them is no verdict.
 */
export function outcomeOfAttempts(outcomes: Outcome[], crashes: number): Outcome {
  const scored = outcomes.filter(asVerdict)
  if (scored.length === 0) {
    if (outcomes.length > 0 && outcomes.every((outcome) => outcome === "skipped")) return "skipped"
    return outcomes.find((outcome) => outcome === "awaiting" || outcome === "error") ?? null
  }
  const passed = scored.filter((outcome) => outcome === "pass").length
  if (passes(passed, scored.length)) return passes(passed, scored.length + crashes) ? "pass" : null
  return scored.every((outcome) => outcome === "abstained") ? "abstained" : "fail"
}

export function classify(after: Outcome, before: Outcome, isPaired: boolean): PairClass {
  if (after === "skipped") return "skipped"
  if (!isPaired) return "unpaired"
  if (!asVerdict(before)) return "original-no-verdict"
  if (!asVerdict(after)) return "replay-no-verdict"
  return changeOf(before === "pass", after === "pass")
}

export function changeOf(
  passed: boolean,
  nowPasses: boolean,
): "still-passing" | "regressed" | "fixed" | "still-failing" {
  if (passed) return nowPasses ? "still-passing" : "regressed"
  return nowPasses ? "fixed" : "still-failing"
}

export function stateOf({ ending }: Attempt, outcome: Outcome): AttemptState {
  if (ending === "running") return "pending"
  if (ending === "threw" || ending === "unrun" || ending === "aborted") return "errored"
  if (outcome === "skipped") return "skipped"
  if (outcome === "awaiting" || (outcome === null && ending === "returned")) {
    return "awaitingVerdicts"
  }
  if (!asVerdict(outcome)) return "ungradable"
  return outcome === "pass" ? "succeeded" : "failed"
}
