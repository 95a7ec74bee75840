import { z } from "zod"
import {
  cursor,
  expectedVersion,
  id,
  idList,
  pageLimit,
  timestamp,
  traceFunctionKey,
  version,
} from "./common"
import { coverageOptions, datasetCoverage } from "./coverage"
import { graderRoutes } from "./grader-reruns"
import { addedGraders, graderRef, graderVerdict, removedGraders } from "./graders"
import type { Contract } from "./route"

const datasetGrader = graderRef.extend({ archived: z.boolean() })

const dataset = z.object({
  id,
  traceFunctionKey,
  name: z.string(),
  description: z.string().nullable(),
  traceCount: z.int(),
  graders: z.array(datasetGrader),
  golden: z.boolean(),
  /** It is left out of lists, and can still be read and replayed by its id. */
  archived: z.boolean(),
  version,
  createdAt: timestamp,
  updatedAt: timestamp,
})

const saveDataset = z.object({
  traceFunctionKey,
  name: z.string().trim().min(1, "must not be blank").max(200),
  /** An empty one clears it. */
  description: z.string().max(10_000).optional(),
  golden: z.boolean().optional(),
  /** Refuses a name that is taken, where a plain save updates and restores that dataset. */
  createOnly: z.boolean().optional(),
})
const updateDataset = saveDataset
  .omit({ traceFunctionKey: true, createOnly: true })
  .partial()
  .extend({ archived: z.boolean().optional(), expectedVersion })

/** With no `limit`, a list is returned whole. */
const optionalPage = { limit: z.int().min(1).max(1000).optional(), cursor }
const nextCursor = z.string().nullable()
const ids = z.array(id)

const saved = z.object({ dataset, created: z.boolean() })
const addedTraces = z.object({
  dataset,
  addedTraceIds: ids,
  alreadyPresentTraceIds: ids,
  skippedTraceIds: ids,
})
const removedTraces = z.object({ dataset, removedTraceIds: ids, notPresentTraceIds: ids })
const addedDatasetGraders = addedGraders.extend({ dataset })
const removedDatasetGraders = removedGraders.extend({ dataset })

const graders = graderRoutes(z.object({ datasetId: id }))

export const datasetContract = {
  "POST /datasets": {
    summary: "Create a dataset, or update the one with this function and name",
    input: saveDataset,
    output: saved,
  },
  "GET /datasets": {
    summary: "List datasets: golden first, then newest first",
    input: z.object({
      traceFunctionKey: traceFunctionKey.optional(),
      includeArchived: z.boolean().optional(),
      ...optionalPage,
    }),
    output: z.object({ datasets: z.array(dataset), nextCursor }),
  },
  "GET /datasets/:datasetId": {
    summary: "Read a dataset",
    input: z.object({ datasetId: id }),
    output: z.object({ dataset }),
  },
  "PATCH /datasets/:datasetId": {
    summary: "Rename, archive or restore a dataset, or change its description or golden mark",
    input: updateDataset.extend({ datasetId: id }),
    output: z.object({ dataset }),
  },
  "GET /datasets/:datasetId/traces": {
    summary: "List the ids of a dataset's traces, in order of id",
    input: z.object({ datasetId: id, ...optionalPage }),
    output: z.object({ datasetId: id, traceIds: ids, nextCursor }),
  },
  "GET /datasets/:datasetId/grades": {
    summary:
      "List what each of a dataset's graders says of each of its traces, the ungraded ones too",
    /** `limit` counts traces. */
    input: z.object({ datasetId: id, limit: pageLimit(100, 50), cursor }),
    output: z.object({ verdicts: z.array(graderVerdict), nextCursor }),
  },
  "POST /datasets/:datasetId/traces": {
    summary: "Add traces; those that are unknown or of another function are skipped",
    input: z.object({ datasetId: id, traceIds: idList }),
    output: addedTraces,
  },
  "GET /datasets/:datasetId/coverage": {
    summary: "Read what share of recent production a dataset represents, and what it leaves out",
    input: coverageOptions.extend({ datasetId: id }),
    output: datasetCoverage,
  },
  "POST /datasets/:datasetId/addSuggestions": {
    summary: "Add the traces that the dataset's coverage suggests",
    input: coverageOptions.extend({ datasetId: id }),
    output: addedTraces,
  },
  "POST /datasets/:datasetId/removeTraces": {
    summary: "Remove traces from a dataset without deleting them",
    input: z.object({ datasetId: id, traceIds: idList }),
    output: removedTraces,
  },
  "POST /datasets/:datasetId/graders": {
    ...graders.add,
    summary: "Assign graders; those that are unknown, archived or of another function are skipped",
    output: addedDatasetGraders,
  },
  "POST /datasets/:datasetId/removeGraders": {
    ...graders.remove,
    summary: "Unassign graders without deleting them",
    output: removedDatasetGraders,
  },
  "POST /datasets/:datasetId/rerunGraders": graders.startRerun,
  "GET /datasets/:datasetId/rerunGraders": graders.readRerun,
} satisfies Contract

export type Dataset = z.output<typeof dataset>
export type DatasetGraderRef = z.output<typeof datasetGrader>
export type SaveDatasetParams = z.input<typeof saveDataset>
export type SaveDatasetResult = z.output<typeof saved>
export type UpdateDatasetParams = z.input<typeof updateDataset>
export type ListDatasetsParams = { traceFunctionKey?: string; includeArchived?: boolean }
export type DatasetTraceIds = { datasetId: string; traceIds: string[] }
export type AddDatasetTracesResult = z.output<typeof addedTraces>
export type RemoveDatasetTracesResult = z.output<typeof removedTraces>
export type AddDatasetGradersResult = z.output<typeof addedDatasetGraders>
export type RemoveDatasetGradersResult = z.output<typeof removedDatasetGraders>
