import { fileURLToPath } from "node:url"
import { bins, runNode, startTestServer } from "@bitfab/test-support"
import { afterAll, expect, onTestFinished, test } from "vitest"
import { connect, idAfter, TRANSPORTS } from "./connect"

const server = await startTestServer()
afterAll(() => server.close())

const registry = fileURLToPath(new URL("refund-registry.ts", import.meta.url))
const traceFunctionKey = "refunds"
const orders = ["A1", "A2", "A3", "A4", "A5", "A6", "A7", "A8", "A9", "A10", "misses"]

/** Says what the run should have done, approves that, and records that it did not. */
async function markAsWrong({ call }, order) {
  const found = await call("search_traces", {
    traceFunctionKey,
    traceFilterRegex: `20 for ${order}$`,
  })
  const traceId = idAfter(found, "^")
  const saved = await call("save_trace_assertions", {
    traceId,
    assertions: [
      { assertion: "Refunds $40", check: { kind: "output", contains: "$40" } },
      { assertion: `Names order ${order}` },
    ],
  })
  const [checkId, judgedId] = saved.match(/^\S{36}(?= · pending)/gm)
  const assertions = [checkId, judgedId].map((id) => ({ id, approvalState: "approved" }))
  await call("save_trace_assertions", { traceId, assertions })
  const verdict = { traceId, assertionId: judgedId, verdict: "pass", annotation: "It is named." }
  await call("save_agent_verdicts", { verdicts: [verdict] })
  return traceId
}

test.each(TRANSPORTS)(
  "an agent on %s finds bad runs, replays a fix and reads the result",
  async (kind) => {
    const account = await server.newAccount()
    const agent = await connect(kind, account)
    onTestFinished(() => agent.client.close())
    const { call } = agent
    const env = { ...account.env, BITFAB_DISABLE_GIT_STATE: "1" }
    expect(await runNode([registry], { env: { ...env, RECORD: orders.join() } })).toMatchObject({
      code: 0,
    })

    const traceIds = []
    for (const order of orders) traceIds.push(await markAsWrong(agent, order))
    const failing = () =>
      call("search_traces", { traceFunctionKey, verdictResult: false, limit: 50 })
    await expect.poll(failing).toMatch(/^11 traces/)
    const read = await call("get_traces", { traceIds: [traceIds[0]] })
    expect(read).toMatch(/verdict fail .* replayable/)
    expect(read).toContain("output: «Refunded $20 for A1»")
    expect(read).toContain('output: «{"orderId":"A1","paid":40}»')

    const dataset = await call("save_dataset", { traceFunctionKey, name: "Half refunds" })
    const datasetId = idAfter(dataset, "dataset ")
    expect(await call("add_traces_to_dataset", { datasetId, traceIds })).toContain("11 traces")

    const flags = [
      "--registry",
      registry,
      "refunds",
      "--dataset-ids",
      datasetId,
      "--no-code-change",
    ]
    const replay = await runNode([bins.replay, ...flags], { env: { ...env, FIXED: "1" } })
    expect(replay.code, replay.stderr).toBe(0)
    const experimentId = idAfter(await call("list_experiments", { datasetId }), "^")
    const compare = () => call("compare_experiment", { experimentId })
    await expect.poll(compare).not.toContain("being judged")
    expect(await compare()).toContain("Not compared: 10 not judged")

    const listed = await call("list_experiment_traces", { experimentId })
    const awaiting = listed.matchAll(
      /· original (\S+).*(?:\n {2}.*)*?awaiting\) · assertion (\S+)/g,
    )
    const verdicts = [...awaiting].map(([, originalTraceId, assertionId]) => {
      return { originalTraceId, assertionId, verdict: "pass", annotation: "It is still named." }
    })
    const saved = await call("save_agent_verdicts", { experimentId, verdicts })
    expect(saved.match(/^set pass/gm)).toHaveLength(10)

    const comparison = await compare()
    expect(comparison).toMatch(
      /^Conclusion: inconclusive \(10 traces compared with the originals\)/,
    )
    expect(comparison).toContain("pass rate 100% · baseline 0% · change +100 points")
    expect(comparison).toMatch(/pass rate 100%.* Not compared: 1 stopped at a miss\.\n/)

    const fixed = await call("get_replay_diff", { traceId: idAfter(saved, "trace ") })
    expect(fixed).toMatch(/fixed \(fail → pass\) · assertion \S+ · «Refunds \$40»/)
    expect(fixed).toMatch(/original: «Refunded \$20 for A\d+»\n +replay: +«Refunded \$40/)
    expect(fixed).toContain("Calls: 1 the same")

    const missed = await call("get_replay_diff", { experimentId, traceId: traceIds.at(-1) })
    expect(missed).toMatch(/^not-compared: missed/)
    expect(missed).toMatch(/missed «lookUp».*\n +input: «\["another order"\]»/)
    expect(missed).toContain('dropped action «lookUp» · input: «["misses"]»')
  },
)
