import type { Criterion } from "@bitfab/api/contract"
import type { JsonText, Timestamp } from "../../base/db/columns"
import type { Grade } from "../../base/db/tables/graders"
import { NO_JUDGE } from "../../base/judge/judge-error"
import type { StoredVerdict } from "../../scoring/verdicts/queries"
import { originalVerdicts, replayVerdicts, type VerdictValue } from "../../scoring/verdicts/rules"
import type { ExperimentGrader } from "../grader-set"
import type { DueAssertion } from "./due-assertions"
import type { ResultRows } from "./load-rows"

/** What one assertion or grader has to say about one trace. */
export interface Mark {
  /** Marks compare only under one key. An assertion's changes with its wording. */
  key: string
  criterion: Criterion
  outcome: VerdictValue | "awaiting"
  reason: string | null
  evidence: JsonText | null
}

const BEING_JUDGED = "It is being judged."

function verdictMark(verdict: StoredVerdict): Mark {
  const { assertionId: id, revision, assertion: name, categoryId } = verdict
  return {
    key: `${id}:${revision}`,
    criterion: { kind: "assertion", id, name, categoryId },
    outcome: verdict.outcome,
    reason: verdict.annotation,
    evidence: verdict.evidence,
  }
}

function awaitedAssertion(assertion: DueAssertion, reason: string): Mark {
  const { id, revision, assertion: name, categoryId } = assertion
  const criterion: Criterion = { kind: "assertion", id, name, categoryId }
  return { key: `${id}:${revision}`, criterion, outcome: "awaiting", reason, evidence: null }
}

function graderMark(
  { graderId: id, name }: ExperimentGrader,
  outcome: Mark["outcome"],
  reason: string | null,
): Mark {
  const criterion: Criterion = { kind: "grader", id, name, categoryId: null }
  return { key: id, criterion, outcome, reason, evidence: null }
}

function gradeMarks(grader: ExperimentGrader, grades: Grade[] = []): Mark[] {
  const grade = grades.find(({ graderId }) => graderId === grader.graderId)
  return grade ? [graderMark(grader, grade.verdict ?? "error", grade.reason)] : []
}

function whyAssertionWaits(rows: ResultRows, traceId: string, assertion: DueAssertion): string {
  if (!rows.experiment.judgeAssertions) {
    return "Assertion judging was off for this run. Save a verdict, or replay with judging on."
  }
  if (!assertion.check && !rows.hasJudge) return NO_JUDGE
  if (rows.beingJudged.has(traceId)) return BEING_JUDGED
  return "It has not been judged on this replay. Save a verdict, or replay again."
}

function whyGraderWaits(rows: ResultRows, traceId: string, grader: ExperimentGrader): string {
  if (grader.external) return "The external grader's verdict has not been posted."
  if (!rows.hasJudge) return NO_JUDGE
  if (rows.experiment.status !== "completed") return "Graders run when the experiment completes."
  if (rows.beingJudged.has(traceId)) return BEING_JUDGED
  return "The grader has not run on this replay. Rerun the experiment's graders."
}

interface MarkedReplay {
  traceId: string
  /** The trace whose assertions apply. */
  subjectId: string
  finishedAt: Timestamp | undefined
  threw: boolean
}

/** An assertion approved after a replay ended was never due on it. */
function awaitedAssertions(rows: ResultRows, replay: MarkedReplay, given: Mark[]): Mark[] {
  const { traceId, subjectId, finishedAt } = replay
  // With judging off, the caller chooses which assertions to score, and is done once it has begun.
  if (!rows.experiment.judgeAssertions && given.length > 0) return []
  return (rows.assertions.get(subjectId) ?? [])
    .filter((row) => !finishedAt || (row.approvedAt ?? "") <= finishedAt)
    .filter((row) => !given.some((mark) => mark.criterion.id === row.id))
    .map((row) => awaitedAssertion(row, whyAssertionWaits(rows, traceId, row)))
}

/** TypeScript graders have no output to grade when the function threw. */
function awaitedGraders(rows: ResultRows, replay: MarkedReplay, given: Mark[]): Mark[] {
  return rows.graders
    .filter((grader) => grader.expected && !(replay.threw && grader.ownBaseline))
    .filter((grader) => !given.some((mark) => mark.key === grader.graderId))
    .map((grader) => graderMark(grader, "awaiting", whyGraderWaits(rows, replay.traceId, grader)))
}

/** A whole replay's verdicts, then those that it is still due. */
export function replayMarks(rows: ResultRows, replay: MarkedReplay): Mark[] {
  const grades = rows.grades.get(replay.traceId)
  const given = [
    ...replayVerdicts(rows.verdicts.get(replay.traceId) ?? []).map(verdictMark),
    ...rows.graders.flatMap((grader) => gradeMarks(grader, grades)),
  ]
  return [
    ...given,
    ...awaitedAssertions(rows, replay, given),
    ...awaitedGraders(rows, replay, given),
  ]
}

/** A miss says nothing about the code, so it is skipped whatever anyone wrote about it. */
export function missedMarks(rows: ResultRows, traceId: string | null): Mark[] {
  const reason = "A call had no recording, so this attempt was not scored."
  const verdicts = replayVerdicts(rows.verdicts.get(traceId ?? "") ?? [])
  return [
    ...verdicts.map(
      (verdict): Mark => ({ ...verdictMark(verdict), outcome: "skipped", reason, evidence: null }),
    ),
    ...rows.graders
      .filter((grader) => grader.expected)
      .map((grader) => graderMark(grader, "skipped", reason)),
  ]
}

/** The original's verdicts, at the wordings that its replays were judged on. */
export function originalMarks(rows: ResultRows, traceId: string, replayIds: string[]): Mark[] {
  const ofOriginal = rows.verdicts.get(traceId) ?? []
  const ofReplays = replayIds.flatMap((id) => replayVerdicts(rows.verdicts.get(id) ?? []))
  return [
    ...originalVerdicts(ofOriginal, ofReplays).map(verdictMark),
    ...rows.graders.flatMap((grader) =>
      gradeMarks(grader, (grader.ownBaseline ? rows.baselines : rows.grades).get(traceId)),
    ),
  ]
}

/** Due and not given, whether it is still to come or the judge failed. */
export function isOutstanding({ outcome }: Mark): boolean {
  return outcome === "awaiting" || outcome === "error"
}
