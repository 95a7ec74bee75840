import type { Confirmation, FidelityCounts, Finding, RunSide } from "@bitfab/api/contract"
import { fromJson } from "../../base/db/columns"
import type { Attempt } from "../results/attempts"
import { type Decision, decide, pairsToDecide, type RunCounts } from "../statistics/sequential-test"

/** A trace's attempts under `--against`. */
export interface SidedRuns {
  planned: Attempt[]
  /** Those beyond the planned ones. */
  further: Record<RunSide, Attempt[]>
}

/** One way in which a trace may have changed. */
export interface Suspicion extends Pick<Confirmation, "suspected" | "criterion"> {
  /** Null for a run that cannot tell, such as one that missed. */
  passes(run: Attempt): boolean | null
}

export interface TestedSuspicion {
  confirmation: Confirmation
  /** How many further runs each side should have made before it is tested again. */
  wanted: Record<RunSide, number>
}

export interface TestLimits {
  /** The chance of wrongly confirming a change that this one test may take. */
  level: number
  maxPairs: number
}

const NO_RUNS = { head: 0, base: 0 }
/** A side whose runs cannot tell, this many times out of as many, is not asked again. */
const MAX_BLIND_RUNS = 2

/** Whether running it again would give the same. */
function isExact({ item }: Attempt): boolean {
  const counts = fromJson<FidelityCounts>(item?.fidelityCounts ?? null)
  return counts?.level === "exact" && !counts.usedRandom
}

function findingOf(decision: Decision, { suspected }: Suspicion): Finding {
  if (decision === "confirmed") return suspected
  return decision === "open" ? "undecided" : decision
}

export function testSuspicion(
  suspicion: Suspicion,
  { planned, further }: SidedRuns,
  { level, maxPairs }: TestLimits,
): TestedSuspicion {
  const { suspected, criterion, passes } = suspicion
  const telling = (runs: Attempt[]): Attempt[] => runs.filter((run) => passes(run) !== null)
  const hasChanged = (run: Attempt): boolean => passes(run) === (suspected === "fixed")
  const countsOf = (runs: Attempt[]): RunCounts => {
    const changed = runs.filter(hasChanged).length
    return { changed, same: runs.length - changed }
  }
  const tallyOf = (runs: Attempt[], shown: Attempt | undefined): Confirmation["head"] => ({
    passed: runs.filter(passes).length,
    total: runs.length,
    traceId: (shown ?? runs[0])?.trace?.id ?? null,
  })
  const [head, base] = [telling([...planned, ...further.head]), telling(further.base)]
  const [ours, theirs] = [countsOf(head), countsOf(base)]
  const mayBeExact = ours.same === 0 && head.every(isExact) && base.every(isExact)
  const areExact = mayBeExact && base.length > 0 && (theirs.same === 0 || theirs.changed === 0)
  const byOneRun = theirs.same > 0 ? "confirmed" : "same-on-base"
  const decision = areExact ? byOneRun : decide(ours, theirs, level)
  const confirmation = {
    finding: findingOf(decision, suspicion),
    suspected,
    criterion,
    isExact: areExact,
    head: tallyOf(head, head.find(hasChanged)),
    base: tallyOf(
      base,
      base.find((run) => !hasChanged(run)),
    ),
  }

  const isBlind = [further.head, further.base].some(
    (runs) => runs.length >= MAX_BLIND_RUNS && telling(runs).length === 0,
  )
  if (decision !== "open" || isBlind) return { confirmation, wanted: NO_RUNS }
  if (mayBeExact && further.base.length === 0) return { confirmation, wanted: { head: 0, base: 1 } }
  // Most suspicions end at the first pair. One that lasts gets more at once, to save on rounds.
  const done = further.head.length
  const more = Math.min(pairsToDecide(ours, theirs, level), Math.max(done, 1))
  const pairs = Math.min(done + more, maxPairs)
  return { confirmation, wanted: { head: pairs, base: pairs } }
}
