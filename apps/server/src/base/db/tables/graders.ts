import { id, passFailVerdict, traceFunctionKey, verdictConfidence } from "@bitfab/api/contract"
import { z } from "zod"
import {
  array,
  check,
  count,
  flag,
  optionalText,
  type RowOf,
  skipReason,
  text,
  time,
  times,
} from "./column-types"
import { rulings } from "./rulings"

const revision = count.default(1)

const wording = {
  /** From 1. It rises whenever one of the columns below changes. */
  revision,
  evaluationFocus: optionalText,
  passCriteria: optionalText,
  failCriteria: optionalText,
  model: optionalText,
  /** Set on a rule. */
  check: check.nullable().default(null),
}

export const graders = {
  id,
  traceFunctionKey,
  name: text,
  ...wording,
  external: flag,
  /** Null unless it scores production traces. */
  liveSampleRate: z.number().gt(0).max(1).nullable().default(null),
  /** Where the production traces that it fails are added. */
  liveDatasetId: id.nullable().default(null),
  status: z.enum(["active", "archived"]),
  ...times,
}
export type GraderRow = RowOf<typeof graders>

/** The revisions that edits replaced. */
export const graderWordings = { graderId: id, ...wording }

/** What one grader said of one trace. `verdict` is null when it failed, with the cause in `reason`. */
export const grade = {
  traceId: id,
  graderId: id,
  verdict: passFailVerdict.nullable(),
  reason: optionalText,
}
export type Grade = Omit<RowOf<typeof grade>, "organizationId">

export const graderVerdicts = {
  ...grade,
  /** The grader's revision when it graded. Only verdicts of one revision compare. */
  revision,
  /** The trace held nothing to grade, so the lack of a verdict is no failure. */
  skipped: flag.default(0),
  skipReason,
  failureDiagnostic: optionalText,
  evidence: array.nullable().default(null),
  confidence: verdictConfidence.nullable(),
  /** The model that reached it, if the judge did. */
  judgeModel: optionalText.default(null),
  /** Why the latest attempt to grade it again gave nothing, so that the older verdict still stands. */
  rerunFailure: optionalText.default(null),
  rulings,
  /** The first ruling's verdict, which outranks `verdict`. */
  humanVerdict: passFailVerdict.nullable().default(null),
  /** When live scoring acted on this failure, which it does once. */
  reportedAt: time.nullable().default(null),
  /** A ruling moves it too, since an import takes the later of two copies. */
  evaluatedAt: time,
}
export type GraderVerdictRow = RowOf<typeof graderVerdicts>

/** Its status and progress are read from the jobs that it still has. */
export const graderReruns = {
  id,
  /** The dataset or experiment whose traces are graded. */
  subjectId: id,
  /** Sorted, so that two requests for the same graders compare equal. */
  graderIds: array,
  /** In the same order. */
  graderRevisions: array.nullable().default(null),
  /** How many of them the server runs. */
  graderCount: count,
  totalTraces: count,
  /** The first failure of the judge. */
  error: optionalText,
  ...times,
}
export type GraderRerunRow = RowOf<typeof graderReruns>

export const datasets = {
  id,
  traceFunctionKey,
  name: text,
  description: optionalText,
  golden: flag,
  archivedAt: time.nullable().default(null),
  ...times,
}
export type DatasetRow = RowOf<typeof datasets>

export const datasetTraces = { datasetId: id, traceId: id }
export const datasetGraders = { datasetId: id, graderId: id }
