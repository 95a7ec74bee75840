import { randomUUID } from "node:crypto"
import { MASK } from "@bitfab/core"
import { describe, expect, test } from "vitest"
import {
  complete,
  missed,
  outcome,
  record,
  refusal,
  replay,
  saveDataset,
  saveGrader,
  settled,
  start,
} from "../../test/experiments"
import { serveFreshAccounts } from "../../test/fresh-account"
import { exportText, runImport, scratchFiles } from "../../test/interchange"
import { calling, failingIds, finishAllJobs, looksUpFirst, saveRule } from "../../test/rules"
import { approved, settledVerdicts } from "../../test/scoring"

// This server has no judge.
const { server, account } = await serveFreshAccounts()
const writeFile = scratchFiles()
const careful = calling("lookUp", "cancel")
const careless = calling("cancel")
const strictly = { ...looksUpFirst, firstCalls: true }

/** Each trace's result, or why it has none, and the strict gate's decision. */
async function resultsOf(experimentId, traceIds) {
  const { account: totals } = await settled(account, experimentId)
  const { api } = account
  const { traces } = await api.http.request("GET /experiments/:experimentId/traces", {
    experimentId,
  })
  const results = traceIds
    .map((id) => traces.find(({ traceId }) => traceId === id))
    .map((trace) => trace.notCompared[0]?.reason ?? trace.result)
  return { results, gate: totals.gates.strict.outcome }
}

async function run(traceIds, replays, options = {}) {
  const { experimentId } = await start(account, { traceIds, ...options })
  await replay(
    account,
    experimentId,
    replays.map((sketch, at) => ({ ...sketch, of: traceIds[at] })),
  )
  await complete(account, experimentId)
  return { experimentId, ...(await resultsOf(experimentId, traceIds)) }
}

/** A replay that makes these calls, the last of which has no recording. */
function missingAt(...names) {
  const spanId = randomUUID()
  const children = names.map((name, at) =>
    at < names.length - 1 ? { name } : { name, id: spanId, error: "Blocked" },
  )
  const misses = [{ ...missed.fidelity.misses[0], name: names.at(-1), spanId }]
  return {
    children,
    error: "Blocked",
    outcome: { ...missed, fidelity: { ...missed.fidelity, misses } },
  }
}

describe("a rule in an experiment", () => {
  test("gates it with no assertion, no dataset and no model, on originals that it never scored", async () => {
    const traceIds = await record(account, [careful, careless, careless, calling("lookUp")])
    await saveRule(account)
    await saveRule(account, { traceFunctionKey: "other", check: { kind: "called", span: "never" } })
    expect(await run(traceIds, [careless, careful, careless, {}])).toMatchObject({
      results: ["regressed", "fixed", "still-failing", "still-passing"],
      gate: "failed",
    })
    expect(await run(traceIds, [careful, careless, careless, {}])).toMatchObject({ gate: "ok" })
  })

  test("scores each replay as it arrives, at the wording that the experiment started with", async () => {
    const traceIds = await record(account, [careful])
    const graderId = await saveRule(account)
    const { experimentId } = await start(account, { traceIds })
    await account.api.graders.save({ graderId, check: { kind: "noError" }, status: "archived" })
    await replay(account, experimentId, [{ ...careless, of: traceIds[0] }])
    expect((await resultsOf(experimentId, traceIds)).results).toEqual(["regressed"])
    await complete(account, experimentId)
    expect((await resultsOf(experimentId, traceIds)).results).toEqual(["regressed"])
    expect((await run(traceIds, [careless])).results).toEqual(["unscored"])
  })

  test("gives the originals a new baseline after an edit, and leaves past experiments as they were", async () => {
    const traceIds = await record(account, [careful])
    const graderId = await saveRule(account)
    const { experimentId } = await run(traceIds, [careless])
    await account.api.graders.save({ graderId, check: { kind: "notCalled", span: "lookUp" } })
    expect((await run(traceIds, [careless])).results).toEqual(["fixed"])
    expect((await resultsOf(experimentId, traceIds)).results).toEqual(["regressed"])

    await account.api.experiments.rerunGraders(experimentId)
    expect((await resultsOf(experimentId, traceIds)).results).toEqual(["fixed"])
  })

  test("is compared with the run that was replayed, though the trace was reseeded meanwhile", async () => {
    const [traceId, runTraceId] = await record(account, [careful, careless])
    await saveRule(account)
    const { experimentId } = await start(account, { traceIds: [traceId] })
    await account.api.http.request("POST /traces/:traceId/reseed", { traceId, runTraceId })
    await replay(account, experimentId, [{ ...careless, of: traceId }])
    expect((await resultsOf(experimentId, [traceId])).results).toEqual(["regressed"])
  })

  test("never passes the gate without a baseline, and is judged again on request", async () => {
    const traceIds = await record(account, [careful])
    await saveRule(account)
    const { experimentId } = await run(traceIds, [careless])
    const scope = { ...server.services, organizationId: account.organizationId }
    await scope.db.deleteFrom("graderVerdicts").where("traceId", "in", traceIds).execute()
    await scope.onScoringChanged(scope, { traceIds })
    expect(await resultsOf(experimentId, traceIds)).toEqual({
      results: ["original-not-judged"],
      gate: "couldNotTell",
    })
    await account.api.experiments.judge(experimentId)
    expect((await resultsOf(experimentId, traceIds)).results).toEqual(["regressed"])
  })

  test.each([
    [
      "a forbidden call",
      { kind: "notCalled", span: "cancel", when: { kind: "called", span: "vip" } },
      ["vip", "cancel"],
      "regressed",
    ],
    [
      "a condition that could still come to hold",
      { kind: "notCalled", span: "cancel", when: { kind: "called", span: "vip" } },
      ["cancel"],
      "missed",
    ],
    [
      "a condition that can no longer hold",
      { kind: "noError", when: { kind: "notCalled", span: "cancel" } },
      ["cancel"],
      "still-passing",
    ],
    ["calls that came in order", looksUpFirst, ["lookUp", "cancel"], "still-passing"],
    ["first calls that came in order", strictly, ["lookUp", "cancel"], "still-passing"],
    ["a first call that came too early", strictly, ["cancel"], "regressed"],
    ["first calls that have only begun", strictly, ["lookUp"], "missed"],
    ["calls that could still come in order", looksUpFirst, ["cancel"], "missed"],
  ])("before a miss, on %s", async (_what, check, names, result) => {
    const traceIds = await record(account, [{}])
    await saveRule(account, { check })
    expect((await run(traceIds, [missingAt(...names)])).results).toEqual([result])
  })

  test("is not compared where a mock hides whether its condition holds", async () => {
    const inside = { name: "tidy", children: [{ name: "cancel" }] }
    const traceIds = await record(account, [{ children: [{ name: "lookUp" }, inside] }])
    await saveRule(account)
    const { results } = await run(traceIds, [{ children: [{ name: "tidy", mocked: true }] }])
    expect(results).toEqual(["hidden-by-mock"])
  })

  test("that could not be decided on the original holds up the gate unless it passes now", async () => {
    const sending = (password) => ({ children: [{ name: "send", input: [{ password }] }] })
    const traceIds = await record(account, Array(3).fill(sending(MASK)))
    await saveRule(account, { check: { kind: "notCalled", span: "send", with: { password: "a" } } })
    await saveRule(account, { name: "Ends cleanly", check: { kind: "noError" } })
    expect(await run(traceIds, [sending("a"), sending(MASK), sending("b")])).toMatchObject({
      results: ["original-undecided", "original-undecided", "still-passing"],
      gate: "couldNotTell",
    })
  })

  test("decides the further runs against a base", async () => {
    const traceIds = await record(account, [careful, careful])
    await saveRule(account)
    const against = { ref: "main", sha: "a".repeat(40), maxAttempts: 10 }
    const { experimentId } = await start(account, { traceIds, against })
    const ran = (of, attempt, side) => ({
      ...(side === "base" && of === traceIds[0] ? careful : careless),
      of,
      attempt,
      outcome: outcome(),
    })
    let runs = traceIds.map((originalTraceId) => ({ originalTraceId, attempt: 0, side: "head" }))
    while (runs.length > 0) {
      await replay(
        account,
        experimentId,
        runs.map((each) => ran(each.originalTraceId, each.attempt, each.side)),
      )
      await settled(account, experimentId)
      runs = (await account.api.http.request("POST /replay/nextRuns", { experimentId })).runs
    }
    await complete(account, experimentId)
    const { account: totals } = await settled(account, experimentId)
    expect(totals.against.findings).toMatchObject({ regressed: 1, "same-on-base": 1 })
    expect(totals.gates.confirmed.outcome).toBe("failed")
  })
})

test("with firstCalls, doing it properly later does not excuse a call that came too early", async () => {
  const cut = { metadata: { "bitfab.truncated_by": "limit" } }
  const late = calling("cancel", "lookUp", "cancel")
  await record(account, [
    late,
    calling("lookUp", "cancel", "cancel"),
    { ...careful, ...cut },
    { ...late, ...cut },
  ])
  const outcomes = async (check) => {
    const { traces } = await account.api.graders.preview({ traceFunctionKey: "agent", check })
    return traces.map((trace) => trace.outcome).reverse()
  }
  expect(await outcomes(looksUpFirst)).toEqual(["pass", "pass", "pass", "pass"])
  expect(await outcomes(strictly)).toEqual(["fail", "pass", "undecided", "undecided"])
})

test("an assertion's check takes a condition too", async () => {
  const verdicts = []
  for (const traceId of await record(account, [careful, careless, {}])) {
    await approved(account, traceId, { assertion: "Looks up first", check: looksUpFirst })
    verdicts.push((await settledVerdicts(account, traceId)).verdict)
  }
  expect(verdicts).toEqual(["pass", "fail", "pass"])
})

test("a preview tries the last 100 originals, tells where a rule does not apply, and saves nothing", async () => {
  const masked = { children: [{ name: "cancel", input: ["<unserializable: Request>"] }] }
  const withId = { children: [{ name: "cancel", input: [{ id: 7 }] }] }
  const traceIds = await record(account, [
    withId,
    ...Array(97).fill({}),
    masked,
    withId,
    { children: [{ name: "lookUp" }, ...withId.children] },
  ])
  await run([traceIds[1]], [withId])
  const check = { ...looksUpFirst, when: { kind: "called", span: "cancel", with: { id: 7 } } }
  const { counts, traces } = await account.api.graders.preview({ traceFunctionKey: "agent", check })
  expect(counts).toEqual({ pass: 1, fail: 1, undecided: 1, notApplicable: 97 })
  expect(traces[1]).toMatchObject({
    traceId: traceIds[99],
    outcome: "fail",
    reason: expect.stringContaining('"lookUp" was never called'),
  })
  expect(traces[2].reason).toMatch(/^Cannot tell whether it applies: (?!.*Expected)/)
  expect(traces[3].reason).toBe('Does not apply, since "cancel" was never called.')
  expect(await account.api.graders.getVerdicts({ traceIds: traceIds.slice(-3) })).toEqual([])
})

test("a preview names the spans of a check that no trace has", async () => {
  const unseen = async (check) =>
    (await account.api.graders.preview({ traceFunctionKey: "agent", check })).unseenSpans
  const misspelt = { kind: "notCalled", span: "cancle" }
  expect(await unseen(misspelt)).toEqual([])
  await record(account, [calling("lookUp"), careless])
  expect(await unseen(looksUpFirst)).toEqual([])
  expect(await unseen(misspelt)).toEqual(["cancle"])
  const both = { kind: "order", spans: ["lookup", "cancel"], when: misspelt }
  expect(await unseen(both)).toEqual(["lookup", "cancle"])
})

test("a model grader is refused under a rule's name", async () => {
  const graderId = await saveRule(account, { name: "Polite" })
  await expect(saveGrader(account, "Polite")).rejects.toMatchObject(refusal(400, "is a rule"))
  expect(await saveRule(account, { name: "Polite", evaluationFocus: "Described" })).toBe(graderId)
})

test("the failures of a dataset's rerun are a filter, which follows overrulings, edits and archiving", async () => {
  const { graders, datasets, http } = account.api
  const traceIds = await record(account, [careful, careless, careless])
  const [passes, fails, excused] = traceIds
  const graderId = await saveRule(account)
  const datasetId = await saveDataset(account, "All", { traceIds, graderIds: [graderId] })
  await datasets.rerunGraders(datasetId)
  await graders.overrule({ traceId: excused, graderId, verdict: "pass", reason: "Asked for" })
  const { traces } = await http.request("POST /traces/list", { failedGrader: true })
  expect(traces).toMatchObject([
    { id: fails, failedGraders: [{ id: graderId, name: "Looks up first" }] },
  ])
  expect(await graders.getVerdicts({ traceIds: [fails] })).toMatchObject([
    { graderType: "rule", evidence: [{ spanId: expect.any(String) }], outdated: false },
  ])

  await graders.save({ graderId, evaluationFocus: "A description is no wording" })
  expect(await graders.getVerdicts({ traceIds: [fails] })).toMatchObject([{ outdated: false }])
  await graders.save({ graderId, check: { kind: "notCalled", span: "lookUp" } })
  await datasets.rerunGraders(datasetId)
  expect(await failingIds(account)).toEqual([passes])
  await graders.archive(graderId)
  expect(await failingIds(account)).toEqual([])
  expect(await failingIds(account, { failedGraderId: graderId, searchQuery: "cancel" })).toEqual([
    passes,
  ])
})

test.each([
  [{ model: "judge-small" }, "takes no `model`"],
  [{ passCriteria: "Is careful" }, "takes no `passCriteria`"],
  [{ external: true }, "takes no `external`"],
  [{ name: "Polite" }, "cannot become a rule"],
  [{ check: { ...looksUpFirst, when: looksUpFirst } }, "when"],
  [{ check: { kind: "output", when: { kind: "noError" } } }, "needs equals"],
  [{ live: { sampleRate: 0 } }, "sampleRate"],
  [{ live: { samplerate: 0.5 } }, "samplerate"],
  [{ name: "Polite", check: undefined, live: true }, "needs a judge to be live"],
])("a rule with %j is refused", async (fields, reason) => {
  await saveGrader(account, "Polite")
  await expect(saveRule(account, fields)).rejects.toMatchObject(refusal(400, reason))
  expect((await account.api.graders.list()).graders).toMatchObject([{ check: null, live: null }])
})

test("a dataset's export carries its function's rules, and no experiment changes it", async () => {
  const traceIds = await record(account, [careful])
  const datasetId = await saveDataset(account, "Failures", { traceIds })
  await saveRule(account, { live: { sampleRate: 0.5, datasetId } })
  await finishAllJobs(server)
  const file = await exportText(account, datasetId)
  await run(traceIds, [careless])
  expect(await exportText(account, datasetId)).toBe(file)

  Object.assign(account, await server.newAccount())
  const namesakeId = await saveDataset(account, "Failures")
  await runImport(account, [writeFile(file)])
  expect((await account.api.graders.list()).graders).toMatchObject([
    { check: looksUpFirst, live: { sampleRate: 0.5, datasetId: namesakeId } },
  ])
  expect((await run(traceIds, [careless])).results).toEqual(["regressed"])
})
