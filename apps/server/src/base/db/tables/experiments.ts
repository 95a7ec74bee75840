import {
  experimentStatus,
  id,
  itemErrorKind,
  mockStrategy,
  traceFunctionKey,
} from "@bitfab/api/contract"
import { z } from "zod"
import {
  anyJson,
  array,
  count,
  flag,
  largeCount,
  object,
  optionalText,
  type RowOf,
  text,
  time,
  times,
} from "./column-types"
import { grade } from "./graders"

export const experimentGroups = { id, name: optionalText, notes: optionalText, ...times }

export const experiments = {
  id,
  traceFunctionKey,
  status: experimentStatus,
  failureReason: optionalText,
  name: optionalText,
  notes: optionalText,
  experimentGroupId: id.nullable(),
  baselineExperimentId: id.nullable(),
  attempts: count,
  plannedTraceCount: count,
  judgeAssertions: flag,
  mock: mockStrategy.nullable(),
  includeDbBranchLease: flag,
  dbBranchSettings: anyJson.nullable(),
  runById: id,
  githubEmail: optionalText,
  gitBranch: optionalText,
  commitSha: optionalText,
  baseSha: optionalText,
  experimentSha: optionalText,
  codeChangeDescription: optionalText,
  codeChangeTotals: object.nullable(),
  codeChangeHash: optionalText,
  /** Set on a sharded run, with the options that each of its shards must repeat. */
  runId: optionalText,
  shardOptions: object.nullable(),
  /** Named hashes that a resume or a shard must repeat. */
  runIdentity: object.nullable().default(null),
  /** The base that changed traces are also run on, as an `AgainstBase`. */
  against: object.nullable().default(null),
  conversations: flag.default(0),
  /** It has its `experimentAssertions`. An earlier release's gets them when it is first opened. */
  assertionsFixed: flag.default(0),
  createdAt: time,
  completedAt: time.nullable(),
  lastActivityAt: time,
}
export type ExperimentRow = RowOf<typeof experiments>

const experimentId = id

/** The originals that were selected at start. */
export const experimentSelections = {
  experimentId,
  position: count,
  traceId: id,
  /** Where the run that was replayed went, if the trace has been reseeded since. */
  previousRunTraceId: id.nullable().default(null),
  /** From 1, for a turn of a conversation. A conversation's turns have consecutive positions. */
  turn: count.nullable().default(null),
}

/** The assertions that each selected trace is scored on. */
export const experimentAssertions = {
  experimentId,
  traceId: id,
  assertionId: id,
  /** Null while the assertion lacks the approval that an edit took from it. */
  revision: count.nullable(),
}
export type ExperimentAssertionRow = RowOf<typeof experimentAssertions>

export const experimentDatasets = { experimentId, datasetId: id, position: count }
export const experimentMetadata = { experimentId, key: text, value: text }
export const experimentCodeChanges = { experimentId, files: array }

/** What TypeScript graders said of the originals, in the code that this experiment ran. */
export const experimentBaselines = { experimentId, ...grade }

export const experimentGraders = {
  experimentId,
  graderId: id,
  /** The wording that it is scored on. Null if the grader was archived before it could run. */
  revision: count.nullable().default(1),
  /** Every replay must get a verdict from it. Otherwise its verdicts count only where they exist. */
  expected: flag,
  /** A TypeScript grader, compared with `experimentBaselines` alone. */
  ownBaseline: flag,
}
export type ExperimentGraderRow = RowOf<typeof experimentGraders>

export const experimentShards = {
  experimentId,
  shardIndex: count,
  status: z.enum(["waiting", "running", "interrupted", "completed"]),
}
export type ShardStatus = z.output<typeof experimentShards.status>

/** A finished item: one attempt at one original. */
export const experimentItems = {
  experimentId,
  originalTraceId: id,
  attempt: count,
  /** The replay's trace; null when the item never ran. */
  traceId: id.nullable(),
  errorKind: itemErrorKind.nullable(),
  durationMs: largeCount.nullable(),
  finishedAt: time,
  error: optionalText,
  /** Kept apart from `fidelity`, which holds whole inputs, so that lists need not read that. */
  fidelityCounts: object.nullable(),
  fidelity: object.nullable(),
}
export type ExperimentItemRow = RowOf<typeof experimentItems>
