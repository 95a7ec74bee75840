import { randomUUID } from "node:crypto"
import { verdictAnswer } from "@bitfab/test-support"
import { describe, expect, it } from "vitest"
import {
  complete,
  missed,
  record,
  refusal,
  replay,
  saveDataset,
  saveGrader,
  settled,
  start,
} from "../../test/experiments"
import { serveFreshAccounts, serveFreshJudge } from "../../test/fresh-account"
import { approved } from "../../test/scoring"

const judge = await serveFreshJudge()
const { account } = await serveFreshAccounts({ env: judge.env })

async function gradersOf(experimentId: string) {
  const { graders } = await account.api.http.request("GET /experiments/:experimentId/overview", {
    experimentId,
  })
  return Object.fromEntries(
    graders.map(({ name, verdicts }) => [name, `${verdicts.passing}/${verdicts.failing}`]),
  )
}

async function finishedRun(options = {}) {
  const [of] = await record(account, 1)
  const { experimentId } = await start(account, { traceIds: [of], ...options })
  await replay(account, experimentId, [{ of }])
  await complete(account, experimentId)
  return experimentId
}

describe("an experiment's graders", () => {
  it("are its own and its dataset's at completion, frozen from then on", async () => {
    const [own, early, late, archived, after] = await Promise.all(
      ["own", "early", "late", "archived", "after"].map((name) => saveGrader(account, name)),
    )
    const [of] = await record(account, 1)
    const datasetId = await saveDataset(account, "set", {
      traceIds: [of],
      graderIds: [early, archived],
    })
    const { experimentId } = await start(account, { datasetId, graderIds: [own] })
    await replay(account, experimentId, [{ of }])
    await account.api.datasets.addGraders(datasetId, [late])
    await account.api.graders.archive(archived)
    expect((await account.api.experiments.getRollup(experimentId)).totals.awaitingVerdicts).toBe(1)
    expect(judge.requests).toEqual([])

    await complete(account, experimentId)
    await settled(account, experimentId)
    await account.api.datasets.removeGraders(datasetId, [early])
    await account.api.datasets.addGraders(datasetId, [after])
    await complete(account, experimentId)
    expect(await gradersOf(experimentId)).toEqual({
      own: "1/0",
      early: "1/0",
      late: "1/0",
      archived: "0/0",
    })
    expect(judge.requests).toHaveLength(3)
    expect(await account.api.graders.getVerdicts({ traceIds: [of] })).toEqual([])
  })

  it("compare with their own verdict on the original, and leave missed items alone", async () => {
    const traceIds = await record(account, 2)
    const datasetId = await saveDataset(account, "set", {
      traceIds,
      graderIds: [await saveGrader(account, "polite")],
    })
    await account.api.datasets.rerunGraders(datasetId)
    judge.reply = (request) => ({ answer: verdictAnswer(request, "fail", "It swore.") })
    const { experimentId } = await start(account, { datasetId })
    await replay(account, experimentId, [{ of: traceIds[0] }, { of: traceIds[1], outcome: missed }])
    await complete(account, experimentId)
    const gate = await settled(account, experimentId)
    expect(gate.regressed).toMatchObject({
      count: 1,
      items: [
        {
          criterion: {
            kind: "grader",
            before: { verdict: "pass" },
            after: { verdict: "fail", reason: "It swore." },
          },
        },
      ],
    })
    expect(judge.requests).toHaveLength(3)
  })

  it("never read a judge's failure as a pass or a regression", async () => {
    const [of] = await record(account, [{ output: "no" }])
    await approved(account, of, { assertion: "Says yes", check: { kind: "output", equals: "yes" } })
    judge.reply = () => ({ text: "{}" })
    const { experimentId } = await start(account, {
      graderIds: [await saveGrader(account, "polite")],
    })
    await replay(account, experimentId, [{ of, output: "yes" }])
    await complete(account, experimentId)
    const gate = await settled(account, experimentId)
    expect(gate.awaiting.items).toMatchObject([
      { criterion: { name: "polite", after: { verdict: "error" } } },
    ])
    expect(gate.totals).toMatchObject({
      succeeded: 0,
      failed: 0,
      awaitingVerdicts: 0,
      ungradable: 1,
    })
    expect((await account.api.experiments.getRollup(experimentId)).rollup.traces).toMatchObject({
      fixed: 0,
      regressed: 0,
    })
  })

  it("do not regrade a finished run when attached, until a rerun", async () => {
    const experimentId = await finishedRun()
    const graderId = await saveGrader(account, "polite")
    const skipped = await saveGrader(account, "elsewhere", { traceFunctionKey: "other" })
    expect(await account.api.experiments.addGraders(experimentId, [graderId, skipped])).toEqual({
      addedGraderIds: [graderId],
      alreadyAssignedGraderIds: [],
      skippedGraderIds: [skipped],
    })
    expect(await settled(account, experimentId)).toMatchObject({
      verdicts: { passing: 0, failing: 0 },
      awaiting: { count: 0 },
    })
    expect((await account.api.experiments.rerunGraders(experimentId)).run.result).toEqual({
      tracesGraded: 1,
      gradersRun: 1,
    })
    expect(await gradersOf(experimentId)).toEqual({ polite: "1/0" })
    expect(
      (await account.api.experiments.removeGraders(experimentId, [graderId])).removedGraderIds,
    ).toEqual([graderId])
    expect((await account.api.experiments.getRollup(experimentId)).rollup.verdicts.passing).toBe(0)
  })

  it("wait on an interrupted run until it is marked finished, then grade late replays too", async () => {
    const traceIds = await record(account, 2)
    const { experimentId } = await start(account, {
      graderIds: [await saveGrader(account, "polite")],
    })
    await replay(account, experimentId, [{ of: traceIds[0] }])
    await account.api.experiments.update(experimentId, { status: "interrupted" })
    await expect(account.api.experiments.rerunGraders(experimentId)).rejects.toMatchObject(
      refusal(400, "interrupted"),
    )
    expect((await settled(account, experimentId)).verdicts.passing).toBe(0)
    await account.api.experiments.update(experimentId, { status: "completed" })
    expect(await settled(account, experimentId)).toMatchObject({
      verdicts: { passing: 1 },
      unfinishedAttempts: 1,
    })
    await replay(account, experimentId, [{ of: traceIds[1] }])
    expect(await settled(account, experimentId)).toMatchObject({
      verdicts: { passing: 2 },
      unfinishedAttempts: 0,
    })
  })

  it("count a dataset's external grader where its verdicts are posted, and await an attached one", async () => {
    const graderId = await saveGrader(account, "mine", { external: true })
    const [of] = await record(account, 1)
    const { experimentId } = await start(account, {
      datasetId: await saveDataset(account, "set", { traceIds: [of], graderIds: [graderId] }),
    })
    const [traceId] = await replay(account, experimentId, [{ of }])
    await complete(account, experimentId)
    expect((await settled(account, experimentId)).awaiting.count).toBe(0)
    await account.api.graders.saveVerdict({ graderId, traceId, verdict: "fail" })
    expect(await gradersOf(experimentId)).toEqual({ mine: "0/1" })
    expect(
      (await settled(account, await finishedRun({ graderIds: [graderId] }))).awaiting.items,
    ).toMatchObject([{ reason: expect.stringContaining("not been posted") }])
  })

  it("await a dataset's external grader on a trace whose original it has scored", async () => {
    const graderId = await saveGrader(account, "theirs", { external: true })
    const [of] = await record(account, 1)
    await account.api.graders.saveVerdict({ graderId, traceId: of, verdict: "pass" })
    const { experimentId } = await start(account, {
      datasetId: await saveDataset(account, "scored", { traceIds: [of], graderIds: [graderId] }),
    })
    await replay(account, experimentId, [{ of }])
    await complete(account, experimentId)
    const { notCompared } = (await settled(account, experimentId)).account
    expect(notCompared).toMatchObject([{ reason: "not-judged", traces: 1 }])
  })

  it("are added to a group's current members, whose missing grades are queued", async () => {
    const experimentGroupId = randomUUID()
    const finished = await finishedRun({ experimentGroupId })
    const { experimentId: running } = await start(account, { experimentGroupId })
    const input = { experimentGroupId, graderIds: [await saveGrader(account, "polite")] }
    const added = await account.api.http.request(
      "POST /experimentGroups/:experimentGroupId/graders",
      input,
    )
    expect([added.experiments.length, added.queuedEvaluations]).toEqual([2, 1])
    await settled(account, finished)
    expect([await gradersOf(finished), await gradersOf(running)]).toEqual([
      { polite: "1/0" },
      { polite: "0/0" },
    ])
    expect(
      (await account.api.http.request("POST /experimentGroups/:experimentGroupId/graders", input))
        .queuedEvaluations,
    ).toBe(0)
    expect(await gradersOf(await finishedRun({ experimentGroupId }))).toEqual({})
    await account.api.http.request("POST /experimentGroups/:experimentGroupId/removeGraders", input)
    expect([await gradersOf(finished), await gradersOf(running)]).toEqual([{}, {}])
  })
})
