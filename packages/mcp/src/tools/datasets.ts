import { BitfabError, type Dataset } from "@bitfab/api"
import { contract, cursor, pageLimit, traceFunctionKey } from "@bitfab/api/contract"
import { z } from "zod"
import { showPage } from "../render/bounds"
import {
  count,
  facts,
  indented,
  labelled,
  labelledIds,
  lines,
  NOTE_CHARS,
  quote,
  quoteName,
} from "../render/text"
import { defineTool } from "../tool"
import { graderTools } from "./grader-assignment"

function showDatasetLine(dataset: Dataset): string {
  return facts(
    dataset.id,
    quote(dataset.name),
    dataset.golden && "golden",
    dataset.archived && "archived",
    count(dataset.traceCount, "trace"),
    count(dataset.graders.length, "grader"),
  )
}

function showDataset(dataset: Dataset): string {
  const details = indented(
    labelled("description", dataset.description, NOTE_CHARS),
    ...dataset.graders.map(({ id, name, archived }) =>
      facts(`grader ${id} ${quoteName(name)}`, archived && "archived"),
    ),
    `version ${dataset.version}`,
  )
  return lines(showDatasetLine(dataset), details)
}

const saveDataset = defineTool({
  name: "save_dataset",
  description:
    'Create a dataset (a named set of one function\'s traces to replay), or update the one with this traceFunctionKey and name, unless createOnly. With datasetId, edit, rename, archive or restore that one. "" clears the description.',
  effect: "overwrites",
  input: contract["POST /datasets"].input
    .extend(contract["PATCH /datasets/:datasetId"].input.shape)
    .partial(),
  async run({ datasetId, traceFunctionKey, ...fields }, call) {
    if (datasetId) {
      const { dataset } = await call.request("PATCH /datasets/:datasetId", { datasetId, ...fields })
      return `Updated dataset ${showDataset(dataset)}`
    }
    const { name, archived, expectedVersion } = fields
    if (archived !== undefined || expectedVersion !== undefined) {
      throw new BitfabError("archived and expectedVersion need a datasetId.")
    }
    if (!traceFunctionKey || !name) {
      throw new BitfabError("Send traceFunctionKey and name to create, or datasetId to edit.")
    }
    const saved = await call.request("POST /datasets", { ...fields, traceFunctionKey, name })
    return `${saved.created ? "Created" : "Updated"} dataset ${showDataset(saved.dataset)}`
  },
})

const listDatasets = defineTool({
  name: "list_datasets",
  description:
    "List a function's datasets, golden first, with trace counts and graders. search_traces with datasetId lists one's traces.",
  effect: "reads",
  input: z.object({
    traceFunctionKey,
    includeArchived: z.boolean().optional(),
    limit: pageLimit(200, 200),
    cursor,
  }),
  run: (input, call) =>
    showPage(input, call.maxBytes, async (query) => {
      const { datasets, nextCursor } = await call.request("GET /datasets", query)
      const rows = datasets.map(showDataset)
      return { heading: count(rows.length, "dataset"), rows, nextCursor }
    }),
})

const addTraces = defineTool({
  name: "add_traces_to_dataset",
  description: "Add traces to a dataset. Idempotent; traces of another function are skipped.",
  effect: "adds",
  input: contract["POST /datasets/:datasetId/traces"].input,
  async run(input, call) {
    const result = await call.request("POST /datasets/:datasetId/traces", input)
    return lines(
      `Dataset ${showDatasetLine(result.dataset)}`,
      labelledIds("Added", result.addedTraceIds),
      labelledIds("Already in it", result.alreadyPresentTraceIds),
      labelledIds("Skipped as unknown or of another function", result.skippedTraceIds),
    )
  },
})

const removeTraces = defineTool({
  name: "remove_traces_from_dataset",
  description: "Take traces out of a dataset. The traces themselves stay.",
  effect: "overwrites",
  input: contract["POST /datasets/:datasetId/removeTraces"].input,
  async run(input, call) {
    const result = await call.request("POST /datasets/:datasetId/removeTraces", input)
    return lines(
      `Dataset ${showDatasetLine(result.dataset)}`,
      labelledIds("Removed", result.removedTraceIds),
      labelledIds("Not in it", result.notPresentTraceIds),
    )
  },
})

export const datasetTools = [
  saveDataset,
  listDatasets,
  addTraces,
  removeTraces,
  ...graderTools(
    "dataset",
    {
      add: "Assign graders of the same function to a dataset. Idempotent. It grades nothing: rerun_graders_on_dataset does.",
      remove: "Unassign graders from a dataset. The graders themselves stay.",
      rerun: "Grade a dataset's traces again",
    },
    (dataset) => `Dataset ${showDatasetLine(dataset)}`,
  ),
]
