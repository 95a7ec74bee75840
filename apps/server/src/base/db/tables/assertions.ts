import {
  approvalState,
  id,
  traceFunctionKey,
  traceTarget,
  verdictConfidence,
} from "@bitfab/api/contract"
import { z } from "zod"
import {
  anyJson,
  array,
  check,
  count,
  flag,
  jsonText,
  object,
  optionalText,
  type RowOf,
  skipReason,
  text,
  time,
  times,
} from "./column-types"
import { rulings } from "./rulings"

const source = z.enum(["human", "agent"])

export const categories = { id, title: text, description: text, ...times }
export type CategoryRow = RowOf<typeof categories>

/** How an assertion stood before a decision, a filing or an edit, and who made that change. */
const earlierDecision = z.object({
  approvalState,
  approvedById: id.nullable(),
  approvedAt: time.nullable(),
  revision: count,
  categoryId: id.nullable(),
  categoryJustification: array.nullable(),
  approvalLostAt: time.nullable().default(null),
  replacedById: id.nullable(),
  replacedAt: time,
})
export type EarlierDecision = z.output<typeof earlierDecision>

const wording = {
  /** From 1. It rises whenever the wording, criteria, target or check changes. */
  revision: count,
  assertion: text,
  passCriteria: optionalText,
  failCriteria: optionalText,
  target: jsonText("a target", (value) => z.validate(traceTarget, value)).nullable(),
  check: check.nullable(),
}

export const assertions = {
  id,
  /** Always an original, never a replay. */
  traceId: id,
  ...wording,
  humanNote: optionalText,
  categoryId: id.nullable(),
  justification: array.nullable(),
  categoryJustification: array.nullable(),
  source,
  assigneeId: id.nullable(),
  approvalState,
  approvedById: id.nullable(),
  approvedAt: time.nullable(),
  /** Latest first. */
  earlierDecisions: jsonText("a list of decisions", (value) =>
    z.validate(z.array(earlierDecision), value),
  )
    .nullable()
    .default(null),
  /** An edit took its approval, and nobody has approved, rejected or archived it since. */
  approvalLostAt: time.nullable().default(null),
  /** The latest guided rewrite, and the time of the save that asked for it. */
  rewrite: object.nullable(),
  rewriteStartedAt: time.nullable(),
  archivedAt: time.nullable(),
  ...times,
}
export type AssertionRow = RowOf<typeof assertions>

/** The revisions that edits replaced. */
export const assertionWordings = { traceId: id, assertionId: id, ...wording }

/** A trace's latest generation of drafts. */
export const assertionGenerations = {
  traceId: id,
  status: z.enum(["running", "completed", "failed"]),
  error: optionalText,
  /** The drafts of the latest generation that completed. */
  assertionIds: array,
  startedAt: time,
  finishedAt: time.nullable(),
}
export type AssertionGenerationRow = RowOf<typeof assertionGenerations>

/** One row per trace, assertion, revision and source. A human's outranks the agent's. */
export const verdicts = {
  /** The trace that was judged: the assertion's own, or a replay of it. */
  traceId: id,
  assertionId: id,
  /** The assertion's revision when it was judged. Only verdicts of one revision compare. */
  revision: count,
  source,
  /** "error" is the judge's own failure, which is no verdict. */
  outcome: z.enum(["pass", "fail", "abstained", "skipped", "error"]),
  skipReason,
  /** The server never replaces what a caller wrote. */
  writtenBy: z.enum(["caller", "server"]),
  annotation: optionalText,
  evidence: array.nullable(),
  confidence: verdictConfidence.nullable(),
  /** The model that reached it, if the judge did. */
  judgeModel: optionalText.default(null),
  /** On a person's row, whose other columns repeat the first of them. */
  rulings,
  updatedAt: time,
}
export type VerdictRow = RowOf<typeof verdicts>

export const scenarios = {
  id,
  /** The trace it was built from. A trace has at most one scenario. */
  traceId: id,
  traceFunctionKey,
  extractor: z.enum(["caller", "root input", "none"]),
  name: text,
  description: text,
  trigger: object,
  data: object,
  actualOutcome: anyJson.nullable(),
  /** Resolved on reading, so a deleted category simply drops out. */
  categoryIds: array,
  records: array,
  sources: anyJson.nullable(),
  verdict: flag.nullable(),
  note: optionalText,
  reviewedAt: time.nullable(),
  reviewedById: id.nullable().default(null),
  needsUpdatingNote: optionalText,
  needsUpdatingResolution: optionalText,
  /** Set while assertions are being drafted. A job whose id is no longer here was superseded. */
  draftId: optionalText,
  draftAssertionIds: array,
  draftError: optionalText,
  ...times,
}
export type ScenarioRow = RowOf<typeof scenarios>
