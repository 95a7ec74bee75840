import {
  accountAt,
  buildTrace,
  databaseUrlFor,
  sendRecords,
  startTestServer,
  temporaryFolder,
  verdictAnswer,
} from "@bitfab/test-support"
import { afterAll, expect, onTestFinished, test } from "vitest"
import {
  complete,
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
import {
  exportText,
  jsonLines,
  otlpRequest,
  otlpTraceId,
  runImport,
  scratchFiles,
} from "../../../test/interchange"
import { calling, failingIds, finishAllJobs, saveRule } from "../../../test/rules"
import { gate } from "../../../test/scoring"
import { startServer } from "../../app/start-server"

const judge = await serveFreshJudge()
const folder = temporaryFolder()
afterAll(() => folder.remove())
const env = { ...judge.env, BITFAB_LIVE_DAILY_CAP: "5", BITFAB_JUDGE_CONCURRENCY: "1" }
const { server, account } = await serveFreshAccounts({ dataDir: folder.path, env })
const writeFile = scratchFiles()
const careless = calling("cancel")

async function membersOf(datasetId) {
  return (await account.api.http.request("GET /datasets/:datasetId/traces", { datasetId })).traceIds
}

async function scoredIds(graderId) {
  await finishAllJobs(server)
  const verdicts = await account.api.graders.getVerdicts({ graderId, limit: 200 })
  return verdicts.map(({ traceId }) => traceId).sort()
}

function otlpSpans(sketches, agoMs = 0) {
  const at = (id) => `${Date.now() - agoMs - 1000 + id}000000`
  return otlpRequest(
    sketches.map((span) => ({ ...span, startTimeUnixNano: at(span.id), endTimeUnixNano: at(999) })),
  )
}

function postOtlp(request) {
  const headers = { "content-type": "application/json" }
  return account.api.http.send("/v1/traces", {
    method: "POST",
    headers,
    body: JSON.stringify(request),
  })
}

test("a live rule scores what arrives from then on, and its failures join a dataset", async () => {
  await record(account, [careless])
  const datasetId = await saveDataset(account, "Failures")
  const graderId = await saveRule(account, { live: { datasetId } })
  await saveRule(account, { name: "Not live" })
  const [passes, fails] = await record(account, [
    calling("lookUp", "cancel"),
    careless,
    { ...careless, key: "other" },
  ])
  await expect.poll(() => failingIds(account)).toEqual([fails])
  expect(await scoredIds(graderId)).toEqual([passes, fails].sort())
  expect(await account.api.graders.getVerdicts({ traceIds: [fails] })).toHaveLength(1)
  expect(await membersOf(datasetId)).toEqual([fails])

  await account.api.graders.save({ graderId, live: false })
  await record(account, [careless])
  expect(await scoredIds(graderId)).toHaveLength(2)
})

test("replays, seeds, unfinished traces and history are not production", async () => {
  const elsewhere = await server.newAccount()
  await record(elsewhere, [careless])
  const [original] = await record(account, [{}])
  const datasetId = await saveDataset(account, "Failures")
  const graderId = await saveRule(account, { live: { datasetId } })
  const cancels = (trace) => [
    { trace, id: 1 },
    { trace, id: 2, parent: 1, name: "cancel" },
  ]

  await record(account, [{ ...careless, seeded: true }])
  await sendRecords(account, buildTrace(careless).records.slice(1))
  await runImport(account, [
    writeFile(await exportText(elsewhere)),
    writeFile(jsonLines([otlpSpans(cancels(1))])),
  ])
  await postOtlp(otlpSpans(cancels(2), 25 * 3_600_000))
  await postOtlp(otlpSpans(cancels(3)))
  expect(await scoredIds(graderId)).toEqual([otlpTraceId(3)])
  expect(await failingIds(account, { calledTool: "cancel" })).toHaveLength(6)

  const { experimentId } = await start(account, { traceIds: [original] })
  await replay(account, experimentId, [{ ...careless, of: original }])
  expect(await scoredIds(graderId)).toHaveLength(3)
  expect(await membersOf(datasetId)).toEqual([otlpTraceId(3)])
  const kinds = (await account.api.graders.getVerdicts({ graderId })).map((each) => each.traceKind)
  expect(kinds.sort()).toEqual(["production", "production", "replay"])
})

test("an OpenTelemetry trace is given time for its late spans, and is scored again after one", async () => {
  const datasetId = await saveDataset(account, "Failures")
  const graderId = await saveRule(account, { live: { datasetId } })
  const verdict = async () => {
    await finishAllJobs(server)
    return (await account.api.graders.getVerdicts({ graderId })).map((each) => each.verdict)
  }
  const { db } = server.services
  await postOtlp(otlpSpans([{ id: 1 }, { id: 300, parent: 1, name: "cancel" }]))
  const [{ runAt }] = await db.selectFrom("jobs").select("runAt").execute()
  expect(Date.parse(runAt)).toBeGreaterThan(Date.now())
  await postOtlp(otlpSpans([{ id: 2, parent: 1, name: "lookUp" }], 200))
  expect(await verdict()).toEqual(["pass"])
  expect(await membersOf(datasetId)).toEqual([])

  await account.api.graders.save({ graderId, check: { kind: "notCalled", span: "refund" } })
  await postOtlp(otlpSpans([{ id: 4, parent: 1, name: "think" }]))
  expect(await verdict()).toEqual(["pass"])
  await postOtlp(otlpSpans([{ id: 5, parent: 1, name: "refund" }]))
  expect(await verdict()).toEqual(["fail"])

  // A failure is acted on once, so a trace that someone took out stays out.
  const removed = await account.api.datasets.removeTraces(datasetId, [otlpTraceId()])
  expect(removed.removedTraceIds).toEqual([otlpTraceId()])
  await postOtlp(otlpSpans([{ id: 6, parent: 1, name: "refund" }]))
  expect(await verdict()).toEqual(["fail"])
  expect(await membersOf(datasetId)).toEqual([])
})

test("a sample is about its share of the traces", async () => {
  const graderId = await saveRule(account, { live: { sampleRate: 0.25 } })
  await record(account, 400)
  const { length } = await scoredIds(graderId)
  // Six standard deviations each way.
  expect(length).toBeGreaterThan(48)
  expect(length).toBeLessThan(152)
})

test("a dataset stops taking failures when it is full or archived, and the grader says so", async () => {
  const { graders, datasets, http } = account.api
  const { dataset: foreign } = await datasets.save({ traceFunctionKey: "other", name: "Other" })
  await expect(saveRule(account, { live: { datasetId: foreign.id } })).rejects.toMatchObject(
    refusal(400, 'belongs to "other"'),
  )
  const datasetId = await saveDataset(account, "Failures")
  const graderId = await saveRule(account, { check: { kind: "noError" }, live: { datasetId } })
  await record(account, times(1005, { error: "Down" }))
  await finishAllJobs(server)
  expect(await membersOf(datasetId)).toHaveLength(1000)
  expect(await http.request("POST /traces/count", { failedGraderId: graderId })).toMatchObject({
    total: 1005,
  })
  expect((await graders.getLiveStatus(graderId)).dataset.stopped).toContain("1,000 traces")

  await datasets.removeTraces(datasetId, (await membersOf(datasetId)).slice(0, 10))
  await http.request("PATCH /datasets/:datasetId", { datasetId, archived: true })
  await record(account, [{ error: "Down" }])
  await finishAllJobs(server)
  expect(await membersOf(datasetId)).toHaveLength(990)
  expect((await graders.getLiveStatus(graderId)).dataset.stopped).toContain("archived")
})

test("two servers share a model grader's daily cap, and score every trace by the rules", async () => {
  const second = await startServer({
    port: 0,
    dataDir: folder.path,
    databaseUrl: await databaseUrlFor(folder.path),
    env,
  })
  onTestFinished(() => second.close())
  const both = [account, accountAt(second.url, account.config.apiKey)]
  judge.reply = (request) => ({ answer: verdictAnswer(request, "fail") })
  const datasetId = await saveDataset(account, "Rude")
  const graderId = await saveGrader(account, "Polite", { live: { datasetId } })
  const ruleId = await saveRule(account, { live: true })
  for (let round = 0; round < 4; round++) {
    for (const each of both) await record(each, times(2, careless))
  }
  const judged = await scoredIds(graderId)
  expect(judged).toHaveLength(5)
  expect(judge.requests).toHaveLength(5)
  expect(await membersOf(datasetId)).toEqual(judged)
  expect(await failingIds(account, { failedGraderId: ruleId })).toHaveLength(16)
  const today = async () => (await account.api.graders.getLiveStatus(graderId)).today
  expect(await today()).toEqual({ cap: 5, sent: 5, overCap: 11, errors: 0, lastError: null })

  await server.services.db.updateTable("liveUsage").set({ day: "2020-01-01" }).execute()
  await record(account, 1)
  expect(await scoredIds(graderId)).toHaveLength(6)
  expect(await today()).toEqual({ cap: 5, sent: 1, overCap: 0, errors: 0, lastError: null })
})

test("an experiment is judged while the judge hangs on production, and switching off drops the backlog", async () => {
  const hanging = gate()
  onTestFinished(hanging.open)
  judge.reply = ({ data }) =>
    data.claim.assertion.includes("Live") ? hanging.opened.then(() => undefined) : undefined
  const graderId = await saveGrader(account, "Live", { live: true })
  const traceIds = await record(account, 3)
  await expect.poll(() => judge.requests).toHaveLength(1)

  const graderIds = [await saveGrader(account, "Brief")]
  const { experimentId } = await start(account, { traceIds, graderIds })
  await replay(
    account,
    experimentId,
    traceIds.map((of) => ({ of })),
  )
  await complete(account, experimentId)
  await settled(account, experimentId)
  expect(await account.api.graders.getVerdicts({ graderId: graderIds[0] })).toHaveLength(3)

  await account.api.graders.save({ graderId, live: false })
  hanging.open()
  expect(await scoredIds(graderId)).toHaveLength(1)
})

test("a save keeps the live settings that it omits", async () => {
  const datasetId = await saveDataset(account, "Failures")
  const graderId = await saveRule(account, { live: { sampleRate: 0.5, datasetId } })
  const save = async (live) => (await account.api.graders.save({ graderId, live })).grader.live
  expect(await save(true)).toEqual({ sampleRate: 0.5, datasetId })
  expect(await save({ sampleRate: 0.2 })).toEqual({ sampleRate: 0.2, datasetId })
  expect(await save({ datasetId: null })).toEqual({ sampleRate: 0.2, datasetId: null })
  expect(await save(false)).toBeNull()
  expect(await save(true)).toEqual({ sampleRate: 1, datasetId: null })
})

test("the status counts the production traces that the judge refused, and says why", async () => {
  const graderId = await saveGrader(account, "Polite", { live: true })
  const traceIds = await record(account, 1)
  await finishAllJobs(server)
  judge.reply = () => ({ status: 400, message: "Unknown model" })
  await record(account, 3)
  const { experimentId } = await start(account, { traceIds, graderIds: [graderId] })
  await replay(account, experimentId, [{ of: traceIds[0] }])
  await complete(account, experimentId)
  expect(await scoredIds(graderId)).toHaveLength(5)
  expect((await account.api.graders.getLiveStatus(graderId)).today).toMatchObject({
    sent: 4,
    errors: 3,
    lastError: expect.stringContaining("400"),
  })
  const { total } = await account.api.traces.overview({ traceFunctionKey: "agent" })
  expect(total).toMatchObject({ runs: 4, scoredRuns: 1, undecidedRuns: 3 })
})

test("traces that wait for the judge during an edit are judged by the new wording", async () => {
  const hanging = gate()
  onTestFinished(hanging.open)
  judge.reply = () => hanging.opened.then(() => undefined)
  const graderId = await saveGrader(account, "Polite", { live: true })
  await record(account, 3)
  await expect.poll(() => judge.requests).toHaveLength(1)
  await account.api.graders.save({ graderId, evaluationFocus: "Says thanks" })
  hanging.open()
  await finishAllJobs(server)
  const verdicts = await account.api.graders.getVerdicts({ graderId })
  expect(verdicts.map(({ outdated }) => outdated).sort()).toEqual([false, false, true])
})

test("a malformed cap stops the start", async () => {
  await expect(startTestServer({ env: { BITFAB_LIVE_DAILY_CAP: "many" } })).rejects.toThrow(
    "BITFAB_LIVE_DAILY_CAP must be a whole number",
  )
})
