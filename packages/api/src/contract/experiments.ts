import { z } from "zod"
import { cursor, id, pageFields, pageLimit, person, timestamp, traceFunctionKey } from "./common"
import { experimentAccount } from "./experiment-account"
import { experimentRollupResult } from "./experiment-rollup"
import { graderRoutes } from "./grader-reruns"
import {
  codeChangeFile,
  experimentName,
  experimentNotes,
  experimentStatus,
  metadataPairs,
  mockStrategy,
} from "./replay-options"
import type { Contract } from "./route"

const optionalText = z.string().nullable()

export const experiment = z.object({
  id,
  name: optionalText,
  notes: optionalText,
  status: experimentStatus,
  /** Why `status` is "failed". */
  failureReason: optionalText,
  traceFunctionKey: optionalText,
  createdAt: timestamp,
  completedAt: timestamp.nullable(),
  lastActivityAt: timestamp,
  /** It was interrupted, or has been quiet for so long that its process may be gone. */
  resumable: z.boolean(),
  codeChangeDescription: optionalText,
  codeChangeTotals: z.object({ files: z.int(), added: z.int(), removed: z.int() }).nullable(),
  experimentGroupId: id.nullable(),
  experimentGroupName: optionalText,
  baselineExperimentId: id.nullable(),
  datasetId: id.nullable(),
  datasetName: optionalText,
  datasetIds: z.array(id),
  datasetNames: z.array(z.string()),
  attempts: z.int(),
  plannedTraceCount: z.int().nullable(),
  mock: mockStrategy.nullable(),
  /** It replays whole sessions, each turn from the state that the replayed turns left. */
  conversations: z.boolean(),
  runBy: person.nullable(),
  githubEmail: optionalText,
  gitBranch: optionalText,
  commitSha: optionalText,
  baseSha: optionalText,
  experimentSha: optionalText,
  metadata: z.record(z.string(), z.string()),
})

export const experimentSummary = experimentRollupResult
  .omit({ experimentId: true })
  .extend({ experiment, account: experimentAccount })

export const experimentFilters = z.object({
  datasetId: id.optional(),
  traceFunctionKey: traceFunctionKey.optional(),
  gitBranch: z.string().max(1000).optional(),
  /** Part of a name, a branch, a commit or an id, in any case. */
  search: z.string().max(200).optional(),
  experimentGroupId: id.optional(),
  status: experimentStatus.optional(),
  metadata: metadataPairs(1, 10).optional(),
  /** Inclusive. */
  createdAfter: timestamp.optional(),
  /** Exclusive. */
  createdBefore: timestamp.optional(),
})

const listExperiments = experimentFilters.extend({ cursor, limit: pageLimit(100, 20) })
const experimentPage = z.object({ experiments: z.array(experiment), ...pageFields })

/** An omitted field is kept; null or "" clears one. */
export const namedFields = z.object({
  name: experimentName.or(z.literal("")).nullish(),
  notes: experimentNotes.nullish(),
})

const updateExperiment = namedFields.extend({
  experimentGroupId: id.nullish(),
  /** "completed" grades what has arrived; "interrupted" allows a resume at once. */
  status: z.enum(["completed", "interrupted"]).optional(),
})

const replayStatus = z.object({
  experimentId: id,
  status: experimentStatus,
  attempts: z.int(),
  plannedTraceCount: z.int(),
  finishedAttempts: z.int(),
  remainingAttempts: z.int(),
  remainingShards: z.array(z.int()),
  lastActivityAt: timestamp,
  resumable: z.boolean(),
  /** Why a resume would be refused now, whatever its code. */
  resumeRefusal: optionalText,
  /** The client's id for each replay trace, to the server's. */
  traceIds: z.record(z.string(), id),
})

const graders = graderRoutes(z.object({ experimentId: id }))

export const experimentContract = {
  "GET /experiments": {
    summary: "List experiments, newest first",
    input: listExperiments,
    output: experimentPage,
  },
  "GET /experiments/summaries": {
    summary: "List experiments with their rollups; a dataset also matches runs of its traces",
    input: listExperiments.extend({ ungrouped: z.boolean().optional() }),
    output: z.object({ experiments: z.array(experimentSummary), ...pageFields }),
  },
  "GET /experiments/:experimentId": {
    summary: "Read an experiment",
    input: z.object({ experimentId: id }),
    output: z.object({ experiment }),
  },
  "PATCH /experiments/:experimentId": {
    summary: "Edit an experiment's name, notes or group, or mark it finished or interrupted",
    input: updateExperiment.extend({ experimentId: id }),
    output: z.object({ experiment }),
  },
  "GET /experiments/:experimentId/codeChange": {
    summary: "Read the code change that an experiment tested",
    input: z.object({ experimentId: id }),
    output: z.object({ description: optionalText, files: z.array(codeChangeFile) }),
  },
  "GET /experiments/:experimentId/replayStatus": {
    summary: "Read how far a replay has come, and whether it can be resumed",
    input: z.object({ experimentId: id }),
    output: replayStatus,
  },
  "POST /experiments/:experimentId/judge": {
    summary:
      "Judge what is waiting, or what the judge failed on, on the replays and their originals",
    input: z.object({ experimentId: id }),
    output: z.object({ queued: z.int() }),
  },
  "POST /experiments/:experimentId/graders": {
    ...graders.add,
    summary: "Attach graders; a finished experiment is not graded again",
  },
  "POST /experiments/:experimentId/removeGraders": {
    ...graders.remove,
    summary: "Detach graders; an unfinished experiment regains its datasets' at completion",
  },
  "POST /experiments/:experimentId/rerunGraders": graders.startRerun,
  "GET /experiments/:experimentId/rerunGraders": graders.readRerun,
} satisfies Contract

export type Experiment = z.output<typeof experiment>
export type ExperimentPage = z.output<typeof experimentPage>
export type ExperimentSummary = z.output<typeof experimentSummary>
export type ExperimentFilters = z.output<typeof experimentFilters>
export type UpdateExperimentParams = z.input<typeof updateExperiment>
export type ReplayStatus = z.output<typeof replayStatus>
export type ListExperimentsParams = Omit<
  z.input<typeof listExperiments>,
  "createdAfter" | "createdBefore"
> & { createdAfter?: Date | string; createdBefore?: Date | string }
