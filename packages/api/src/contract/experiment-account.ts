import { z } from "zod"
import { baseAccount } from "./confirmation"

/** How a trace, or one assertion or grader on it, came out. In the order that lists show them. */
export const comparisonResult = z.enum([
  "regressed",
  "not-compared",
  "fixed",
  "still-failing",
  "no-baseline",
  "unscored",
  "still-passing",
])

/** Why something was not compared, the gravest first. docs/experiments.md describes each code. */
export const notComparedReason = z.enum([
  "original-deleted",
  "crashed",
  "never-ran",
  "could-not-run",
  "incomplete",
  "lost-approval",
  "grader-archived",
  "missed",
  "earlier-turn",
  "target-absent",
  "hidden-by-mock",
  "skipped",
  "original-undecided",
  "judge-failed",
  "not-judged",
  "grader-edited",
  "original-judge-failed",
  "original-not-judged",
])

/** A reason in words. The server writes them, so that every surface says the same. */
export const explainedReason = z.object({
  reason: notComparedReason,
  /** A few words in lower case, to follow a count: "8 crashed". */
  label: z.string(),
  message: z.string(),
  nextStep: z.string(),
  /** "POST /experiments/:experimentId/judge" is that next step. */
  canJudge: z.boolean(),
})

export const conclusion = z.enum(["better", "worse", "no-clear-change", "inconclusive"])
export const gateMode = z.enum(["strict", "significant", "confirmed"])

const gateDecision = z.object({
  outcome: z.enum(["ok", "failed", "couldNotTell"]),
  /** What failed the gate, then what left it in doubt. Empty when it passed. */
  reasons: z.array(z.string()),
})

/** The results add up to `total`. */
const resultCounts = z.record(z.enum([...comparisonResult.options, "total"]), z.int())

/** How many calls of one tool the replays added to those of their originals, and left out. */
export const actionChange = z.object({ name: z.string(), added: z.int(), dropped: z.int() })

/** What became of everything that an experiment set out to check. */
export const experimentAccount = z.object({
  conclusion,
  inconclusiveReason: z.string().nullable(),
  /** The mean of each trace's share of passing attempts. */
  passRate: z.number().nullable(),
  baselinePassRate: z.number().nullable(),
  /** How many traces the rates cover. */
  comparedTraces: z.int(),
  traces: resultCounts,
  /** One for each assertion or grader on each trace. */
  pairs: resultCounts,
  /** A trace is counted under each of its reasons, even if something on it regressed as well. */
  notCompared: z.array(explainedReason.extend({ traces: z.int(), pairs: z.int() })),
  attempts: z.object({ planned: z.int(), finished: z.int() }),
  /** It has stopped, and some of its planned attempts never finished. */
  cutShort: z.boolean(),
  /** Verdicts are on their way: ask again. Never true for work that needs an absent judge. */
  judging: z.boolean(),
  gates: z.record(gateMode, gateDecision),
  /** Finished attempts by `fidelity.level`. Some have none. */
  levels: z.record(z.enum(["exact", "live", "assumed", "diverged"]), z.int()),
  /** By tool, those that changed in the most traces first. */
  actions: z.array(actionChange.extend({ traces: z.int() })),
  repeatedModelCalls: z.int(),
  /** Null unless it was run against a base. */
  against: baseAccount.nullable(),
})

export type ComparisonResult = z.output<typeof comparisonResult>
export type NotComparedReason = z.output<typeof notComparedReason>
export type ExplainedReason = z.output<typeof explainedReason>
export type GateMode = z.output<typeof gateMode>
export type GateDecision = z.output<typeof gateDecision>
export type ActionChange = z.output<typeof actionChange>
export type ExperimentAccount = z.output<typeof experimentAccount>
