import type { Criterion, PairClass, Verdict } from "@bitfab/api/contract"
import { groupBy } from "../../base/lib/group-by"
import { type Attempt, attemptsOf, crashed, hasNoResult } from "./attempts"
import {
  asVerdict,
  type Classified,
  classify,
  type MarkOutcome,
  outcomeDespiteCrashes,
  runOutcome,
} from "./classify"
import type { ResultRows, TraceFacts } from "./load-rows"
import { type Mark, originalMarks } from "./marks"

/** One assertion or grader on one trace, over all attempts. */
export interface CriterionOutcome extends Classified {
  criterion: Criterion
  before: Mark | undefined
  /** One for each attempt that has a mark from it. */
  marks: Mark[]
}

export interface TraceResult extends Classified {
  /** The original's id; for a trace with no original, its own. */
  traceId: string
  original: TraceFacts | undefined
  originalMarks: Mark[]
  originalVerdict: Verdict | null
  attempts: Attempt[]
  criteria: CriterionOutcome[]
}

function outcomeOfAttempts(attempts: Attempt[]): MarkOutcome | null {
  const outcomes = attempts.map((attempt) => attempt.outcome)
  const unscored = attempts.filter((attempt) => crashed(attempt) && attempt.outcome === null)
  return outcomeDespiteCrashes(outcomes, unscored.length)
}

function criterionOutcome(
  attempts: Attempt[],
  key: string,
  before: Mark | undefined,
): MarkOutcome | null {
  const wasFailing = before?.outcome === "fail" || before?.outcome === "abstained"
  const outcomes: (MarkOutcome | null)[] = []
  let crashes = 0
  for (const attempt of attempts) {
    const outcome = attempt.marks.find((mark) => mark.key === key)?.outcome
    const isHollowFix = attempt.isNewCrash && wasFailing && outcome === "pass"
    if (outcome) outcomes.push(isHollowFix ? null : outcome)
    if (isHollowFix || (!outcome && crashed(attempt))) crashes++
  }
  return outcomeDespiteCrashes(outcomes, crashes)
}

function criteriaOf(
  attempts: Attempt[],
  ofOriginal: Mark[],
  isPaired: boolean,
): CriterionOutcome[] {
  const byKey = groupBy(
    attempts.flatMap((attempt) => attempt.marks),
    (mark) => mark.key,
  )
  return [...byKey].map(([key, marks]) => {
    const before = ofOriginal.find((mark) => mark.key === key)
    const outcome = criterionOutcome(attempts, key, before)
    const { criterion } = marks[0] as Mark
    return {
      criterion,
      before,
      marks,
      outcome,
      class: classify(outcome, before?.outcome, isPaired),
    }
  })
}

/**
 * The original's overall verdict on what this experiment looked at. An assertion that fails on the
 * original, and was skipped on the replay or never put to it, must not turn a trace into a fix.
 */
function originalVerdictOf(ofOriginal: Mark[], criteria: CriterionOutcome[]): Verdict | null {
  const lookedAt = criteria.filter(({ outcome }) => outcome !== "skipped")
  const marks = lookedAt.length > 0 ? lookedAt.flatMap(({ before }) => before ?? []) : ofOriginal
  return asVerdict(runOutcome(marks.map((mark) => mark.outcome)))
}

/** The class of some attempts at a trace: all of them, or one. */
export function classOfAttempts(
  { original, originalVerdict }: Pick<TraceResult, "original" | "originalVerdict">,
  attempts: Attempt[],
): PairClass {
  if (attempts.every(hasNoResult)) return "capture-incomplete"
  if (attempts.every(({ ending }) => ending === "running")) return "replay-no-verdict"
  return classify(outcomeOfAttempts(attempts), originalVerdict, original !== undefined)
}

function traceResult(rows: ResultRows, traceId: string, attempts: Attempt[]): TraceResult {
  attempts.sort((a, b) => a.attempt - b.attempt)
  const original = rows.originals.get(traceId)
  const replayIds = attempts.flatMap(({ trace }) => trace?.id ?? [])
  const ofOriginal = original ? originalMarks(rows, traceId, replayIds) : []
  const criteria = criteriaOf(attempts, ofOriginal, original !== undefined)
  const originalVerdict = originalVerdictOf(ofOriginal, criteria)
  return {
    traceId,
    original,
    originalMarks: ofOriginal,
    originalVerdict,
    attempts,
    criteria,
    outcome: outcomeOfAttempts(attempts),
    class: classOfAttempts({ original, originalVerdict }, attempts),
  }
}

/** Every trace that the experiment has a result for, in order of id. */
export function traceResults(rows: ResultRows): TraceResult[] {
  return [...groupBy(attemptsOf(rows), (attempt) => attempt.subjectId)]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([traceId, attempts]) => traceResult(rows, traceId, attempts))
}
