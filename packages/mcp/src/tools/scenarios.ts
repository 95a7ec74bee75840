import { BitfabError, type RouteInput } from "@bitfab/api"
import { contract } from "@bitfab/api/contract"
import { z } from "zod"
import { showAssertion } from "../render/assertions"
import { showPage } from "../render/bounds"
import { isPlaceholder, showRecord, showScenario, showScenarioLine } from "../render/scenarios"
import { count, facts, labelled, lines, NOTE_CHARS, tally } from "../render/text"
import { defineTool, inParts, type ToolCall } from "../tool"
import { MODEL_WAIT_MS, showOnceChecked } from "./await-rewrites"
import { readRecordsFile } from "./records-file"

const listScenarios = defineTool({
  name: "list_scenarios",
  description:
    "List scenarios with their review status, newest first. The queue needs_updating holds those that people flagged: read each with get_scenario, and fix it with save_scenario. inbox is needs_label and needs_review together.",
  effect: "reads",
  input: contract["GET /scenarios"].input,
  run: (input, call) =>
    showPage(input, call.maxBytes, async (query) => {
      const page = await call.request("GET /scenarios", query)
      const rows = page.scenarios.map((scenario) => showScenarioLine(scenario, NOTE_CHARS))
      const queues = page.counts && `by queue: ${tally(page.counts) || "none"}`
      return { ...page, heading: facts(count(rows.length, "scenario"), queues), rows }
    }),
})

async function showStandIns(call: ToolCall, traceId: string): Promise<string> {
  const { trace } = await call.request("GET /traces/:traceId", { traceId })
  const { assertions } = await call.request("GET /traces/:traceId/assertions", { traceId })
  return lines(
    labelled("Input (get_traces has more)", trace.inputPreview),
    labelled("Output", trace.outputPreview),
    `${count(assertions.length, "assertion")} on the trace`,
    ...assertions.map((assertion) => showAssertion(assertion, NOTE_CHARS)),
  )
}

const getScenario = defineTool({
  name: "get_scenario",
  description:
    "Read a scenario by scenarioId or traceId (one, not both): the situation a run was in, as its trigger and the data at hand, never what it should do. Gives the review status, summaries, and the JSON that save_scenario takes.",
  effect: "reads",
  input: contract["GET /scenarios/find"].input.extend(inParts),
  async run(target, call) {
    const { scenario } = await call.request("GET /scenarios/find", target)
    return lines(
      showScenario(scenario),
      isPlaceholder(scenario) && (await showStandIns(call, scenario.sourceTraceId)),
      scenario.records.length > 0 && "Records:",
      ...scenario.records.map(showRecord),
    )
  },
})

async function withRecordsFrom(
  path: string,
  input: RouteInput<"POST /scenarios">,
  call: ToolCall,
): Promise<RouteInput<"POST /scenarios">> {
  if (!call.isLocal) {
    throw new BitfabError(
      "recordsPath works only with bitfab-mcp on stdio: this server cannot read your files. Send the file's content as records and sources.",
    )
  }
  if (input.records) throw new BitfabError("Send records or recordsPath, not both.")
  return { ...(await readRecordsFile(path)), ...input }
}

const saveScenario = defineTool({
  name: "save_scenario",
  description: `Create or edit a scenario, found by scenarioId or traceId (one, not both). To create, send traceId with trigger, data or records. A field sent replaces the saved one whole; the rest are kept. appendData adds to data: send one or the other. A cited span must be on the scenario's trace. actualOutcome is what the run did, as one example; null clears it. needsUpdatingNote flags the scenario; send needsUpdatingResolution with the fix.
records are what your system held for the run: send them with an original's traceId and nothing else but sources (how much of each kind was read). They replace the saved ones; a record whose quote (else text) is in no span is kept as context the run never saw.`,
  effect: "overwrites",
  input: contract["POST /scenarios"].input.extend({
    recordsPath: z
      .string()
      .min(1)
      .optional()
      .describe(
        "Instead of records, on stdio only: a local JSON file holding their array, or { records, frameAt, capturedAt, windows, coverage }",
      ),
  }),
  async run({ recordsPath, ...sent }, call) {
    const input = recordsPath ? await withRecordsFrom(recordsPath, sent, call) : sent
    const { scenario } = await call.request("POST /scenarios", input)
    return `Saved. ${showScenario(scenario)}`
  },
})

const generateScenarioAssertions = defineTool({
  name: "generate_scenario_assertions",
  description:
    "Turn a person's note and verdict (true = the run was right) on a scenario, found by scenarioId or traceId, into up to four pending assertions on its original trace. A note with nothing checkable yields none. Waits up to 4 minutes.",
  effect: "overwrites",
  input: contract["POST /scenarios/review"].input
    .omit({ draftAssertions: true })
    .extend({ note: contract["POST /scenarios/review"].input.shape.note.unwrap().unwrap() }),
  async run(input, call) {
    const first = await call.request("POST /scenarios/review", { ...input, draftAssertions: true })
    const { id: scenarioId, sourceTraceId: traceId } = first.scenario
    const { scenario } = await call.wait({
      first,
      read: () => call.request("GET /scenarios/find", { scenarioId }),
      isSettled: ({ scenario }) => !scenario.review.drafting,
      describe: () => "Drafting assertions",
      withinMs: MODEL_WAIT_MS,
    })
    const { drafting, draftError, draftAssertionIds } = scenario.review
    if (drafting) {
      return `Still drafting. Read the result later: get_trace_assertions on ${traceId}, with approvalStates: ["pending"].`
    }
    if (draftError) throw new BitfabError(`Drafting failed. ${draftError} Call again to retry.`)
    if (draftAssertionIds.length === 0) return "No assertions: the note has nothing checkable."
    const { assertions } = await call.request("GET /traces/:traceId/assertions", { traceId })
    const drafts = assertions.filter(({ id }) => draftAssertionIds.includes(id))
    return showOnceChecked(call, traceId, drafts)
  },
})

export const scenarioTools = [listScenarios, getScenario, saveScenario, generateScenarioAssertions]
