import { z } from "zod"
import { justification } from "./assertions"
import { assertionCheck } from "./checks"
import {
  cursor,
  expectedVersion,
  id,
  idList,
  pageFields,
  pageLimit,
  passFailVerdict,
  timestamp,
  traceFunctionKey,
  verdictConfidence,
  version,
} from "./common"
import { graderName } from "./replay-options"
import type { Contract } from "./route"
import { humanAnnotation, rulingShape } from "./verdicts"

const graderStatus = z.enum(["active", "archived"])
const text = z.string().max(10_000)

export const graderRef = z.object({ id, name: z.string().nullable() })
export const addedGraders = z.object({
  addedGraderIds: z.array(id),
  alreadyAssignedGraderIds: z.array(id),
  skippedGraderIds: z.array(id),
})
export const removedGraders = z.object({
  removedGraderIds: z.array(id),
  notAssignedGraderIds: z.array(id),
})

const liveScoring = z.strictObject({
  /** The share of production traces that it scores. */
  sampleRate: z.number().gt(0).max(1),
  /** The dataset that the traces which fail are added to. */
  datasetId: id.nullable(),
})

const grader = z.object({
  id,
  traceFunctionKey,
  name: z.string(),
  evaluationFocus: z.string().nullable(),
  passCriteria: z.string().nullable(),
  failCriteria: z.string().nullable(),
  /** Null for the server's default judge, and on a rule or an external grader. */
  model: z.string().nullable(),
  /** Set on a rule, which code decides and which joins every experiment of its function. */
  check: assertionCheck.nullable(),
  /** Set when it also scores production traces as they arrive. */
  live: liveScoring.nullable(),
  /** Its verdicts are posted by the caller; the server never runs it. */
  external: z.boolean(),
  status: graderStatus,
  version,
  createdAt: timestamp,
  updatedAt: timestamp,
})

/** An omitted field is kept; null or "" clears the criteria and the model. */
const saveGrader = z.object({
  graderId: id.optional(),
  traceFunctionKey: traceFunctionKey.optional(),
  name: graderName.optional(),
  evaluationFocus: text.trim().min(1).optional(),
  passCriteria: text.nullish(),
  failCriteria: text.nullish(),
  /** Saving without one restores an archived grader. */
  status: graderStatus.default("active"),
  model: z.string().max(200).nullish(),
  external: z.boolean().optional(),
  /** Makes a new grader a rule. */
  check: assertionCheck.optional(),
  /** An omitted setting is kept. At first it scores every trace, and adds none to a dataset. */
  live: z.union([z.boolean(), liveScoring.partial()]).nullish(),
  /** Refuses a name that is taken, where a plain save updates and restores that grader. */
  createOnly: z.boolean().optional(),
  expectedVersion,
})

const listGraders = z.object({
  traceFunctionKey: traceFunctionKey.optional(),
  includeArchived: z.boolean().default(false),
  searchQuery: z.string().max(200).optional(),
  limit: pageLimit(50, 20),
  cursor,
})

export const graderVerdict = z.object({
  traceId: id,
  traceKind: z.enum(["production", "replay", "seeded"]),
  graderId: id,
  graderName: z.string().nullable(),
  graderStatus: z.string(),
  /** "llm_as_judge", "rule" or "external". */
  graderType: z.string(),
  /** Null when the grader could not judge the trace, with the cause in `reason`. */
  verdict: passFailVerdict.nullable(),
  reason: z.string().nullable(),
  failureDiagnostic: z.string().nullable(),
  /** The spans that decided it. */
  evidence: justification.nullable(),
  confidence: verdictConfidence.nullable(),
  source: z.enum(["human", "live_grader"]),
  evaluatedAt: timestamp.nullable(),
  /** The grader was edited after this verdict was reached. */
  outdated: z.boolean(),
  /** The trace is waiting to be graded, or is being graded. */
  isWaiting: z.boolean(),
  /** Why the latest rerun gave no verdict, which leaves an older one standing. */
  rerunFailure: z.string().nullable(),
  ...rulingShape,
})

const getGraderVerdicts = z.object({
  traceIds: idList.optional(),
  graderId: id.optional(),
  verdict: z.enum([...passFailVerdict.options, "none"]).optional(),
  /** Applies only without `traceIds`. */
  limit: pageLimit(200, 50),
  cursor,
})

const undoOverrule = z.object({ traceId: id, graderId: id, expectedVersion })
const overrule = undoOverrule.extend({ verdict: passFailVerdict, reason: humanAnnotation })

const verdictUpdate = z.object({
  graderId: id,
  traceId: id,
  verdict: passFailVerdict,
  reason: text.optional(),
  failureDiagnostic: text.optional(),
  confidence: verdictConfidence.optional(),
})

const verdictOutcome = verdictUpdate
  .pick({ graderId: true, traceId: true, verdict: true })
  .extend({ action: z.literal("set") })

const previewRule = z.object({ traceFunctionKey, check: assertionCheck })

/** A trace where `when` does not hold passes, and is told apart so that a misspelt name shows. */
const previewOutcome = z.enum(["fail", "undecided", "pass", "notApplicable"])

const rulePreview = z.object({
  counts: z.record(previewOutcome, z.int()),
  /** The span names in the check that none of these traces has. They may be misspelt. */
  unseenSpans: z.array(z.string()),
  /** Newest first. */
  traces: z.array(
    z.object({
      traceId: id,
      name: z.string().nullable(),
      createdAt: timestamp,
      outcome: previewOutcome,
      reason: z.string(),
    }),
  ),
})

const liveStatus = z.object({
  /** For a model grader: the traces of this UTC day that went to the judge, and that did not. */
  today: z
    .object({
      cap: z.int(),
      sent: z.int(),
      overCap: z.int(),
      /** The production traces on which the judge gave no verdict today, and the latest cause. */
      errors: z.int(),
      lastError: z.string().nullable(),
    })
    .nullable(),
  /** The dataset that takes its failures, and why it takes no more if that is so. */
  dataset: z.object({ id, name: z.string(), stopped: z.string().nullable() }).nullable(),
  /** Null when the operator has set no webhook. */
  webhook: z.object({ undelivered: z.int() }).nullable(),
})

const saved = z.object({ grader, created: z.boolean() })
const graderPage = z.object({ graders: z.array(grader), ...pageFields })

export const graderContract = {
  "POST /graders": {
    summary: "Edit a grader by id, or create or update one by function and name",
    input: saveGrader,
    output: saved,
  },
  "GET /graders": {
    summary: "List graders, newest first",
    input: listGraders,
    output: graderPage,
  },
  "GET /graders/:graderId": {
    summary: "Read a grader",
    input: z.object({ graderId: id }),
    output: z.object({ grader }),
  },
  "POST /graders/preview": {
    summary: "Try a rule's check on its function's last 100 whole originals, and save nothing",
    input: previewRule,
    output: rulePreview,
  },
  "GET /graders/:graderId/live": {
    summary: "Read how a grader's live scoring is going",
    input: z.object({ graderId: id }),
    output: liveStatus,
  },
  "GET /graderVerdicts": {
    summary: "Read grader verdicts by trace, by grader or by both, newest first",
    input: getGraderVerdicts,
    output: z.object({ verdicts: z.array(graderVerdict), ...pageFields }),
  },
  "POST /graderVerdicts/human": {
    summary:
      "Overrule a grader on one trace. The person's verdict stands through reruns of that wording",
    input: overrule,
    output: z.object({ verdict: graderVerdict }),
  },
  "POST /graderVerdicts/human/undo": {
    summary: "Take back the caller's verdict, which restores the one that it overruled",
    input: undoOverrule,
    output: z.object({ verdict: graderVerdict }),
  },
  "POST /graderReruns/:runId/cancel": {
    summary: "Stop a rerun. It keeps the verdicts that it has reached, and reads as errored",
    input: z.object({ runId: id }),
    output: z.object({ cancelledTraces: z.int() }),
  },
  "POST /graderVerdicts": {
    summary: "Save external graders' verdicts; one bad entry rejects all",
    input: z.object({ verdicts: z.array(verdictUpdate).min(1).max(200) }),
    output: z.object({ verdicts: z.array(verdictOutcome) }),
  },
} satisfies Contract

export type Grader = z.output<typeof grader>
export type PreviewRuleParams = z.input<typeof previewRule>
export type RulePreview = z.output<typeof rulePreview>
export type LiveStatus = z.output<typeof liveStatus>
export type GraderPage = z.output<typeof graderPage>
export type SaveGraderParams = z.input<typeof saveGrader>
export type SaveGraderResult = z.output<typeof saved>
export type ListGradersParams = z.input<typeof listGraders>
export type AddGradersResult = z.output<typeof addedGraders>
export type RemoveGradersResult = z.output<typeof removedGraders>
export type GetGraderVerdictsParams = z.input<typeof getGraderVerdicts>
export type GraderVerdict = z.output<typeof graderVerdict>
export type GraderVerdictSource = GraderVerdict["source"]
export type GraderVerdictUpdate = z.input<typeof verdictUpdate>
export type GraderVerdictOutcome = z.output<typeof verdictOutcome>
export type OverruleGraderParams = z.input<typeof overrule>
export type UndoOverruleParams = z.input<typeof undoOverrule>
