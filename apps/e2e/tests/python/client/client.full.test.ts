import { join } from "node:path"
import {
  installPython,
  pythonOutput,
  startBranchSource,
  startFakeJudge,
  startTestServer,
  storedSpans,
} from "@bitfab/test-support"
import { afterAll, expect, onTestFinished, test } from "vitest"
import { approved, settledVerdicts } from "../../../../server/test/scoring"

const python = await installPython(import.meta.dirname)
const judge = await startFakeJudge()
const server = await startTestServer({ env: judge.env })
afterAll(() => Promise.all([server.close(), judge.close()]))

const NO_GIT = { BITFAB_DISABLE_GIT_STATE: "1", BITFAB_DISABLE_COMMIT_REF: "1" }
const REFUNDS = { assertion: "Refunds it", check: { kind: "called", span: "refund" } } as const

/** A new organization, in which the Python agent has answered these orders on 10 March. */
async function shopWith(...orders: number[]) {
  const account = await server.newAccount()
  const { api } = account
  const run = (args, env = {}) => python(args, { ...account.env, ...NO_GIT, ...env })
  expect(await run(["record.py", ...orders.map(String)])).toMatchObject({ code: 0, stderr: "" })
  const { traces } = await api.http.request("POST /traces/list", {})
  return {
    ...account,
    run,
    traces: traces.toSorted((a, b) => a.inputPreview.localeCompare(b.inputPreview)),
    async approveAll() {
      const ids = []
      for (const { id } of traces) {
        ids.push(await approved(account, id, REFUNDS))
        await settledVerdicts(account, id)
      }
      return ids
    },
    replay: (options = {}, env = {}) =>
      pythonOutput(run(["replay.py", JSON.stringify(options)], env)),
    gate: async ({ experiment_id }) =>
      (await api.experiments.getGateSummary(experiment_id, { timeoutMs: 30_000 })).account,
  }
}

test("the official Python client's traces arrive whole, with their errors, tokens and cost", async () => {
  const shop = await shopWith(0, 1)
  expect(shop.traces).toMatchObject([
    { status: "completed", hasError: true },
    {
      status: "completed",
      traceFunctionKey: "shop",
      sessionId: "chat-1",
      tokens: { input: 1000, output: 100 },
      costUsd: 0.0035,
      replayable: true,
    },
  ])
  const { tree, spans } = await storedSpans(shop, shop.traces[1].id)
  expect(tree).toEqual(["agent answer", "  function look_up", "  llm decide", "  function refund"])
  expect(spans[0].output).toBe("Refunded 1990 cents as re_1")
})

test("every REST method answers in the form that the client declares", async () => {
  const shop = await shopWith(1)
  const [assertionId] = await shop.approveAll()
  const traceId = shop.traces[0].id
  const saveGrader = async (fields) =>
    (await shop.api.graders.save({ traceFunctionKey: "shop", ...fields })).grader.id
  const graderIds = [
    await saveGrader({ name: "Polite", evaluationFocus: "Tone" }),
    await saveGrader({ name: "Audit", evaluationFocus: "Amounts", external: true }),
  ]
  const { answers, unexpected, notCalled } = await pythonOutput(
    shop.run(["namespaces.py", traceId, assertionId, ...graderIds]),
  )
  // docs/differences.md lists these.
  expect(notCalled).toEqual(["experiments.get_summary"])
  expect(unexpected).toEqual([
    "ReadTraceAssertion.category_assertion_id",
    "SavedTraceAssertion.category_assertion_id",
    "Scenario.extractor",
    "TraceAssertion.category_assertion_id",
  ])
  expect(answers).toMatchObject({
    "traces.search": { traces: [{ id: traceId }] },
    get_span: { name: "refund", output: { id: "re_1" } },
    get_trace_span: { output: true },
    "traces.save_assertions": [{ category: { title: "Refunds" } }],
    "traces.generate_assertions": [{ assertion: "The run answers the request" }],
    "traces.get_scenario": { name: "A refund in time" },
    "verdicts.get": { verdict: "pass", approved: true },
    "datasets.list": [{ golden: true, traceCount: 1, graders: [{ name: "Polite" }] }],
    "datasets.rerun_graders": { run: { result: { tracesGraded: 1 } } },
    "experiments.list": { experiments: [{ datasetName: "Refunds" }] },
    "experiments.get_rollup": { rollup: { traces: { stillPassing: 1 } } },
  })
  const { trace } = await shop.api.http.request("GET /traces/:traceId", { traceId })
  expect(trace.metadata).toEqual({ tier: "gold", reviewed: "yes" })
})

test("its replay restores Python's types, makes no refund, and is scored", async () => {
  const shop = await shopWith(1, 8)
  await shop.approveAll()
  const unchanged = await shop.replay({ attempts: 2 })
  expect(unchanged.refunds).toEqual([])
  expect(unchanged.items).toHaveLength(4)
  for (const item of unchanged.items) {
    expect(item).toMatchObject({
      error: null,
      result: item.original_output,
      trace_id: expect.any(String),
      tokens: { input: 1000 },
    })
  }
  expect(await shop.gate(unchanged)).toMatchObject({
    traces: { "still-passing": 2 },
    gates: { strict: { outcome: "ok" } },
  })

  expect(await shop.gate(await shop.replay({}, { CHANGE: "stricter" }))).toMatchObject({
    traces: { regressed: 1, "still-passing": 1 },
    gates: { strict: { outcome: "failed" } },
  })
})

test.each(["new call", "new call, caught"])("a miss is not compared: %s", async (CHANGE) => {
  const shop = await shopWith(1)
  await shop.approveAll()
  const result = await shop.replay({}, { CHANGE })
  expect(result.refunds).toEqual([])
  expect(await shop.gate(result)).toMatchObject({
    notCompared: [{ reason: "missed", traces: 1 }],
    gates: { strict: { outcome: "couldNotTell" } },
  })
})

test("its replay answers a call whatever its arguments, and a recorded error with None", async () => {
  const shop = await shopWith(0, 1)
  const { items } = await shop.replay({}, { CHANGE: "other amount" })
  const itemOf = (order) => items.find(({ input }) => input[0] === order)
  expect(itemOf(1)).toMatchObject({ error: null, result: itemOf(1).original_output })
  expect(itemOf(0).error).toContain("NoneType")
})

test("its replay reads the database as it was, on a branch", async () => {
  const source = await startBranchSource()
  onTestFinished(() => source.cluster.remove())
  await source.backUp("nightly")
  const branching = await startTestServer({ env: source.env })
  onTestFinished(branching.close)
  const database = { DATABASE_URL: source.url, PSQL: join(source.cluster.binDir, "psql") }
  const run = (...args) =>
    pythonOutput(python(["branch.py", ...args], { ...branching.env, ...NO_GIT, ...database }))
  await source.setStatus("paid")
  expect(await run()).toBe("paid")
  await source.setStatus("refunded")
  await source.archiveNow()
  expect(await run("replay")).toMatchObject({ items: [{ error: null, result: "paid" }] })
})

test("its command replays each trace in a process of its own", async () => {
  const shop = await shopWith(1, 8)
  await shop.approveAll()
  const command = ["-m", "bitfab.replay_cli", "--registry", "registry.py"]
  const result = await pythonOutput(shop.run([...command, "shop", "--code-change", "skip"]))
  expect(await shop.gate(result)).toMatchObject({ traces: { "still-passing": 2 } })
})

test("it resumes a stopped experiment, and a dry run creates none", async () => {
  const shop = await shopWith(1)
  await shop.approveAll()
  expect(await shop.replay({ dry_run: true })).toMatchObject({
    experiment_id: null,
    items: [{ input: [1, { today: "2026-03-10" }] }],
  })
  const start = { traceFunctionKey: "shop", judgeAssertions: true }
  const { experimentId } = await shop.api.http.request("POST /replay/start", start)
  await shop.api.http.request("POST /replay/interrupt", { experimentId })
  expect(await shop.gate(await shop.replay({ resume: experimentId }))).toMatchObject({
    traces: { "still-passing": 1 },
  })
})
