import type { CoverageGroup } from "@bitfab/api"
import { contract } from "@bitfab/api/contract"
import { describeCoverage, ENDINGS } from "@bitfab/api/internal"
import { count, DATA_NOTICE, facts, labelledIds, lines, quoteName } from "../render/text"
import { defineTool, inParts } from "../tool"

const { input } = contract["GET /datasets/:datasetId/coverage"]

function showGroup(group: CoverageGroup): string {
  const { tools, datasetTraceCount, suggestedTraceId } = group
  return facts(
    datasetTraceCount > 0 ? `${datasetTraceCount} in the dataset` : "missing",
    count(group.traceCount, "trace"),
    tools.map(quoteName).join(", ") || "no tool",
    ENDINGS[group.ending],
    suggestedTraceId ? `suggested ${suggestedTraceId}` : `newest ${group.newestTraceId}`,
  )
}

const getCoverage = defineTool({
  name: "get_dataset_coverage",
  description:
    "What a dataset leaves out. Groups its function's newest production traces (limit of them) by the tools called and how they ended, gives the share that the dataset represents, and suggests a trace for each missing group.",
  effect: "reads",
  input: input.extend(inParts),
  async run({ datasetId, limit, createdAfter }, call) {
    const query = { datasetId, limit, createdAfter }
    const coverage = await call.request("GET /datasets/:datasetId/coverage", query)
    const { groups, suggestedTraceIds } = coverage
    return lines(
      ...describeCoverage(coverage),
      suggestedTraceIds.length > 0 && "add_suggested_traces_to_dataset adds every suggestion.",
      groups.length > 0 && DATA_NOTICE,
      ...groups.map(showGroup),
    )
  },
})

const addSuggestions = defineTool({
  name: "add_suggested_traces_to_dataset",
  description: "Add every trace that get_dataset_coverage suggests for the same arguments.",
  effect: "adds",
  input,
  async run(options, call) {
    const { dataset, addedTraceIds } = await call.request(
      "POST /datasets/:datasetId/addSuggestions",
      options,
    )
    return lines(
      `The dataset has ${count(dataset.traceCount, "trace")}.`,
      labelledIds("Added", addedTraceIds) || "There was nothing to add.",
    )
  },
})

export const coverageTools = [getCoverage, addSuggestions]
