import { z } from "zod"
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

const grader = z.object({
  id,
  traceFunctionKey,
  name: z.string(),
  evaluationFocus: z.string().nullable(),
  passCriteria: z.string().nullable(),
  failCriteria: z.string().nullable(),
  /** Null for the server's default judge, and on an external grader. */
  model: z.string().nullable(),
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
  graderId: id,
  graderName: z.string().nullable(),
  graderStatus: z.string(),
  /** "llm_as_judge" or "external". */
  graderType: z.string(),
  /** Null when the grader could not judge the trace, with the cause in `reason`. */
  verdict: passFailVerdict.nullable(),
  reason: z.string().nullable(),
  failureDiagnostic: z.string().nullable(),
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
