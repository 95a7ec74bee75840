import assert from "node:assert/strict"
import type { AssertionCheck, DatasetCoverage, DeleteTracesResult } from "@bitfab/api"
import { ingestTraces, type TraceSketch } from "@bitfab/test-support"
import { latinText } from "../tracing/text"
import { type Trial, until } from "./trial"

const traceFunctionKey = "support"
const SESSIONS = 40
const FAILS_ONE_IN = 20
const NO_ERROR: AssertionCheck = { kind: "noError" }

/** The sessions are interleaved, so each grows with the traffic. */
function sketch(n: number): TraceSketch {
  const usage = { model: "gpt-4o", inputTokens: 700, outputTokens: 60 }
  const tools = [3, 13, 17].map((kinds) => ({ name: `tool${n % kinds}`, output: latinText(150) }))
  return {
    key: traceFunctionKey,
    sessionId: `chat-${n % SESSIONS}`,
    input: [`Where is parcel P-${n} now? ${latinText(150)}`],
    output: latinText(150),
    error: n % FAILS_ONE_IN ? undefined : "Timed out",
    durationMs: 300 + ((n * 613) % 9000),
    children: [{ name: "chat", type: "llm", usage }, ...tools],
  }
}

async function timeSearch(trial: Trial, count: number): Promise<void> {
  const searches = [
    ["an id", { searchQuery: "P-777" }, 1],
    ["a phrase", { searchQuery: '"parcel P-777 now"' }, 1],
    ["a word in every trace", { searchQuery: "parcel" }, count],
    ["the failures of rules", { failedGrader: true }, count / FAILS_ONE_IN],
  ] as const
  const { traces } = trial.api
  for (const [name, filters, total] of searches) {
    await trial.read(`A page of ${name}: SDK`, async () =>
      assert.equal((await traces.list(filters)).traces.length, Math.min(total, 50)),
    )
    await trial.read(`The total of ${name}: SDK`, async () =>
      assert.equal((await traces.count(filters)).total, total),
    )
  }
  const [job, query] = ["A page of an id", { traceFunctionKey, searchQuery: "P-777" }]
  await trial.tool(job, "search_traces", query, "P-777")
  await trial.page(job, "/traces?q=P-777", "tbody mark")
}

async function timeFigures(trial: Trial, count: number, traceIds: string[]): Promise<void> {
  const { datasets, graders, traces } = trial.api
  await trial.read("The overview: SDK", async () =>
    assert.equal((await traces.overview({ traceFunctionKey })).total.scoredRuns, count),
  )
  await trial.tool("The overview", "get_function_overview", { traceFunctionKey }, `${count} scored`)
  await trial.page("The overview", "/overview", "section[aria-label=Runs]")

  const datasetId = (await datasets.save({ traceFunctionKey, name: "Cases" })).dataset.id
  await datasets.addTraces(datasetId, traceIds.slice(0, 10 * trial.scale))
  const [job, limit] = ["Coverage of 1,000 traces", count / 2]
  await trial.read(`${job}: SDK`, async () =>
    assert.equal((await datasets.coverage(datasetId, { limit })).traceCount, limit),
  )
  await trial.read(`${job}: command`, async () => {
    const args = ["coverage", datasetId, "--limit", `${limit}`]
    assert.equal((await trial.command<DatasetCoverage>("bitfab", args)).result.traceCount, limit)
  })
  await trial.tool(job, "get_dataset_coverage", { datasetId, limit }, "The dataset represents")
  await trial.page("Coverage", `/datasets/${datasetId}?tab=coverage`, "tbody a", "represents")

  const rule = { traceFunctionKey, check: NO_ERROR }
  await trial.read("A rule's preview: SDK", async () =>
    assert.equal((await graders.preview(rule)).counts.fail, 100 / FAILS_ONE_IN),
  )
  await trial.tool("A rule's preview", "get_rule_preview", rule, "5 would fail")
}

async function timeAssertions(trial: Trial, traceIds: string[]): Promise<void> {
  const { traces, verdicts } = trial.api
  const job = "An assertion on 50 traces"
  await trial.once(`${job}, approved and judged: SDK`, async () => {
    const assertions = [{ assertion: "It ends cleanly", check: NO_ERROR }]
    const updates = traceIds.map((traceId) => ({ traceId, assertions }))
    const saved = await traces.saveAssertionsAll({ updates, skipGuidedRewrite: true })
    const assertionIds = saved.map(({ id }) => id)
    await traces.reviewAssertions({ assertionIds, approvalState: "approved" })
    await until(async () => {
      const { total } = await traces.count({ verdictSource: "agent" })
      return total === traceIds.length
    })
  })
  assert.equal((await verdicts.getAll(traceIds)).length, traceIds.length)
  const input = { traceIds, assertion: "It is polite" }
  await trial.tool(job, "add_assertion_to_traces", input, `to ${traceIds.length} traces`, "once")
  await trial.page("The review queue", "/review", "main", "It is polite")
}

async function timeSessions(trial: Trial, turns: number, traceIds: string[]): Promise<void> {
  const { http, traces } = trial.api
  await trial.read("Every page of a session of 50 turns: HTTP", async () => {
    let [seen, cursor] = [0, undefined as string | null | undefined]
    while (cursor !== null) {
      const page = await http.request("GET /traces/conversation", { sessionId: "chat-1", cursor })
      seen += page.turns.length
      cursor = page.nextCursor
    }
    assert.equal(seen, turns)
  })
  await trial.page("A session of 50 turns", "/conversation?session=chat-1", "main", "parcel P-1 ")

  await trial.once("Deleting a session of 50 turns: SDK", async () =>
    assert.equal((await traces.deleteSession("chat-1")).deletedTraces, turns),
  )
  await trial.once("Deleting a session of 50 turns: command", async () => {
    const args = ["delete", "--session", "chat-2"]
    const { result } = await trial.command<DeleteTracesResult>("bitfab", args)
    assert.equal(result.deletedTraces, turns)
  })
  await trial.once("Deleting one trace: SDK", async () =>
    assert.equal((await traces.delete(traceIds.slice(0, 1))).deletedTraces, 1),
  )
}

/** What is read from, and done to, 2,000 production traces. */
export async function timeProduction(trial: Trial): Promise<void> {
  const { api } = trial
  const count = 2000 * trial.scale
  await api.graders.save({ traceFunctionKey, name: "No error", check: NO_ERROR, live: true })
  const sketches = Array.from({ length: count }, (_, n) => sketch(n))
  const traceIds = (await ingestTraces({ api }, sketches)).map(({ traceId }) => traceId)
  await until(async () => {
    const { total } = await api.traces.overview({ traceFunctionKey })
    return total.scoredRuns === count
  })
  await timeSearch(trial, count)
  await timeFigures(trial, count, traceIds)
  await timeAssertions(trial, traceIds.slice(0, 50 * trial.scale))
  await trial.once("Exporting everything: HTTP", async () =>
    assert((await trial.exportedLines()) > count),
  )
  await timeSessions(trial, count / SESSIONS, traceIds)
}
