// The runs after an experiment's planned attempts are numbered on from them: the head's, the base's,
// the head's, and so on. So they are stored, scored, exported and deleted as any attempt is.

import type { RunSide } from "@bitfab/api/contract"

/** Enough for the base to repeat the most attempts that an experiment can have. */
export const MAX_FURTHER_RUNS = 200

function attemptOfRun(plannedAttempts: number, side: RunSide, run: number): number {
  return plannedAttempts + 2 * run + (side === "base" ? 1 : 0)
}

export function sideOfAttempt(plannedAttempts: number, attempt: number): RunSide {
  return attempt > plannedAttempts && (attempt - plannedAttempts) % 2 === 1 ? "base" : "head"
}

/** The attempts of one side's first `count` further runs. */
export function firstRuns(plannedAttempts: number, side: RunSide, count: number): number[] {
  return Array.from({ length: count }, (_, run) => attemptOfRun(plannedAttempts, side, run))
}
