import { randomUUID } from "node:crypto"
import { GraderRerunError, GraderRerunTimeoutError } from "@bitfab/api"
import { verdictAnswer } from "@bitfab/test-support"
import { describe, expect, it } from "vitest"
import { record, refusal, saveDataset, saveGrader, times } from "../../../test/experiments"
import { serveFreshAccounts, serveFreshJudge } from "../../../test/fresh-account"

const judge = await serveFreshJudge()
const { account } = await serveFreshAccounts({ env: judge.env })

describe("saving a grader", () => {
  const named = { traceFunctionKey: "agent", name: "polite" }

  it("upserts by name, edits by id, and clears with an empty string", async () => {
    const { grader, created } = await account.api.graders.save({
      ...named,
      evaluationFocus: "Is polite",
      passCriteria: "Says please",
      model: "judge-large",
    })
    expect([created, grader.external, grader.status]).toEqual([true, false, "active"])
    expect(await account.api.graders.save({ ...named, failCriteria: "Swears" })).toMatchObject({
      created: false,
      grader: { id: grader.id, passCriteria: "Says please", failCriteria: "Swears" },
    })
    expect(
      (
        await account.api.graders.save({
          graderId: grader.id,
          name: "kind",
          passCriteria: "",
          model: "",
        })
      ).grader,
    ).toMatchObject({ name: "kind", evaluationFocus: "Is polite", passCriteria: null, model: null })
  })

  it("hides an archived grader until it is saved again", async () => {
    await account.api.graders.archive(await saveGrader(account, "polite"))
    expect((await account.api.graders.list()).graders).toEqual([])
    expect((await account.api.graders.list({ includeArchived: true })).graders).toHaveLength(1)
    expect((await account.api.graders.save(named)).grader.status).toBe("active")
  })

  it("refuses what cannot be, and stores nothing", async () => {
    const graderId = await saveGrader(account, "first")
    await saveGrader(account, "second")
    for (const [params, reason] of [
      [named, "evaluationFocus"],
      [{ name: "polite" }, "traceFunctionKey"],
      [{ ...named, evaluationFocus: "x", external: true, model: "judge-small" }, "takes no model"],
      [{ ...named, evaluationFocus: "x", model: "unknown" }, "judge-small, judge-large"],
      [{ graderId, external: true }, "fixed when"],
      [{ graderId, name: "second" }, "already named"],
      [{ graderId, traceFunctionKey: "other" }, "cannot move"],
    ] as const) {
      await expect(account.api.graders.save(params)).rejects.toMatchObject(refusal(400, reason))
    }
    expect((await account.api.graders.list()).graders.map(({ name }) => name)).toEqual([
      "second",
      "first",
    ])
  })

  it("pages newest first, and searches names as plain text in any case", async () => {
    for (const name of ["Über 100%", "plain", "über_all"]) await saveGrader(account, name)
    const first = await account.api.graders.list({
      traceFunctionKey: "agent",
      searchQuery: "ÜBER",
      limit: 1,
    })
    const second = await account.api.graders.list({ searchQuery: "ÜBER", cursor: first.nextCursor })
    expect([...first.graders, ...second.graders].map(({ name }) => name)).toEqual([
      "über_all",
      "Über 100%",
    ])
    expect((await account.api.graders.list({ searchQuery: "%" })).graders).toHaveLength(1)
  })
})

describe("posted verdicts", () => {
  it("replace the earlier verdict, and are read by trace or by grader", async () => {
    const graderId = await saveGrader(account, "mine", { external: true })
    const traceIds = await record(account, 2)
    const [traceId] = traceIds
    await account.api.graders.saveVerdictAll(
      traceIds.map((id) => ({ graderId, traceId: id, verdict: "fail", failureDiagnostic: "Rude" })),
    )
    expect(
      await account.api.graders.saveVerdict({
        graderId,
        traceId,
        verdict: "pass",
        reason: "Kind",
        confidence: "High",
      }),
    ).toEqual({ graderId, traceId, verdict: "pass", action: "set" })
    expect(await account.api.graders.getVerdicts({ traceIds: [traceId] })).toEqual([
      {
        traceId,
        traceKind: "production",
        graderId,
        graderName: "mine",
        graderStatus: "active",
        graderType: "external",
        outdated: false,
        isWaiting: false,
        rerunFailure: null,
        by: null,
        overruled: [],
        version: expect.any(String),
        verdict: "pass",
        reason: "Kind",
        failureDiagnostic: null,
        evidence: null,
        confidence: "High",
        source: "live_grader",
        evaluatedAt: expect.any(String),
      },
    ])
    expect(await account.api.graders.getVerdicts({ graderId, limit: 1 })).toHaveLength(1)
    expect(await account.api.graders.getVerdicts({ graderId, traceIds, limit: 1 })).toHaveLength(2)
    await expect(account.api.graders.getVerdicts({})).rejects.toMatchObject(
      refusal(400, "traceIds, graderId"),
    )
  })

  it("are all refused when one is bad", async () => {
    const graderId = await saveGrader(account, "mine", { external: true })
    const [traceId, elsewhere] = await record(account, [{}, { key: "other" }])
    const good = { graderId, traceId, verdict: "pass" } as const
    for (const [bad, expected] of [
      [{ graderId: await saveGrader(account, "judged") }, refusal(400, "external")],
      [{ traceId: elsewhere }, refusal(400, '"other"')],
      [{ traceId: randomUUID() }, refusal(404, "Trace")],
      [{ graderId: randomUUID() }, refusal(404, "Grader")],
    ] as const) {
      await expect(
        account.api.graders.saveVerdictAll([good, { ...good, ...bad }]),
      ).rejects.toMatchObject(expected)
    }
    expect(await account.api.graders.getVerdicts({ graderId })).toEqual([])
  })
})

describe("a dataset rerun", () => {
  it("grades every trace with each grader's own model, overwriting earlier verdicts", async () => {
    const graderIds = [
      await saveGrader(account, "polite"),
      await saveGrader(account, "brief", { model: "judge-large" }),
    ]
    const traceIds = await record(account, 3)
    const id = await saveDataset(account, "set", { traceIds, graderIds })
    expect(await account.api.datasets.rerunGraders(id)).toMatchObject({
      joinedExisting: false,
      run: {
        status: "completed",
        graderIds,
        progress: null,
        error: null,
        result: { tracesGraded: 3, gradersRun: 2 },
      },
    })
    expect(
      new Set(judge.requests.map(({ model, data }) => `${model}: ${data.claim.assertion}`)),
    ).toEqual(new Set(["judge-small: The run is polite", "judge-large: The run is brief"]))

    judge.reply = (request) => ({ answer: verdictAnswer(request, "abstained") })
    await account.api.datasets.rerunGraders(id, { graderIds: [graderIds[1]] })
    const verdicts = await account.api.graders.getVerdicts({ traceIds })
    expect(verdicts.map(({ graderName, verdict }) => `${graderName} ${verdict}`).sort()).toEqual([
      ...times(3, "brief fail"),
      ...times(3, "polite pass"),
    ])
  })

  it("goes on after a time-out, and is joined by the same request", async () => {
    let release = () => {}
    const held = new Promise<undefined>((resolve) => {
      release = () => resolve(undefined)
    })
    judge.reply = () => held
    const id = await saveDataset(account, "set", {
      traceIds: await record(account, 2),
      graderIds: [await saveGrader(account, "polite")],
    })
    const timeout = await account.api.datasets
      .rerunGraders(id, { timeoutMs: 30 })
      .catch((error) => error)
    expect(timeout).toBeInstanceOf(GraderRerunTimeoutError)
    const runId = timeout.run.id
    expect(await account.api.datasets.getGraderRerun(id)).toMatchObject({
      id: runId,
      progress: { completedTraces: 0, totalTraces: 2, graderCount: 1 },
    })
    expect(
      await account.api.http.request("POST /datasets/:datasetId/rerunGraders", { datasetId: id }),
    ).toMatchObject({ joinedExisting: true, run: { id: runId } })

    release()
    await expect
      .poll(() => account.api.datasets.getGraderRerun(id, runId))
      .toMatchObject({ status: "completed" })
    expect(judge.requests).toHaveLength(2)
    expect(await account.api.datasets.getGraderRerun(id)).toBeNull()
    expect(
      await account.api.datasets.getGraderRerun(await saveDataset(account, "another"), runId),
    ).toBeNull()
  })

  it("errors when the judge fails, and keeps the earlier verdict", async () => {
    const traceIds = await record(account, 1)
    const id = await saveDataset(account, "set", {
      traceIds,
      graderIds: [await saveGrader(account, "polite")],
    })
    await account.api.datasets.rerunGraders(id)
    judge.reply = () => ({ status: 400, message: "No such model" })
    const error = await account.api.datasets.rerunGraders(id).catch((thrown) => thrown)
    expect(error).toBeInstanceOf(GraderRerunError)
    expect(error.run).toMatchObject({
      status: "errored",
      error: expect.stringContaining(traceIds[0]),
    })
    expect(await account.api.graders.getVerdicts({ traceIds })).toMatchObject([{ verdict: "pass" }])
  })

  it("refuses an unassigned grader, and a dataset with none", async () => {
    const id = await saveDataset(account, "set")
    const graderIds = [await saveGrader(account, "polite")]
    await expect(account.api.datasets.rerunGraders(id, { graderIds })).rejects.toMatchObject(
      refusal(400, graderIds[0]),
    )
    await expect(account.api.datasets.rerunGraders(id)).rejects.toMatchObject(
      refusal(400, "No grader"),
    )
  })
})
