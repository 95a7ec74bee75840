import type { ExplainedReason, NotComparedReason } from "@bitfab/api/contract"
import type { ExperimentRow } from "../../base/db/tables/experiments"
import { NO_JUDGE } from "../../base/judge/judge-error"

/** What decides whether something that is missing will still come. */
export interface Situation {
  experiment: Pick<ExperimentRow, "id" | "status">
  hasJudge: boolean
  judging: boolean
}

type Words = [label: string, message: string, nextStep: string]

type JudgeableReason = Extract<NotComparedReason, `${string}judge${string}` | "grader-edited">

const WORDS: Record<Exclude<NotComparedReason, JudgeableReason | "never-ran">, Words> = {
  "original-deleted": [
    "deleted",
    "The original trace was deleted, and its replays and verdicts with it.",
    "Replay again, which selects only the traces that are left.",
  ],
  crashed: [
    "crashed",
    "The replay threw or timed out, and its original did not.",
    "Fix the error, then replay again.",
  ],
  "could-not-run": [
    "could not be run",
    "The function was never called, for the reason in the attempt's error.",
    "Fix that cause or leave the trace out, then replay again.",
  ],
  incomplete: [
    "with an incomplete replay",
    "The replay's trace did not arrive whole, or was deleted.",
    "Replay again.",
  ],
  "lost-approval": [
    "awaiting approval after an edit",
    "An assertion was approved, and then it or its category was edited.",
    "Approve it, and it is judged on these replays. Or reject or archive it.",
  ],
  "grader-archived": [
    "with an archived grader",
    "A grader was archived before it could run.",
    "Restore it or remove it from the dataset, then replay again.",
  ],
  missed: [
    "stopped at a miss",
    "A call had no recording, and the calls before it do not decide every verdict.",
    "Do as the miss advises, then replay again.",
  ],
  "earlier-turn": [
    "after a turn that stopped",
    "An earlier turn of its conversation stopped at a miss, crashed or could not be run, so this one had no state to start from.",
    "Fix the turn that the attempt's error names, then replay again.",
  ],
  "target-absent": [
    "without the targeted span",
    "An assertion is about a span that the original has and the replay lacks.",
    "If the call should still be made, fix the code. If not, edit or archive the assertion. Then replay again.",
  ],
  "hidden-by-mock": [
    "hidden by a mock",
    "A check is about calls, tokens or time that a mock left out.",
    "Let that call run, or aim the check at the mocked call itself. Then replay again.",
  ],
  skipped: [
    "skipped",
    "A verdict was skipped on the replay, and the original has one.",
    "Save a verdict on the replay.",
  ],
  "original-undecided": [
    "whose original a check could not decide",
    "A check does not pass on the replay, and the original does not show whether it passed before.",
    "Fix the code, or aim the check at something that is recorded. Or save a verdict on the original.",
  ],
}

/** The reasons that asking the judge can mend, each with the way to mend it by hand. */
const UNJUDGED: Record<JudgeableReason, Words> = {
  "judge-failed": [
    "that the judge or a grader failed on",
    "The judge or a grader failed on the replay.",
    "If it was a TypeScript grader that threw, fix that and replay again.",
  ],
  "not-judged": [
    "not judged",
    "A verdict on the replay has not been given.",
    "Post an external grader's verdicts yourself.",
  ],
  "grader-edited": [
    "with an edited grader",
    "The original was graded on another wording of the grader.",
    "Post an external grader's verdicts on the originals again, then replay again.",
  ],
  "original-judge-failed": [
    "whose original the judge or a grader failed on",
    "The judge or a grader failed on the original, so there is nothing to compare with.",
    "If it was a TypeScript grader that threw, fix that and replay again.",
  ],
  "original-not-judged": [
    "whose original is not judged",
    "An approved assertion or a rule has no verdict on the original.",
    "Or save a verdict on the original yourself.",
  ],
}

function neverRan({ experiment: { id, status } }: Situation): Words {
  if (status === "pending") {
    return ["not run yet", "An attempt has not finished yet.", "Wait for the replay to end."]
  }
  const nextStep =
    status === "interrupted" ? `Resume it, with --resume ${id}.` : "Start a new replay."
  return ["never ran", "The run was cut short before an attempt had finished.", nextStep]
}

/** Why a verdict that the server is due to give has not come. */
export function whyAwaiting({ experiment, hasJudge, judging }: Situation): string {
  if (judging) return "It is being judged."
  if (!hasJudge) return NO_JUDGE
  if (experiment.status !== "completed") return "Graders run when the experiment completes."
  return "It has not been judged on this replay."
}

function judgingStep({ experiment, hasJudge, judging }: Situation, byHand: string): string {
  if (judging) return "Wait for judging to end."
  const judge = `call experiments.judge("${experiment.id}")`
  if (hasJudge) return `To judge what is missing, ${judge}. ${byHand}`
  return `${NO_JUDGE} What was queued is then judged; for anything else, ${judge}. ${byHand}`
}

export function isJudgeable(reason: NotComparedReason): reason is JudgeableReason {
  return reason in UNJUDGED
}

export function explain(reason: NotComparedReason, situation: Situation): ExplainedReason {
  if (isJudgeable(reason)) {
    const [label, message, byHand] = UNJUDGED[reason]
    // A server with no judge never asked one, so what failed was a grader.
    if (reason.endsWith("judge-failed") && !situation.hasJudge) {
      return { reason, label, message, nextStep: byHand, canJudge: false }
    }
    const canJudge = situation.hasJudge && !situation.judging
    return { reason, label, message, nextStep: judgingStep(situation, byHand), canJudge }
  }
  const [label, message, nextStep] = reason === "never-ran" ? neverRan(situation) : WORDS[reason]
  return { reason, label, message, nextStep, canJudge: false }
}
