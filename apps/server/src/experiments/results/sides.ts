import type { PairedCounts } from "../statistics/paired-test"
import type { PassCount } from "../statistics/pass-counts"
import { type Attempt, hasErrored } from "./attempts"
import type { TraceFacts } from "./load-inputs"
import { asVerdict, type Mark } from "./marks"
import type { Pair } from "./pairs"
import { type Measures, meanUsage } from "./usage"

/** A run that counts in a pass rate: it errored, or it has every verdict that it was due. */
interface Run {
  errored: boolean
  /** By the criterion's id and revision, since only verdicts on one wording compare. */
  passes: Record<string, boolean>
}

/** One trace on one side of a comparison. */
export interface Side {
  runs: Run[]
  /** Some attempt is not among `runs`. */
  isPartial: boolean
  criterionIds: string[]
  /** The mean of the runs that came to their end. */
  usage: Measures | null
}

/** One trace beside its baseline. */
export interface Comparison {
  /** Null unless both sides have a run that counts. */
  paired: PairedCounts | null
  /** On everything that scored it, with or without a baseline. */
  own: PassCount | null
  usage: { current: Measures; baseline: Measures } | null
  /** The baseline is an experiment that left out an attempt, or scored it on another wording. */
  lacksBaseline: boolean
}

function runOf(errored: boolean, pairs: Pair[], markOf: (pair: Pair) => Mark | undefined): Run {
  const verdicts = pairs.flatMap((pair) => {
    const verdict = asVerdict(markOf(pair)?.outcome)
    const { id, revision } = pair.criterion
    return verdict ? [[`${id}:${revision}`, verdict === "pass"] as const] : []
  })
  return { errored, passes: Object.fromEntries(verdicts) }
}

export function replaySide(attempts: Attempt[], pairs: Pair[]): Side {
  const runs = attempts.flatMap((attempt, at) => {
    const isWhole = !attempt.gap && pairs.every(({ marks }) => !marks[at]?.gap)
    const counts = isWhole || attempt.gap === "crashed"
    return counts ? runOf(hasErrored(attempt), pairs, ({ marks }) => marks[at]) : []
  })
  const ended = attempts.flatMap(({ ending, trace }) => (ending === "returned" && trace) || [])
  return {
    runs,
    isPartial: runs.length < attempts.length,
    criterionIds: pairs.map(({ criterion }) => criterion.id),
    usage: meanUsage(ended),
  }
}

/** An original that threw counts as a replay that throws does, or unchanged code would look worse. */
export function originalSide(original: TraceFacts | undefined, pairs: Pair[]): Side {
  const isWhole = original && pairs.every(({ before }) => !before.gap)
  return {
    runs: isWhole ? [runOf(original.hasError === 1, pairs, ({ before }) => before)] : [],
    isPartial: !isWhole,
    criterionIds: pairs.map(({ criterion }) => criterion.id),
    usage: meanUsage(original && !original.hasError ? [original] : []),
  }
}

function scoredKeys(runs: Run[]): string[] {
  return [...new Set(runs.flatMap((run) => Object.keys(run.passes)))]
}

function passCount(runs: Run[], keys: string[]): PassCount | null {
  const counted = runs.filter((run) => run.errored || keys.every((key) => key in run.passes))
  if (keys.length === 0 || counted.length === 0) return null
  const passed = counted.filter((run) => !run.errored && keys.every((key) => run.passes[key]))
  return { passed: passed.length, total: counted.length }
}

/**
 * Both sides on the criteria that scored both, so that a new one never reads as a change. A side on
 * which every run errored fails whatever scored the other.
 */
export function pairedCounts(side: Side, baseline: Side): PairedCounts | null {
  const shared = scoredKeys([...side.runs, ...baseline.runs]).filter((key) =>
    [side, baseline].every(
      ({ runs }) => runs.every((run) => run.errored) || runs.some((run) => key in run.passes),
    ),
  )
  const [current, before] = [passCount(side.runs, shared), passCount(baseline.runs, shared)]
  return current && before && { current, baseline: before }
}

/** Whether the baseline has a verdict of one of the side's criteria that one of its runs lacks. */
function hasUnmatchedVerdict(side: Side, baseline: Side): boolean {
  return scoredKeys(baseline.runs)
    .filter((key) => side.criterionIds.some((id) => key.startsWith(id)))
    .some((key) => side.runs.some((run) => !run.errored && !(key in run.passes)))
}

/** `baseline` is undefined for a trace that the baseline experiment did not select. */
export function compareSides(side: Side, baseline: Side | undefined): Comparison {
  const keys = scoredKeys(side.runs)
  const { usage: current } = side
  return {
    paired: baseline ? pairedCounts(side, baseline) : null,
    own: passCount(side.runs, keys.length > 0 ? keys : scoredKeys(baseline?.runs ?? [])),
    usage: current && baseline?.usage ? { current, baseline: baseline.usage } : null,
    lacksBaseline: false,
  }
}

/** Whether a criterion that the original passed, and the side failed, is unknown to the baseline. */
function hidesRegression(side: Side, original: Side, baseline: Side): boolean {
  const known = scoredKeys(baseline.runs)
  if (baseline.runs.every((run) => run.errored)) return false
  return scoredKeys(original.runs)
    .filter((key) => !known.includes(key) && original.runs.every((run) => run.passes[key]))
    .some((key) => side.runs.some((run) => run.passes[key] === false))
}

/** An experiment, unlike an original, can lack a verdict without the account saying so. */
export function compareWithExperiment(
  { replay, original }: Record<"replay" | "original", Side>,
  baseline: Side | undefined,
): Comparison {
  const lacksBaseline =
    baseline !== undefined &&
    (baseline.isPartial ||
      hasUnmatchedVerdict(replay, baseline) ||
      hidesRegression(replay, original, baseline))
  return { ...compareSides(replay, baseline), lacksBaseline }
}
