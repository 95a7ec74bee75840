// The command, MCP and the web app all word an experiment's account with these functions.

import type {
  ActionChange,
  ComparisonResult,
  ExperimentAccount,
} from "../contract/experiment-account"
import type { FidelityLevel } from "../contract/item-outcome"
import { counted } from "./counted"

/** In the order that lists show them. */
const RESULT_WORDS: Record<ComparisonResult, string> = {
  regressed: "regressed",
  "not-compared": "not compared",
  fixed: "fixed",
  "still-failing": "still failing",
  "no-baseline": "with no baseline",
  unscored: "unscored",
  "still-passing": "still passing",
}

export const LEVEL_MEANINGS: Record<FidelityLevel, string> = {
  exact: "Every answer came from the recording.",
  live: "A model, a read or other traffic went out for real.",
  assumed: "A stand-in or an override answered a call.",
  diverged: "It stopped at a call that had no recording.",
}

function listCounts(counts: [words: string, count: number][]): string {
  return counts
    .filter(([, count]) => count > 0)
    .map(([words, count]) => counted(count, words, words))
    .join(", ")
}

/** "1 regressed, 8 not compared, 3 still passing", leaving out what there is none of. */
export function describeResults(counts: ExperimentAccount["traces"]): string {
  const results = Object.keys(RESULT_WORDS) as ComparisonResult[]
  return listCounts(results.map((result) => [RESULT_WORDS[result], counts[result]])) || "none"
}

/** Traces by reason: "8 crashed, 2 never ran". Empty when everything was compared. */
export function describeNotCompared(reasons: ExperimentAccount["notCompared"]): string {
  return listCounts(reasons.map(({ label, traces }) => [label, traces]))
}

/** "12 of 30 replays finished". */
export function describeProgress({ attempts }: ExperimentAccount): string {
  return `${attempts.finished.toLocaleString("en-US")} of ${counted(attempts.planned, "replay")} finished`
}

/** What had nothing to be compared with, and the next step. None of it fails a gate. */
export function describeUnmeasured({ pairs, traces }: ExperimentAccount): string[] {
  const verdicts = counted(pairs["no-baseline"], "verdict")
  return [
    pairs["no-baseline"] > 0 &&
      `No baseline: ${verdicts}, which may be failing. Grade the originals.`,
    traces.unscored > 0 &&
      `Unscored: ${counted(traces.unscored, "trace")}. Add an assertion or a grader.`,
  ].filter((sentences) => sentences !== false)
}

/** What the pass rate leaves out, in sentences that stand beside it. Empty when that is nothing. */
export function describeGaps(account: ExperimentAccount): string[] {
  const reasons = describeNotCompared(account.notCompared)
  return [
    ...(reasons ? [`Not compared: ${reasons}.`] : []),
    ...(account.cutShort ? [`Cut short: ${describeProgress(account)}.`] : []),
    ...describeUnmeasured(account),
  ]
}

/** "40 exact, 3 live". Empty for an experiment that stored no levels. */
export function describeLevels({ levels }: ExperimentAccount): string {
  const names = Object.keys(LEVEL_MEANINGS) as FidelityLevel[]
  return listCounts(names.map((level) => [level, levels[level]]))
}

/** "3 new, 1 dropped". */
export function describeAction({ added, dropped }: ActionChange): string {
  return listCounts([
    ["new", added],
    ["dropped", dropped],
  ])
}

/** Empty when no model call could have been saved. */
export function describeRepeatedModelCalls(count: number): string {
  if (count === 0) return ""
  return `${counted(count, "model call")} repeated a recorded request. With --reuse-models, the recording answers such calls.`
}
