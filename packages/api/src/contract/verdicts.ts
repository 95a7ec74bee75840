import { z } from "zod"
import { justification } from "./assertions"
import {
  expectedVersion,
  id,
  idList,
  passFailVerdict,
  person,
  verdictConfidence,
  version,
} from "./common"
import type { Contract } from "./route"

const MAX_VERDICTS_PER_SAVE = 200

const annotation = z.string().max(10_000)
export const humanAnnotation = annotation.regex(/\S/, "must not be blank")
export const verdict = z.enum(["pass", "fail", "abstained"])
const verdictStatus = z.enum(["judged", "skipped", "not-judged"])
const verdictSource = z.enum(["human", "agent"])

const updateFields = z.object({
  traceId: id.optional(),
  originalTraceId: id.optional(),
  attempt: z.int().min(0).optional(),
  assertionId: id.optional(),
  verdict: verdict.optional(),
  annotation: annotation.optional(),
  confidence: verdictConfidence.optional(),
  evidence: justification.nullish(),
  skip: z.boolean().optional(),
  archive: z.boolean().optional(),
})

function faultOf(update: z.output<typeof updateFields>): string | undefined {
  if (!update.traceId === !update.originalTraceId) {
    return "needs either traceId or originalTraceId, not both"
  }
  if ([update.verdict, update.skip, update.archive].filter(Boolean).length !== 1) {
    return "needs exactly one of verdict, skip: true and archive: true"
  }
  if (!update.assertionId && !update.archive) {
    return "needs an assertionId: verdicts are written on assertions, never on a whole trace"
  }
  if (update.verdict && update.verdict !== "abstained" && !update.annotation?.trim()) {
    return "needs an annotation that says why it passes or fails"
  }
}

const verdictUpdate = updateFields.superRefine((update, context) => {
  const fault = faultOf(update)
  if (fault) context.addIssue(fault)
})

const humanVerdictUpdate = z.object({
  traceId: id,
  assertionId: id,
  verdict: passFailVerdict,
  annotation: humanAnnotation,
  expectedVersion,
  confidence: verdictConfidence.optional(),
  evidence: justification.nullish(),
})

const verdictOutcome = z.object({
  /** The id that the verdict was addressed by. */
  key: id,
  traceId: id,
  action: z.enum(["set", "archived", "no-active-verdict", "skipped", "abstained"]),
})

const humanVerdictOutcome = z.object({
  traceId: id,
  assertionId: id.nullable(),
  verdict: passFailVerdict,
  action: z.literal("set"),
})

const overruledVerdict = z.object({
  verdict: z.enum([...verdict.options, "skipped", "error"]),
  source: verdictSource,
  by: person.nullable(),
  annotation: z.string().nullable(),
  evidence: justification.nullable(),
})

/** What people have made of a verdict, an assertion's or a grader's. */
const rulingFields = z.object({
  /** The person whose verdict this is. */
  by: person.nullable(),
  /** The verdicts that it replaced, latest first, down to the automatic one. */
  overruled: z.array(overruledVerdict),
  /** It changes with the wording and with people's verdicts, but not with an automatic one. */
  version,
})
export const rulingShape = rulingFields.shape

const undoHumanVerdict = z.object({ traceId: id, assertionId: id, expectedVersion })

export const assertionVerdict = z.object({
  assertionId: id,
  assertion: z.string().nullable(),
  verdict: verdict.nullable(),
  verdictStatus,
  source: verdictSource,
  annotation: z.string().nullable(),
  evidence: justification.nullable(),
  confidence: verdictConfidence.nullable(),
  /** A person gave this verdict. */
  approved: z.boolean(),
  /** Why there is no verdict yet. Null unless `verdictStatus` is "not-judged". */
  awaitingReason: z.string().nullable(),
  /** The assertion was edited, rejected or archived after this verdict was reached. */
  outdated: z.boolean(),
  ...rulingShape,
})

export const traceVerdicts = z.object({
  traceId: id,
  verdict: verdict.nullable(),
  verdictStatus,
  annotation: z.string().nullable(),
  evidence: justification.nullable(),
  approved: z.boolean(),
  passed: z.int(),
  failed: z.int(),
  /** How many of the failed verdicts are abstentions. */
  abstained: z.int(),
  assertions: z.array(assertionVerdict),
})

const verdictEvidence = z.object({
  spanId: id,
  text: z.string(),
  sourceField: z.string(),
  spanName: z.string().nullable(),
  spanType: z.string(),
  isMocked: z.boolean(),
  parameters: z.array(
    z.object({
      name: z.string(),
      type: z.enum(["string", "number", "boolean", "object", "array", "null", "unknown"]),
    }),
  ),
})

const judgeAgreement = z.object({
  model: z.string(),
  /** Its verdicts on which a person gave one too. The three counts below add up to this. */
  compared: z.int(),
  agreed: z.int(),
  /** It passed what the person failed. */
  falsePasses: z.int(),
  /** It failed, or abstained on, what the person passed. */
  falseFails: z.int(),
})

export const verdictContract = {
  "POST /traces/verdicts": {
    summary: "Set, abstain on, skip or archive agent verdicts, all or nothing",
    input: z.object({
      verdicts: z.array(verdictUpdate).max(MAX_VERDICTS_PER_SAVE),
      experimentId: id.optional(),
      testRunId: id.optional(),
    }),
    output: z.object({ verdicts: z.array(verdictOutcome) }),
  },
  "POST /traces/verdicts/human": {
    summary: "Set a person's verdicts, which outrank the agent's, all or nothing",
    input: z.object({ verdicts: z.array(humanVerdictUpdate).max(MAX_VERDICTS_PER_SAVE) }),
    output: z.object({ verdicts: z.array(humanVerdictOutcome) }),
  },
  "POST /traces/verdicts/human/undo": {
    summary: "Take back the caller's verdict, which restores the one that it overruled",
    input: undoHumanVerdict,
    output: z.object({}),
  },
  "GET /traces/verdicts": {
    summary: "Read the verdicts of traces, leaving out unknown traces",
    input: z.object({ traceIds: idList }),
    output: z.object({ verdicts: z.array(traceVerdicts) }),
  },
  "GET /traces/:traceId/assertions/:assertionId/evidence": {
    summary: "Have the judge propose quotes that bear on an assertion; nothing is saved",
    input: z.object({ traceId: id, assertionId: id }),
    output: z.object({ evidence: z.array(verdictEvidence) }),
  },
  "GET /judgeAgreement": {
    summary: "Count how often each judge model agreed with the verdicts that people gave",
    input: z.object({}),
    output: z.object({ models: z.array(judgeAgreement) }),
  },
} satisfies Contract

export type Verdict = z.output<typeof verdict>
export type VerdictStatus = z.output<typeof verdictStatus>
export type VerdictSource = z.output<typeof verdictSource>
export type VerdictOutcome = z.output<typeof verdictOutcome>
export type VerdictAction = VerdictOutcome["action"]
export type HumanVerdictUpdate = z.input<typeof humanVerdictUpdate>
export type HumanVerdictOutcome = z.output<typeof humanVerdictOutcome>
export type AssertionVerdict = z.output<typeof assertionVerdict>
export type TraceVerdicts = z.output<typeof traceVerdicts>
export type AssertionVerdictEvidence = z.output<typeof verdictEvidence>
export type JudgeAgreement = z.output<typeof judgeAgreement>
export type VerdictRulings = z.output<typeof rulingFields>
export type OverruledVerdict = z.output<typeof overruledVerdict>
export type UndoHumanVerdictParams = z.input<typeof undoHumanVerdict>
