import type { PairedCounts } from "../statistics/paired-test"
import type { PassCount } from "../statistics/pass-counts"
import { crashed } from "./attempts"
import { asVerdict, runOutcome } from "./classify"
import type { TraceFacts } from "./load-rows"
import type { Mark } from "./marks"
import type { TraceResult } from "./trace-results"

/** A run of one trace that says something about the code. */
export interface Run {
  errored: boolean
  marks: Mark[]
  trace: TraceFacts | undefined
}

/** One side of a comparison: the runs of each trace, by its original's id. */
export type Side = Map<string, Run[]>

export function replaySide(traces: TraceResult[]): Side {
  return new Map(
    traces.map(({ traceId, attempts }) => [
      traceId,
      attempts.flatMap((attempt) => {
        const { ending, marks, trace } = attempt
        const errored = crashed(attempt)
        return errored || ending === "returned" ? { errored, marks, trace } : []
      }),
    ]),
  )
}

/** An original that threw counts as a replay that throws does, or unchanged code would look worse. */
export function originalSide(traces: TraceResult[]): Side {
  return new Map(
    traces.map(({ traceId, original, originalMarks }) => [
      traceId,
      original ? [{ errored: original.hasError === 1, marks: originalMarks, trace: original }] : [],
    ]),
  )
}

function scoredKeys(runs: Run[]): Set<string> {
  const marks = runs.flatMap((run) => run.marks)
  return new Set(marks.filter(({ outcome }) => asVerdict(outcome)).map(({ key }) => key))
}

/** Nothing, when no run could be scored on these assertions and graders. */
function passCount(runs: Run[], keys: string[]): PassCount | undefined {
  if (keys.length === 0) return undefined
  const verdicts = runs.flatMap(({ errored, marks }) => {
    if (errored) return "fail"
    const outcomes = keys.map(
      (key) => marks.find((mark) => mark.key === key)?.outcome ?? "awaiting",
    )
    return asVerdict(runOutcome(outcomes)) ?? []
  })
  const passed = verdicts.filter((verdict) => verdict === "pass").length
  return verdicts.length > 0 ? { passed, total: verdicts.length } : undefined
}

/** A trace's attempts on everything that scored them, with or without a baseline. */
export function ownCount(runs: Run[], baseline: Run[]): PassCount | undefined {
  const keys = scoredKeys(runs)
  return passCount(runs, [...(keys.size > 0 ? keys : scoredKeys(baseline))])
}

/**
 * Both sides on the assertions and graders that scored both, so that a new assertion never reads
 * as a change. A side on which every run errored fails whatever scored the other.
 */
export function pairedCounts(runs: Run[], baselineRuns: Run[]): PairedCounts | undefined {
  const sides = [runs, baselineRuns].map((side) => ({
    keys: scoredKeys(side),
    allErrored: side.every((run) => run.errored),
  }))
  const shared = [...scoredKeys([...runs, ...baselineRuns])].filter((key) =>
    sides.every(({ keys, allErrored }) => allErrored || keys.has(key)),
  )
  const current = passCount(runs, shared)
  const baseline = passCount(baselineRuns, shared)
  return current && baseline && { current, baseline }
}
