// The columns of version 1 of the export format. Files outlive releases, so a column is never
// renamed or removed here, and one that is added needs a `.default()` for the files that lack it.

import {
  approvalState,
  assertionCheck,
  experimentStatus,
  id,
  ingestionType,
  itemErrorKind,
  mockStrategy,
  passFailVerdict,
  traceFunctionKey,
  traceStatus,
  traceTarget,
  verdictConfidence,
} from "@bitfab/api/contract"
import { isRecord } from "@bitfab/core/integration"
import { z } from "zod"
import { parseJson } from "../../base/http/parse-json"

const text = z.string()
const note = text.nullable()
const time = z.iso.datetime()
const flag = z.literal([0, 1])
const count = z.int32().min(0)
const total = z.int().min(0)
const source = z.enum(["human", "agent"])

/** JSON stays the text that it was stored as, so that no digit or escape changes on the way. */
function jsonText(what: string, isValid: (value: unknown) => boolean): z.ZodString {
  return text.refine((json) => {
    try {
      return isValid(parseJson(json, "It"))
    } catch {
      return false
    }
  }, `must be ${what}, as JSON text`)
}

const anyJson = jsonText("a value", () => true)
const object = jsonText("an object", isRecord)
const array = jsonText("an array", Array.isArray)

const times = { createdAt: time, updatedAt: time }
const usage = {
  model: note,
  inputTokens: total.nullable(),
  outputTokens: total.nullable(),
  cachedTokens: total.nullable(),
  costUsd: z.number().nullable(),
}
const interval = { startedAtUs: total.nullable(), endedAtUs: total.nullable() }

export const members = { id, fullName: note, email: note, createdAt: time }
export const traceFunctions = { id, key: traceFunctionKey, createdAt: time }
export const storedFunctions = { id, name: text, createdAt: time }
export const storedFunctionVersions = {
  id,
  functionId: id,
  versionNumber: count,
  providers: anyJson,
  createdAt: time,
  prompt: text,
}
export const categories = { id, title: text, description: text, ...times }
export const graders = {
  id,
  traceFunctionKey,
  name: text,
  evaluationFocus: note,
  passCriteria: note,
  failCriteria: note,
  model: note,
  external: flag,
  status: z.enum(["active", "archived"]),
  ...times,
}

export const traces = {
  id,
  runId: id,
  traceFunctionKey: traceFunctionKey.nullable(),
  keyRank: count,
  name: note,
  status: traceStatus,
  ingestionType,
  sessionId: note,
  ...times,
  ...interval,
  durationMs: total.nullable(),
  rootSpanId: id.nullable(),
  rootStartOrder: note,
  spanCount: count,
  expectedSpanCount: total.nullable(),
  payloadChars: total,
  closed: flag,
  hasGaps: flag,
  hasError: flag,
  hasSpanErrors: flag,
  needsRecount: flag,
  ...usage,
  experimentId: id.nullable(),
  originalTraceId: id.nullable(),
  attempt: count.nullable(),
  inputPreview: note,
  outputPreview: note,
  inputProblem: note,
  unreplayableReason: note,
  dbSnapshotRef: object.nullable(),
  metadata: object,
  contexts: array.nullable(),
  patch: object.nullable(),
  payload: object.nullable(),
}
export const spans = {
  traceId: id,
  id,
  rawId: text.min(1).max(256),
  parentRawId: note,
  ancestorRawId: note,
  traceFunctionKey: note,
  name: note,
  type: note,
  ...interval,
  startOrder: text.max(100),
  hasError: flag,
  mocked: flag,
  ...usage,
  tags: object.nullable(),
  payloadChars: count,
  payload: object,
}

export const assertions = {
  id,
  traceId: id,
  revision: count,
  assertion: text,
  passCriteria: note,
  failCriteria: note,
  target: jsonText("a target", (value) => traceTarget.safeParse(value).success).nullable(),
  check: jsonText("a check", (value) => assertionCheck.safeParse(value).success).nullable(),
  humanNote: note,
  categoryId: id.nullable(),
  justification: array.nullable(),
  categoryJustification: array.nullable(),
  source,
  assigneeId: id.nullable(),
  approvalState,
  approvedById: id.nullable(),
  approvedAt: time.nullable(),
  rewrite: object.nullable(),
  rewriteStartedAt: time.nullable(),
  archivedAt: time.nullable(),
  ...times,
}
export const assertionGenerations = {
  traceId: id,
  status: z.enum(["running", "completed", "failed"]),
  error: note,
  assertionIds: array,
  startedAt: time,
  finishedAt: time.nullable(),
}
export const verdicts = {
  traceId: id,
  assertionId: id,
  revision: count,
  source,
  outcome: z.enum(["pass", "fail", "abstained", "skipped", "error"]),
  writtenBy: z.enum(["caller", "server"]),
  annotation: note,
  evidence: array.nullable(),
  confidence: verdictConfidence.nullable(),
  updatedAt: time,
}
const grade = { traceId: id, graderId: id, verdict: passFailVerdict.nullable(), reason: note }
export const graderVerdicts = {
  ...grade,
  failureDiagnostic: note,
  confidence: verdictConfidence.nullable(),
  evaluatedAt: time,
}
export const scenarios = {
  id,
  traceId: id,
  traceFunctionKey,
  extractor: z.enum(["caller", "root input", "none"]),
  name: text,
  description: text,
  trigger: object,
  data: object,
  actualOutcome: anyJson.nullable(),
  categoryIds: array,
  records: array,
  sources: anyJson.nullable(),
  verdict: flag.nullable(),
  note,
  reviewedAt: time.nullable(),
  needsUpdatingNote: note,
  needsUpdatingResolution: note,
  draftId: note,
  draftAssertionIds: array,
  draftError: note,
  ...times,
}

export const datasets = {
  id,
  traceFunctionKey,
  name: text,
  description: note,
  golden: flag,
  ...times,
}
export const datasetTraces = { datasetId: id, traceId: id }
export const datasetGraders = { datasetId: id, graderId: id }
export const graderReruns = {
  id,
  subjectId: id,
  graderIds: array,
  graderCount: count,
  totalTraces: count,
  error: note,
  ...times,
}

export const experimentGroups = { id, name: note, notes: note, ...times }
export const experiments = {
  id,
  traceFunctionKey,
  status: experimentStatus,
  failureReason: note,
  name: note,
  notes: note,
  experimentGroupId: id.nullable(),
  baselineExperimentId: id.nullable(),
  attempts: count,
  plannedTraceCount: count,
  judgeAssertions: flag,
  mock: mockStrategy.nullable(),
  includeDbBranchLease: flag,
  dbBranchSettings: anyJson.nullable(),
  runById: id,
  githubEmail: note,
  gitBranch: note,
  commitSha: note,
  baseSha: note,
  experimentSha: note,
  codeChangeDescription: note,
  codeChangeTotals: object.nullable(),
  codeChangeHash: note,
  runId: note,
  shardOptions: object.nullable(),
  createdAt: time,
  completedAt: time.nullable(),
  lastActivityAt: time,
}
const experimentId = id
export const experimentSelections = { experimentId, position: count, traceId: id }
export const experimentDatasets = { experimentId, datasetId: id, position: count }
export const experimentMetadata = { experimentId, key: text, value: text }
export const experimentCodeChanges = { experimentId, files: array }
export const experimentGraders = { experimentId, graderId: id, expected: flag, ownBaseline: flag }
export const experimentBaselines = { experimentId, ...grade }
export const experimentShards = {
  experimentId,
  shardIndex: count,
  status: z.enum(["waiting", "running", "interrupted", "completed"]),
}
export const experimentItems = {
  experimentId,
  originalTraceId: id,
  attempt: count,
  traceId: id.nullable(),
  errorKind: itemErrorKind.nullable(),
  durationMs: total.nullable(),
  finishedAt: time,
  error: note,
  fidelityCounts: object.nullable(),
  fidelity: object.nullable(),
}
