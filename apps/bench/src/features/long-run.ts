import assert from "node:assert/strict"
import type { AssertionCheck } from "@bitfab/api"
import { Bitfab, flushTraces, getCurrentTrace } from "@bitfab/sdk"
import { buildAgent } from "../long-runs/agent"
import type { Wrap } from "../tracing/libraries"
import { type Trial, until } from "./trial"

const traceFunctionKey = "research"
const sessionId = "long"

/** Records one run that resends its history, and gives its id. */
async function record({ api, server }: Trial, steps: number): Promise<string> {
  const client = new Bitfab(server.config)
  const wrap: Wrap = (name, fn) => {
    const type = name === "model" ? "llm" : "function"
    return client.withSpan(traceFunctionKey, { name, type }, fn) as typeof fn
  }
  const agent = buildAgent(wrap, async () => {})
  await client.withSpan(traceFunctionKey, async () => {
    getCurrentTrace()?.setSessionId(sessionId)
    await agent(steps)
    return "The report is ready"
  })()
  assert(await flushTraces(60_000))
  const { traces } = await api.traces.list({ searchQuery: "report" })
  return traces[0]?.id ?? ""
}

/** What is read from, and done to, one run of 100 steps. Its distinct text grows with its steps. */
export async function timeLongRun(trial: Trial): Promise<void> {
  const { graders, http, traces, verdicts } = trial.api
  const steps = 100 * trial.scale
  const traceId = await record(trial, steps)
  const check: AssertionCheck = { kind: "called", span: "model", min: steps }

  for (const [name, given] of Object.entries({ "A check": { check }, "The judge": {} })) {
    const assertions = [{ assertion: `${name} finds every source consulted`, ...given }]
    const [saved] = await traces.saveAssertions({ traceId, assertions, skipGuidedRewrite: true })
    const assertionId = saved?.id ?? ""
    await trial.once(`${name}, from approval to verdict: SDK`, async () => {
      await traces.reviewAssertions({ assertionIds: [assertionId], approvalState: "approved" })
      await until(async () =>
        (await verdicts.get(traceId))?.assertions.some(
          (each) => each.assertionId === assertionId && each.verdict === "pass",
        ),
      )
    })
  }
  await trial.read("A rule's preview: SDK", async () =>
    assert.equal((await graders.preview({ traceFunctionKey, check })).counts.pass, 1),
  )
  await trial.read("A phrase that it lacks: SDK", async () =>
    assert.deepEqual(await traces.count({ searchQuery: '"ready is report"' }), {
      total: 0,
      isExact: true,
    }),
  )
  await trial.read("Its session: HTTP", async () => {
    const { turns } = await http.request("GET /traces/conversation", { sessionId })
    assert.equal(turns[0]?.callCount, steps)
  })
  await trial.tool("Reading it", "get_traces", { traceIds: [traceId] }, "The report is ready")
  await trial.page("Reading it", `/traces/${traceId}`, "[role=treeitem]", "The report is ready")
  await trial.once("Exporting it: HTTP", async () => assert((await trial.exportedLines()) > steps))
  await trial.once("Deleting it: SDK", async () =>
    assert.equal((await traces.delete([traceId])).deletedTraces, 1),
  )
}
