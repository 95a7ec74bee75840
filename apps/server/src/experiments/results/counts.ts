// Every figure of an experiment is a sum over its traces. So when one trace's result changes, its
// old share is taken from the stored sums and its new share added, and no other trace is read.

import type { AttemptRun } from "@bitfab/api/contract"
import type { PairedCounts } from "../statistics/paired-test"
import { findingsOf, type StoredResult } from "./findings"
import { pairedCounts } from "./sides"
import { MEASURE_PARTS, type Measure } from "./usage"

/** By a path such as "traces/regressed". A count of zero is left out. */
export type Counts = Record<string, number>
type Add = (path: string, amount?: number) => void

/** Only what has a verdict on the replay is in a tally of the rollup. */
function tally(add: Add, path: string, scored: Pick<AttemptRun, "class" | "verdict">): void {
  if (scored.verdict === null) return
  add(`${path}/${scored.class}`)
  add(`${path}/${scored.verdict}`)
}

function countAccount(add: Add, stored: StoredResult): void {
  const { result, reasons, criteria, attempts, plannedAttempts } = stored
  add(`traces/${result}`)
  for (const reason of reasons) add(`reason/${reason}/traces`)
  for (const { kind, id, result, notComparedReason } of criteria) {
    add(`pairs/${result}`)
    if (kind === "grader") add(`grader/${id}/pairs/${result}`)
    if (notComparedReason) add(`reason/${notComparedReason}/pairs`)
  }
  add("attempts/planned", plannedAttempts)
  add("attempts/finished", attempts.filter((attempt) => attempt.isFinished).length)
  for (const { ending } of attempts) add(`endings/${ending}`)
  for (const [name, list] of Object.entries(findingsOf(stored)))
    add(`findings/${name}`, list.length)
}

function countFidelity(add: Add, { attempts }: StoredResult): void {
  const tools = new Set<string>()
  for (const { fidelityCounts } of attempts) {
    const { level, actions = [], repeatedModelCalls = 0 } = fidelityCounts ?? {}
    if (level) add(`levels/${level}`)
    add("repeatedModelCalls", repeatedModelCalls)
    for (const { name, added, dropped } of actions) {
      add(`actions/added/${name}`, added)
      add(`actions/dropped/${name}`, dropped)
      tools.add(name)
    }
  }
  for (const name of tools) add(`actions/traces/${name}`)
}

/** Traces with the same counts are alike to a test of significance, so they are counted as one kind. */
function addPair(add: Add, path: string, paired: PairedCounts | null, conversation?: number): void {
  if (!paired) return
  const { current, baseline } = paired
  const kind = [current.passed, current.total, baseline.passed, baseline.total, conversation ?? []]
  add(`${path}/${kind.flat().join("/")}`)
}

function countComparison(add: Add, { comparison, reasons, conversation }: StoredResult): void {
  const { paired, own, usage, lacksBaseline } = comparison
  if (reasons.length > 0) add("incompleteTraces")
  else if (lacksBaseline) add("lacksBaseline")
  if (own) add(`own/${own.passed}/${own.total}`)
  addPair(add, "paired", paired, conversation)
  if (conversation !== undefined) add("turns")
  for (const [side, measures] of Object.entries(usage ?? {})) {
    for (const [measure, value] of Object.entries(measures)) {
      if (value === null) continue
      add(`usage/${side}/${measure}`, Math.round(value * MEASURE_PARTS[measure as Measure]))
      add(`usage/${side}/${measure}/traces`)
    }
  }
}

function countAgainstBase(
  add: Add,
  { against, sides, comparison, conversation }: StoredResult,
): void {
  if (!against) return
  const { confirmation, base, baseToRun, furtherRuns, wanted } = against
  add(baseToRun.length > 0 ? "against/baseToRun" : "against/baseHasRun")
  add("against/furtherRuns", furtherRuns)
  if (confirmation) add(`against/findings/${confirmation.finding}`)
  const isOpen = confirmation?.finding === "undecided" || wanted.length > 0
  if (isOpen && confirmation?.suspected === "regressed") add("against/mayHaveRegressed")
  // Where the base's runs cannot be compared, the original stands in, so that no trace drops out.
  const isUsable = base && !base.isPartial && !base.runs.every((run) => run.errored)
  addPair(
    add,
    "against/paired",
    (isUsable && pairedCounts(sides.replay, base)) || comparison.paired,
    conversation,
  )
}

function countRollup(add: Add, stored: StoredResult): void {
  const { attempts, criteria } = stored
  add(`classes/${stored.class}`)
  tally(add, "rollup/traces", stored)
  for (const { kind, id, categoryId, after, class: pairClass } of criteria) {
    const verdict = after.verdict
    if (verdict !== "pass" && verdict !== "fail" && verdict !== "abstained") continue
    const scored = { class: pairClass, verdict }
    tally(add, "rollup/verdicts", scored)
    if (kind === "grader") tally(add, `grader/${id}/verdicts`, scored)
    if (categoryId) tally(add, `category/${categoryId}`, scored)
  }
  if (attempts.length > 0) add("totals/traces")
  for (const { state, hasSpanErrors, checks } of attempts) {
    add("totals/total")
    add(`totals/${state}`)
    if (hasSpanErrors) add("totals/withErrors")
    for (const check of checks) tally(add, "rollup/checks", check)
  }
  const passed = attempts.flatMap(({ verdict }) => (verdict ? [verdict === "pass"] : []))
  if (passed.length < 2) return
  add("jitter/traces")
  add("jitter/attempts", passed.length)
  if (new Set(passed).size > 1) add("jitter/disagreeing")
}

/** Adds a trace's share to the counts, or with a `sign` of -1 takes it away. */
export function addToCounts(counts: Counts, result: StoredResult, sign: 1 | -1 = 1): void {
  const add: Add = (path, amount = 1) => {
    if (amount === 0) return
    const sum = (counts[path] ?? 0) + sign * amount
    if (sum === 0) delete counts[path]
    else counts[path] = sum
  }
  for (const count of [countAccount, countFidelity, countComparison, countAgainstBase, countRollup])
    count(add, result)
}

/** The counts of these names beneath a path, zeros included. */
export function pick<Name extends string>(
  counts: Counts,
  path: string,
  names: readonly Name[],
): Record<Name, number> {
  const entries = names.map((name) => [name, counts[`${path}/${name}`] ?? 0])
  return Object.fromEntries(entries)
}

/** All that is counted beneath a path, by the rest of its path, in order. */
export function beneath(counts: Counts, path: string): [string, number][] {
  return Object.entries(counts)
    .filter(([key]) => key.startsWith(`${path}/`))
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([key, count]) => [key.slice(path.length + 1), count])
}
