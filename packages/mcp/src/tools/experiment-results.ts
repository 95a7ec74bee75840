import type { ExperimentOverview } from "@bitfab/api"
import { contract, pageLimit } from "@bitfab/api/contract"
import { describeResults } from "@bitfab/api/internal"
import { showPage } from "../render/bounds"
import { showMisses } from "../render/departures"
import { showExperimentTrace } from "../render/experiment-traces"
import {
  showAccount,
  showCounts,
  showExperimentLine,
  showExperimentSummary,
  showGit,
  showTally,
} from "../render/experiments"
import { showPerson } from "../render/figures"
import {
  count,
  DATA_NOTICE,
  facts,
  indented,
  labelled,
  labelledJson,
  lines,
  NOTE_CHARS,
  quoteName,
} from "../render/text"
import { defineTool, inParts, type ToolCall } from "../tool"

const listExperiments = defineTool({
  name: "list_experiments",
  description:
    "List experiments (replay runs), newest first, with status, pass rate, what was not compared, results and git state. datasetId also matches runs that replayed any of its traces. No tool starts a replay: run bitfab-replay.",
  effect: "reads",
  input: contract["GET /experiments/summaries"].input
    .pick({
      traceFunctionKey: true,
      gitBranch: true,
      datasetId: true,
      experimentGroupId: true,
      cursor: true,
    })
    .extend({ limit: pageLimit(50, 20) }),
  run: (input, call) =>
    showPage(input, call.maxBytes, async (query) => {
      const page = await call.request("GET /experiments/summaries", query)
      const rows = page.experiments.map(showExperimentSummary)
      return { ...page, heading: count(rows.length, "experiment"), rows }
    }),
})

function showBreakdown({ rollup, graders }: ExperimentOverview): string {
  return lines(
    ...graders.map(({ id, name, pairs, verdicts, editedSince }) =>
      facts(
        showCounts(`Grader ${id} ${quoteName(name)}`, pairs),
        pairs["no-baseline"] > 0 && showTally(verdicts),
        editedSince && "edited since",
      ),
    ),
    ...rollup.categories.map(
      ({ category, verdicts }) => `Category ${quoteName(category.title)}: ${showTally(verdicts)}`,
    ),
  )
}

async function showMissedCalls(call: ToolCall, overview: ExperimentOverview): Promise<string> {
  const { experiment, comparison } = overview
  if (comparison.missedAttempts === 0) return ""
  const request = { experimentId: experiment.id }
  const { missed } = await call.request("GET /experiments/:experimentId/gate", request)
  const misses = missed.items.flatMap((item) => item.misses)
  const part = missed.items.length < missed.count ? `the first ${missed.items.length} of ` : ""
  return lines(
    `Missed calls, which were blocked, in ${part}${count(missed.count, "replay")}:`,
    indented(showMisses(misses, "list_experiment_traces with reason missed")),
  )
}

function showSetup({ experiment }: ExperimentOverview): string {
  const { experimentGroupId, experimentGroupName, codeChangeTotals: change, runBy } = experiment
  return lines(
    facts(
      `Ran ${count(experiment.attempts, "attempt")} a trace`,
      experiment.mock && `mock ${experiment.mock}`,
      experiment.conversations && "whole conversations",
      runBy && `by ${showPerson(runBy)}`,
      change && `${count(change.files, "file")} changed, +${change.added} -${change.removed}`,
    ),
    labelled("Change", experiment.codeChangeDescription, NOTE_CHARS),
    ...experiment.datasetIds.map(
      (id, index) => `Dataset ${id} ${quoteName(experiment.datasetNames[index] ?? null)}`,
    ),
    experimentGroupId && `Group ${experimentGroupId} ${quoteName(experimentGroupName)}`,
    Object.keys(experiment.metadata).length > 0 && labelledJson("Metadata", experiment.metadata),
    labelled("Notes", experiment.notes),
  )
}

const getExperiment = defineTool({
  name: "get_experiment",
  description:
    "Read an experiment: its conclusion, what was not compared and what to do about it, the gates' decisions, new and dropped actions, misses with the options to paste, results by grader and category, git state, group and notes.",
  effect: "reads",
  input: contract["GET /experiments/:experimentId"].input.extend(inParts),
  async run(input, call) {
    const overview = await call.request("GET /experiments/:experimentId/overview", input)
    return lines(
      showAccount(overview),
      await showMissedCalls(call, overview),
      `Experiment ${showExperimentLine(overview.experiment)}`,
      indented(showGit(overview.experiment)),
      showBreakdown(overview),
      showSetup(overview),
    )
  },
})

const compareExperiment = defineTool({
  name: "compare_experiment",
  description:
    "Tell whether an experiment is better or worse than its baseline by more than noise: better, worse, no-clear-change or inconclusive, by a test paired by trace. The baseline is baselineExperimentId, else the one it started with, else the original traces. Trust this over fixed and regressed counts, which noise moves too.",
  effect: "reads",
  input: contract["GET /experiments/:experimentId/comparison"].input,
  async run(input, call) {
    const overview = await call.request("GET /experiments/:experimentId/overview", input)
    return lines(showAccount(overview), `Experiment ${showExperimentLine(overview.experiment)}`)
  },
})

const listExperimentTraces = defineTool({
  name: "list_experiment_traces",
  description:
    "List an experiment's traces, regressed first: each original with its result, every replay's id, level, new and dropped actions, duration, tokens and cost, and the assertions and graders that are not simply still passing.",
  effect: "reads",
  input: contract["GET /experiments/:experimentId/traces"].input,
  async run(input, call) {
    const { experimentId } = input
    const { account } = await call.request("GET /experiments/:experimentId/overview", {
      experimentId,
    })
    const inAll = describeResults(account.traces)
    return showPage(input, call.maxBytes, async (query) => {
      const page = await call.request("GET /experiments/:experimentId/traces", query)
      const rows = page.traces.map(showExperimentTrace)
      const heading = `${count(rows.length, "trace")} here. In all: ${inAll}. ${DATA_NOTICE}`
      return { ...page, heading, rows }
    })
  },
})

export const experimentResultTools = [
  listExperiments,
  getExperiment,
  compareExperiment,
  listExperimentTraces,
]
