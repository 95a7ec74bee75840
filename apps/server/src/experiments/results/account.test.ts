import { randomUUID } from "node:crypto"
import {
  accountAt,
  buildTrace,
  databaseUrlFor,
  sendRecords,
  startTestServer,
  temporaryFolder,
  verdictAnswer,
} from "@bitfab/test-support"
import { describe, expect, it, onTestFinished } from "vitest"
import {
  complete,
  gradedAttempts,
  gradedRun,
  outcome,
  record,
  refusal,
  replay,
  saveDataset,
  saveGrader,
  settled,
  start,
  times,
} from "../../../test/experiments"
import { serveFreshAccounts, serveFreshJudge } from "../../../test/fresh-account"
import { approve, approved, gate, saveOne, settledVerdicts } from "../../../test/scoring"
import { startServer } from "../../app/start-server"

const judge = await serveFreshJudge()
const { account } = await serveFreshAccounts({ env: judge.env })

const SAYS_YES = { assertion: "Says yes", check: { kind: "output", equals: "yes" } } as const
const REFUNDS = { assertion: "Refunds", check: { kind: "called", span: "refund" } } as const
const NO_REFUND = { assertion: "No refund", check: { kind: "notCalled", span: "refund" } } as const
const failAll = (request) => ({ answer: verdictAnswer(request, "fail", "It swore.") })

async function original(sketch, ...assertions) {
  const [of] = await record(account, [sketch])
  const ids = []
  for (const assertion of assertions) ids.push(await approved(account, of, assertion))
  await settledVerdicts(account, of)
  return { of, ids }
}

async function finish(experimentId, replays, who = account) {
  await replay(who, experimentId, replays)
  await complete(who, experimentId)
  return settled(who, experimentId)
}

async function run(replays, options = {}, who = account) {
  const traceIds = replays.map(({ of }) => of)
  return finish((await start(who, { traceIds, ...options })).experimentId, replays, who)
}

const accountOf = async (experimentId) => (await settled(account, experimentId)).account
const graded = async (patterns) => accountOf((await gradedRun(account, patterns)).experimentId)
const reasons = ({ notCompared }) =>
  Object.fromEntries(notCompared.map(({ reason, traces }) => [reason, traces]))
const outcomes = ({ gates }) => [gates.strict.outcome, gates.significant.outcome]
const IN_DOUBT = ["couldNotTell", "couldNotTell"]

describe("the gates", () => {
  it("pass unchanged code, and let a new criterion or an unscored trace fail nothing", async () => {
    const result = await graded([...times(6, "P>P"), "->F"])
    expect(result.traces).toMatchObject({ "still-passing": 6, "no-baseline": 1, total: 7 })
    expect(outcomes(result)).toEqual(["ok", "ok"])
    const [{ of }, [bare]] = [await original({ output: "yes" }, SAYS_YES), await record(account, 1)]
    const partly = (await run([{ of, output: "yes" }, { of: bare }])).account
    expect([partly.traces.unscored, partly.gates.strict.outcome]).toEqual([1, "ok"])
  })

  it("fail on an assertion that regressed on a trace that already failed", async () => {
    const { of } = await original({ output: "yes" }, SAYS_YES, REFUNDS)
    const result = (await run([{ of, output: "no" }])).account
    expect(result.traces.regressed).toBe(1)
    expect(result.gates.strict).toEqual({ outcome: "failed", reasons: ["1 verdict regressed."] })
  })

  it("never take crashes or misses for noise", async () => {
    const crashing = await graded([...times(5, "P>E"), ...times(5, "P>P")])
    expect([reasons(crashing), outcomes(crashing)]).toEqual([{ crashed: 5 }, IN_DOUBT])
    const missing = await graded([...times(5, "P>M"), ...times(45, "P>P")])
    expect([reasons(missing), outcomes(missing)]).toEqual([{ missed: 5 }, IN_DOUBT])
  })

  it("count one attempt of several that crashed or missed", async () => {
    const crashing = await graded(times(6, "P>PPPE"))
    expect(crashing).toMatchObject({ passRate: 0.75, traces: { "not-compared": 6 } })
    expect(reasons(await graded(times(6, "P>PMM")))).toEqual({ missed: 6 })
  })

  it("cannot tell a fall of 20 points that is not significant", async () => {
    const result = await graded([...times(2, "P>F"), ...times(8, "P>P")])
    expect(result.inconclusiveReason).toContain("fell by 20 points")
    expect(outcomes(result)).toEqual(["failed", "couldNotTell"])
  })

  it("cannot tell when the baseline experiment left something out", async () => {
    const base = await gradedRun(account, [...times(7, "P>P"), "P>M"])
    const options = { traceIds: base.traceIds, baselineExperimentId: base.experimentId }
    const { experimentId } = await gradedRun(account, times(8, "P>P"), options)
    expect(outcomes(await accountOf(experimentId))).toEqual(IN_DOUBT)
  })
})

describe("what is not compared", () => {
  it("includes an assertion whose target is no longer called", async () => {
    const aimed = { ...SAYS_YES, targetOnEvaluatedTrace: { kind: "span", name: "refund" } }
    const children = [{ name: "refund", output: "yes" }]
    const { of } = await original({ output: "yes", children }, SAYS_YES, aimed)
    const summary = await run([{ of, output: "yes" }])
    expect(summary.account).toMatchObject({
      pairs: { "still-passing": 1, "not-compared": 1, total: 2 },
      notCompared: [{ reason: "target-absent", traces: 1, pairs: 1 }],
      comparedTraces: 0,
    })
    expect(summary.notCompared[0].detail).toContain('the span "refund"')
    expect(outcomes(summary.account)).toEqual(IN_DOUBT)
  })

  it("includes an assertion that lost its approval, until a person decides on it", async () => {
    const { id, title } = await account.api.categories.save({ title: "Money", description: "Sumz" })
    const filed = [SAYS_YES, NO_REFUND].map((entry) => ({ ...entry, category_id: id }))
    const { of, ids } = await original({ output: "yes" }, ...filed)
    await account.api.categories.save({ id, title, description: "Sums" })
    const { experimentId, account: result } = await run([{ of, output: "no" }])
    expect(result.notCompared).toMatchObject([{ reason: "lost-approval", pairs: 2 }])

    await approve(account, of, ids[0])
    await account.api.traces.archiveAssertions({ traceId: of, assertionIds: [ids[1]] })
    expect(await accountOf(experimentId)).toMatchObject({
      notCompared: [],
      pairs: { regressed: 1, total: 1 },
    })
  })

  it("includes it again once its rejection is undone", async () => {
    const { categories, traces } = account.api
    const { id, title } = await categories.save({ title: "Money", description: "Sumz" })
    const { of, ids } = await original({ output: "yes" }, { ...SAYS_YES, category_id: id })
    await categories.save({ id, title, description: "Sums" })
    const selection = { traceId: of, assertionIds: ids }
    await traces.reviewAssertions({ ...selection, approvalState: "rejected" })
    await traces.undoReview(selection)
    const { account: result } = await run([{ of, output: "no" }])
    expect(result.notCompared).toMatchObject([{ reason: "lost-approval" }])
  })

  it("includes an original that the judge failed on, until it is judged again", async () => {
    judge.reply = () => ({ status: 400, message: "Down" })
    const { of } = await original({}, { assertion: "Is polite" })
    judge.reply = failAll
    const { experimentId, account: result } = await run([{ of }])
    expect(result.notCompared).toMatchObject([{ reason: "original-judge-failed", canJudge: true }])
    expect(result.pairs["no-baseline"]).toBe(0)

    judge.reply = () => undefined
    expect(await account.api.experiments.judge(experimentId)).toEqual({ queued: 1 })
    expect(outcomes(await accountOf(experimentId))[0]).toBe("failed")
  })

  it("includes a dataset's archived grader, until it is detached", async () => {
    const { of } = await original({ output: "yes" }, SAYS_YES)
    const graderIds = [await saveGrader(account, "polite")]
    const datasetId = await saveDataset(account, "set", { traceIds: [of], graderIds })
    await account.api.graders.archive(graderIds[0])
    const again = async () => (await run([{ of, output: "yes" }], { datasetId })).account
    expect(reasons(await again())).toEqual({ "grader-archived": 1 })
    await account.api.datasets.removeGraders(datasetId, graderIds)
    expect((await again()).gates.strict.outcome).toBe("ok")
  })

  it("includes a crash that passes a check by doing nothing", async () => {
    const { of } = await original({ children: [{ name: "refund" }] }, NO_REFUND)
    const { experimentId } = await run([{ of, error: "boom" }])
    const crashed = { result: "not-compared", notComparedReason: "crashed" }
    expect(await account.api.experiments.getTrace(experimentId, of)).toMatchObject({
      result: "not-compared",
      attempts: [{ ...crashed, criteria: [crashed] }],
    })
  })

  it("includes what a killed run never ran, for good, and none of its cut-off traces", async () => {
    const traceIds = await record(account, 5)
    const { experimentId } = await start(account, { traceIds, graderNames: ["ok"] })
    const cut = buildTrace({ replay: { experimentId, originalTraceId: traceIds[2] } })
    await sendRecords(account, cut.records.slice(0, -1))
    const replays = traceIds.slice(0, 2).flatMap((of) => gradedAttempts(of, "P>P"))
    await replay(account, experimentId, replays)
    await account.api.experiments.update(experimentId, { status: "completed" })
    expect(await settled(account, experimentId)).toMatchObject({
      account: {
        cutShort: true,
        attempts: { planned: 5, finished: 2 },
        traces: { total: 5 },
        notCompared: [{ reason: "never-ran", traces: 3 }],
      },
      errored: { count: 0 },
    })
  })

  it("includes a deleted original, which is not said to have thrown", async () => {
    const { experimentId, traceIds } = await gradedRun(account, ["P>F", "P>P"])
    await account.api.traces.delete([traceIds[0]])
    const summary = await settled(account, experimentId)
    expect([reasons(summary.account), summary.errored.count]).toEqual([
      { "original-deleted": 1 },
      0,
    ])
    const filter = { reason: "original-deleted" } as const
    expect((await account.api.experiments.listTraces(experimentId, filter)).traces).toMatchObject([
      { traceId: traceIds[0], original: null, attempts: [{ error: null }] },
    ])
  })

  it("includes what awaits a judge, which is judged once there is one", async () => {
    const folder = temporaryFolder()
    const before = await startTestServer({ dataDir: folder.path })
    const [of] = await record(before, [{ output: "no" }])
    await approved(before, of, SAYS_YES)
    await approved(before, of, { assertion: "Is polite" })
    const { experimentId, account: waiting } = await run([{ of, output: "yes" }], {}, before)
    expect(waiting).toMatchObject({
      conclusion: "inconclusive",
      passRate: null,
      notCompared: [{ reason: "not-judged", nextStep: expect.stringContaining("BITFAB_JUDGE") }],
    })

    const after = await startServer({
      port: 0,
      dataDir: folder.path,
      databaseUrl: await databaseUrlFor(folder.path),
      env: judge.env,
    })
    onTestFinished(() => after.close().then(before.close).then(folder.remove))
    expect(
      (await settled(accountAt(after.url, before.config.apiKey), experimentId)).account,
    ).toMatchObject({ notCompared: [], pairs: { fixed: 1, "still-passing": 1 } })
  })
})

it("lists, groups and pages show one pass rate, and what it leaves out", async () => {
  const experimentGroupId = randomUUID()
  const runs = [
    [...times(8, "P>PPF"), ...times(2, "P>PPP")],
    [...times(5, "P>FFF"), ...times(5, "P>PPP")],
    [...times(8, "P>M"), ...times(2, "P>P")],
  ]
  const pages = []
  for (const patterns of runs) {
    const { experimentId } = await gradedRun(account, patterns, { experimentGroupId })
    pages.unshift(await accountOf(experimentId))
  }
  const group = await account.api.http.request("GET /experimentGroups/:experimentGroupId", {
    experimentGroupId,
  })
  expect(group.experiments.map((summary) => summary.account)).toEqual(pages)
  expect(pages.map(({ passRate }) => Math.round(passRate * 100))).toEqual([100, 50, 73])
  expect(pages[0]).toMatchObject({ conclusion: "inconclusive", traces: { "not-compared": 8 } })
})

describe("a verdict belongs to its wording", () => {
  async function gradedDataset() {
    const [[of], graderId] = [await record(account, 1), await saveGrader(account, "polite")]
    return {
      of,
      graderId,
      datasetId: await saveDataset(account, "set", { traceIds: [of], graderIds: [graderId] }),
    }
  }

  it("when an assertion is reworded during the run, and overruled after it", async () => {
    const { of, ids } = await original({ output: "yes" }, SAYS_YES)
    const { experimentId } = await start(account, { traceIds: [of] })
    const check = { kind: "output", equals: "no" } as const
    await saveOne(account, of, { id: ids[0], assertion: "Says no", check })
    const { regressed } = await finish(experimentId, [{ of, output: "no" }])
    expect(regressed.items).toMatchObject([{ criterion: { name: "Says yes" } }])

    await approve(account, of, ids[0])
    await settledVerdicts(account, of)
    const [{ traceId }] = (await account.api.experiments.getTrace(experimentId, of)).attempts
    const overruled = { traceId, assertionId: ids[0], verdict: "pass", annotation: "Fine" } as const
    await account.api.verdicts.saveHuman(overruled)
    expect(
      (await account.api.experiments.listTraces(experimentId)).traces[0].criteria,
    ).toMatchObject([{ name: "Says yes", result: "still-passing", before: { verdict: "pass" } }])
    expect((await account.api.verdicts.get(traceId)).assertions).toMatchObject([
      { assertion: "Says yes", outdated: true },
    ])
  })

  it("when a grader is edited, and rerun on its dataset", async () => {
    const { of, graderId, datasetId } = await gradedDataset()
    await account.api.datasets.rerunGraders(datasetId)
    const { experimentId } = await run([{ of }], { datasetId })
    await account.api.graders.save({ graderId, evaluationFocus: "Stricter" })
    judge.reply = failAll
    const later = await run([{ of }], { datasetId })
    expect([reasons(later.account), later.regressed.count]).toEqual([{ "grader-edited": 1 }, 0])

    await account.api.datasets.rerunGraders(datasetId)
    expect((await accountOf(later.experimentId)).pairs["still-failing"]).toBe(1)
    expect(
      await account.api.http.request("GET /experiments/:experimentId/overview", { experimentId }),
    ).toMatchObject({
      account: { pairs: { "still-passing": 1 } },
      graders: [{ evaluationFocus: "The run is polite", editedSince: true }],
    })
  })

  it("when a rerun is asked for while one on the old wording runs", async () => {
    const { graderId, datasetId } = await gradedDataset()
    const held = gate()
    judge.reply = () => held.opened
    const rerun = () =>
      account.api.http.request("POST /datasets/:datasetId/rerunGraders", { datasetId })
    await rerun()
    await account.api.graders.save({ graderId, evaluationFocus: "Stricter" })
    const second = await rerun()
    held.open()
    expect(second.joinedExisting).toBe(false)
    await expect.poll(() => account.api.datasets.getGraderRerun(datasetId)).toBeNull()
    expect(JSON.stringify(judge.requests)).toContain("Stricter")
  })

  it("so a grader that never scored the originals regresses nothing", async () => {
    const { of } = await original({ output: "yes" }, SAYS_YES)
    judge.reply = failAll
    const graderIds = [await saveGrader(account, "polite")]
    expect((await run([{ of, output: "yes" }], { graderIds })).account).toMatchObject({
      passRate: 1,
      traces: { regressed: 0, "still-passing": 1 },
      pairs: { "no-baseline": 1 },
    })
  })

  it("and to its run, when a trace is reseeded", async () => {
    const { of } = await original({ output: "yes" }, SAYS_YES)
    const past = await run([{ of, output: "no" }])
    const [runTraceId] = await record(account, [{ output: "no" }])
    await account.api.http.request("POST /traces/:traceId/reseed", { traceId: of, runTraceId })
    expect((await run([{ of, output: "no" }])).account.pairs["still-failing"]).toBe(1)
    expect(await accountOf(past.experimentId)).toEqual(past.account)
  })
})

describe("a run's identity", () => {
  const runIdentity = { params: "a", options: "b", code: "c" }

  it("must be the same for a run id that has finished", async () => {
    await record(account, 1)
    const job = { runId: "ci-1", shard: { index: 1, count: 1 }, runIdentity }
    await complete(account, (await start(account, job)).experimentId)
    await start(account, job)
    await expect(
      start(account, { ...job, runIdentity: { ...runIdentity, params: "x", code: "x" } }),
    ).rejects.toMatchObject(refusal(400, "differs in: params, code."))
  })

  it("must be the same for a resume, where force accepts only other code", async () => {
    await record(account, 1)
    const { experimentId } = await start(account, { runIdentity })
    await account.api.experiments.update(experimentId, { status: "interrupted" })
    const resume = (changed, force) =>
      account.api.http.request("POST /replay/resume", {
        experimentId,
        traceFunctionKey: "agent",
        runIdentity: { ...runIdentity, ...changed },
        force,
      })
    await expect(resume({ options: "x" }, true)).rejects.toMatchObject(refusal(400, "in: options."))
    await expect(resume({ code: "x" }, false)).rejects.toMatchObject(refusal(400, "in: code."))
    expect((await resume({ code: "x" }, true)).work).toHaveLength(1)
  })
})

describe("a replay that stops at a miss", () => {
  function blockedAt(of, name, later = []) {
    const spanId = randomUUID()
    const fidelity = {
      level: "diverged",
      mocked: 1,
      live: 0,
      misses: [{ name, spanId }],
      newActions: [{ name, input: [7] }],
      unused: [{ name: "escalate", isAction: true }, { name: "search" }],
      masked: [],
    }
    const children = [{ name: "lookup" }, { id: spanId, name, error: "Blocked" }, ...later]
    const ended = outcome({ error: "Blocked", errorKind: "miss", fidelity })
    return { of, error: "Blocked", children, outcome: ended }
  }

  it("is fixed by the refund that it adds, or regressed by a forbidden one", async () => {
    const [wanted, forbidden] = [await original({}, REFUNDS), await original({}, NO_REFUND)]
    const fixed = (await run([blockedAt(wanted.of, "refund")])).account
    expect(fixed).toMatchObject({
      traces: { fixed: 1 },
      passRate: 1,
      gates: { strict: { outcome: "ok" } },
      levels: { diverged: 1, exact: 0 },
      actions: [
        { name: "escalate", added: 0, dropped: 1, traces: 1 },
        { name: "refund", added: 1, dropped: 0, traces: 1 },
      ],
    })
    expect((await run([blockedAt(forbidden.of, "refund")])).account).toMatchObject({
      traces: { regressed: 1 },
      gates: { strict: { outcome: "failed" } },
    })
  })

  it("gets no verdict that the rest of the run could have changed", async () => {
    const checks = [
      { kind: "order", spans: ["lookup", "notify"] },
      { kind: "budget", maxCalls: 1 },
      REFUNDS.check,
      NO_REFUND.check,
      { kind: "called", span: "lookup", max: 1 },
      { kind: "noError" },
      { kind: "budget", maxCalls: 9 },
      SAYS_YES.check,
    ]
    const assertions = checks.map((check, at) => ({ assertion: String(at), check }))
    const { of } = await original({}, ...assertions)
    const { experimentId } = await run([blockedAt(of, "notify", [{ name: "refund" }])])
    const page = await account.api.experiments.listTraces(experimentId, { actsDifferently: true })
    const criteria = page.traces[0].criteria.toSorted((a, b) => a.name.localeCompare(b.name))
    expect(
      criteria.map(({ after, notComparedReason }) => notComparedReason ?? after.verdict),
    ).toEqual(["pass", "fail", ...times(6, "missed")])
  })
})

it("checks see a tool call that nothing executed, once, and each item of a list once", async () => {
  const call = (name, id) => ({
    type: "tool-call",
    toolCallId: name,
    toolName: name,
    input: { id },
  })
  const reply = { content: [call("refund", 7), call("lookup", 1)] }
  const model = { name: "chat", type: "llm", output: reply }
  const children = [
    { ...model, children: [model] },
    { name: "lookup", input: [{ id: 1 }] },
  ]
  const checks = [
    NO_REFUND.check,
    { kind: "called", span: "refund", with: { id: 7 }, max: 1 },
    { kind: "called", span: "lookup", max: 1 },
    { kind: "output", includes: [{ tool: "refund" }, { tool: "refund" }] },
    { kind: "output", includes: [{}, { tool: "refund" }] },
  ]
  const { of } = await original(
    { children, output: [{ tool: "refund" }, { tool: "lookup" }] },
    ...checks.map((check, at) => ({ assertion: String(at), check })),
  )
  const { assertions } = await settledVerdicts(account, of)
  expect(Object.fromEntries(assertions.map((each) => [each.assertion, each.verdict]))).toEqual({
    ...["fail", "pass", "pass", "fail", "pass"],
  })
})
