import { colleagueOf, ingestTraces } from "@bitfab/test-support"
import { expect, onTestFinished, test } from "vitest"
import { serveFreshAccounts, serveFreshJudge } from "../../../test/fresh-account"
import { gate, replayOf } from "../../../test/scoring"

const judge = await serveFreshJudge()
const { account } = await serveFreshAccounts({
  env: { ...judge.env, BITFAB_JUDGE_CONCURRENCY: "1" },
})
const polite = { traceFunctionKey: "agent", name: "Polite", evaluationFocus: "Tone" }

async function gradedDataset(count) {
  const { api } = account
  const traces = await ingestTraces(
    account,
    Array.from({ length: count }, () => ({ output: "Done" })),
  )
  const traceIds = traces.map(({ traceId }) => traceId)
  const { id: graderId } = (await api.graders.save(polite)).grader
  const { id: datasetId } = (await api.datasets.save({ traceFunctionKey: "agent", name: "All" }))
    .dataset
  await api.datasets.addTraces(datasetId, traceIds)
  await api.datasets.addGraders(datasetId, [graderId])
  await api.datasets.rerunGraders(datasetId)
  const grades = async () =>
    (await api.http.request("GET /datasets/:datasetId/grades", { datasetId })).verdicts
  return { traceIds, graderId, datasetId, grades }
}

test("createOnly neither overwrites a grader nor revives it, and an outdated edit is refused", async () => {
  const { graders } = account.api
  const { grader } = await graders.save({ ...polite, createOnly: true })
  const archived = await graders.archive(grader.id)
  const again = graders.save({ ...polite, evaluationFocus: "Other", createOnly: true })
  await expect(again).rejects.toThrow('already named "Polite"')
  const outdated = graders.save({
    graderId: grader.id,
    name: "Kind",
    expectedVersion: grader.version,
  })
  await expect(outdated).rejects.toMatchObject({ status: 409 })
  expect(await graders.get(grader.id)).toEqual(archived)
})

test("a person's verdict outranks the grader's through a rerun, until they take it back", async () => {
  const {
    traceIds: [traceId],
    graderId,
    datasetId,
    grades,
  } = await gradedDataset(1)
  const ann = await colleagueOf(account, "Ann")
  const [{ version: expectedVersion, reason }] = await grades()
  const target = { traceId, graderId }
  const overrule = { ...target, verdict: "fail" as const, reason: "Curt", expectedVersion }
  await ann.api.graders.overrule(overrule)
  await expect(account.api.graders.overrule(overrule)).rejects.toMatchObject({ status: 409 })
  await account.api.datasets.rerunGraders(datasetId)
  expect(await account.api.graders.getVerdicts({ graderId, verdict: "fail" })).toMatchObject([
    { source: "human", reason: "Curt", by: { fullName: "Ann" }, overruled: [{ verdict: "pass" }] },
  ])
  await expect(account.api.graders.undoOverrule(target)).rejects.toThrow("someone else's")
  expect(await ann.api.graders.undoOverrule(target)).toMatchObject({
    verdict: "pass",
    reason,
    overruled: [],
  })
})

test("overruling a grader on a replay changes its experiment's result, and undo changes it back", async () => {
  const {
    traceIds: [original],
    graderId,
  } = await gradedDataset(1)
  const { api } = account
  const { traceId, experimentId } = await replayOf(account, original, { output: "Done" })
  await api.http.request("POST /replay/complete", { experimentId })
  await api.experiments.addGraders(experimentId, [graderId])
  await api.experiments.rerunGraders(experimentId)
  const regressed = async () =>
    (await api.http.request("GET /experiments/:experimentId/gate", { experimentId })).account.traces
      .regressed
  await api.graders.overrule({ traceId, graderId, verdict: "fail", reason: "Curt" })
  expect(await regressed()).toBe(1)
  await api.graders.undoOverrule({ traceId, graderId })
  expect(await regressed()).toBe(0)
})

test("a verdict that a rerun failed to replace says so, until one succeeds", async () => {
  const { datasetId, grades } = await gradedDataset(2)
  judge.reply = () => ({ status: 401, message: "Bad key" })
  await expect(account.api.datasets.rerunGraders(datasetId)).rejects.toThrow("401")
  const failed = { verdict: "pass", rerunFailure: expect.stringContaining("401") }
  expect(await grades()).toMatchObject([failed, failed])
  const latest = { datasetId, latest: true }
  const { run } = await account.api.http.request("GET /datasets/:datasetId/rerunGraders", latest)
  expect(run.status).toBe("errored")

  judge.reply = () => undefined
  await account.api.datasets.rerunGraders(datasetId)
  expect(await grades()).toMatchObject([{ rerunFailure: null }, { rerunFailure: null }])
})

test("cancelling a rerun whose judge hangs ends it, and frees the judge for the next", async () => {
  const { datasetId, grades } = await gradedDataset(2)
  const { api } = account
  const [asked, answered] = [gate(), gate()]
  onTestFinished(answered.open)
  judge.reply = () => {
    asked.open()
    return answered.opened
  }
  const { run } = await api.http.request("POST /datasets/:datasetId/rerunGraders", { datasetId })
  await asked.opened
  expect(await grades()).toMatchObject([{ isWaiting: true }, { isWaiting: true }])

  expect(await api.graders.cancelRerun(run.id)).toBe(2)
  const cause = "Owner cancelled the rerun."
  expect(await api.datasets.getGraderRerun(datasetId, run.id)).toMatchObject({
    status: "errored",
    error: cause,
  })
  const cancelled = { verdict: "pass", isWaiting: false, rerunFailure: cause }
  expect(await grades()).toMatchObject([cancelled, cancelled])
  judge.reply = () => undefined
  expect((await api.datasets.rerunGraders(datasetId, { timeoutMs: 60_000 })).run.status).toBe(
    "completed",
  )
})

test("a grader's verdicts come in pages that repeat and skip none, though they share a time", async () => {
  const { api } = account
  const traces = await ingestTraces(
    account,
    Array.from({ length: 7 }, () => ({})),
  )
  const { id: graderId } = (await api.graders.save({ ...polite, external: true })).grader
  await api.graders.saveVerdictAll(
    traces.map(({ traceId }) => ({ traceId, graderId, verdict: "pass" })),
  )
  const read = (cursor?) => api.http.request("GET /graderVerdicts", { graderId, limit: 4, cursor })
  const first = await read()
  const second = await read(first.nextCursor)
  const ids = (rows) => rows.map(({ traceId }) => traceId)
  expect(ids([...first.verdicts, ...second.verdicts])).toEqual(ids(traces).sort())
  expect(second.nextCursor).toBeNull()
})
