import {
  accountAt,
  buildTrace,
  databaseUrlFor,
  ingestTrace,
  ingestTraces,
  sendRecords,
  startFakeJudge,
  startServerProcess,
  startTestServer,
  temporaryFolder,
  verdictAnswer,
} from "@bitfab/test-support"
import { expect, onTestFinished, test } from "vitest"
import {
  approve,
  approved,
  gate,
  settledVerdicts,
  startExperiment,
  startJudgedServer,
} from "../../test/scoring"
import { now } from "../base/db/columns"
import { MAX_ATTEMPTS } from "../jobs/lease"
import { JOBS_QUEUED } from "../jobs/queue"
import { ASSERTION_JOB } from "../scoring/verdicts/queue-judging"
import { startServer } from "./start-server"

const { server, judge } = await startJudgedServer({ BITFAB_JUDGE_CONCURRENCY: "2" })
const never = () => new Promise<never>(() => {})

async function approveMany(account: Parameters<typeof approve>[0], count: number) {
  const { traceId } = await ingestTrace(account)
  const assertions = Array.from({ length: count }, (_, at) => ({ assertion: `Claim ${at}` }))
  const saved = await account.api.traces.saveAssertions({
    traceId,
    assertions,
    skipGuidedRewrite: true,
  })
  await approve(account, traceId, ...saved.map(({ id }) => id))
  return traceId
}

function dataFolder() {
  const folder = temporaryFolder()
  onTestFinished(() => folder.remove())
  return folder.path
}

test("only so many model calls run at once, and checks do not wait behind them", async () => {
  const answering = gate()
  judge.reply = () => answering.opened.then(() => undefined)
  const slowTraceId = await approveMany(server, 6)
  await expect.poll(() => judge.requests.length).toBe(2)

  const { traceId } = await ingestTrace(server)
  await approved(server, traceId, { assertion: "Does not throw", check: { kind: "noError" } })
  expect((await settledVerdicts(server, traceId)).verdict).toBe("pass")
  expect(judge.requests).toHaveLength(2)
  await approved(server, traceId, { assertion: "Is kind" })
  expect(await server.api.verdicts.get(traceId)).toMatchObject({ verdict: null, passed: 1 })
  answering.open()
  expect((await settledVerdicts(server, slowTraceId)).passed).toBe(6)
  expect((await settledVerdicts(server, traceId)).verdict).toBe("pass")
})

test("every check of a large replay is decided", async () => {
  const originals = await ingestTraces(server, Array(5).fill({ output: 0 }))
  for (const { traceId } of originals) {
    await approved(server, traceId, { assertion: "Is zero", check: { kind: "output", equals: 0 } })
  }
  const experimentId = await startExperiment(
    server,
    originals.map((each) => each.traceId),
    100,
  )
  const replays = originals.flatMap(({ traceId: originalTraceId }) =>
    Array.from({ length: 100 }, (_, attempt) => ({
      output: attempt % 2,
      replay: { experimentId, originalTraceId, attempt },
    })),
  )
  await ingestTraces(server, replays)
  const read = () => server.api.experiments.getRollup(experimentId)
  await expect.poll(async () => (await read()).totals.judging).toBe(0)
  expect((await read()).rollup.checks).toMatchObject({ passing: 250, failing: 250 })
})

test("an original that is still arriving is judged once it is whole", async () => {
  const { traceId, records } = buildTrace({ children: [{ name: "refund" }] })
  await sendRecords(server, records.slice(0, 1))
  await approved(server, traceId, {
    assertion: "Refunds",
    check: { kind: "called", span: "refund" },
  })
  await approved(server, traceId, { assertion: "Is kind" })
  const putBack = server.services.db
    .selectFrom("jobs")
    .select("id")
    .where("leaseId", "is", null)
    .where("runAt", ">", now(500))
  await expect.poll(() => putBack.execute()).toHaveLength(2)
  await sendRecords(server, records.slice(1))
  expect((await settledVerdicts(server, traceId)).passed).toBe(2)
  expect(judge.requests).toMatchObject([{ data: { trace: { spans: [{}, { name: "refund" }] } } }])
})

test("a provider that keeps failing is given up on, with its last answer as the reason", async () => {
  judge.reply = () => ({ status: 503, message: "Overloaded", headers: { "retry-after-ms": "1" } })
  const { assertions } = await settledVerdicts(server, await approveMany(server, 1))
  expect(assertions[0]?.awaitingReason).toContain("HTTP 503 (Overloaded)")
  expect(judge.requests).toHaveLength(MAX_ATTEMPTS)
})

test("a Retry-After date holds back the other jobs too", async () => {
  const until = new Date(Math.ceil(Date.now() / 1000) * 1000 + 1000)
  judge.reply = ({ receivedAt }) =>
    receivedAt < until.getTime()
      ? { status: 429, headers: { "retry-after": until.toUTCString() } }
      : undefined
  expect((await settledVerdicts(server, await approveMany(server, 6))).passed).toBe(6)
  // Only the two that had already been sent are refused.
  expect(judge.requests.length).toBeLessThanOrEqual(8)
})

async function startAgain(options) {
  return startServer({ ...options, port: 0, databaseUrl: await databaseUrlFor(options.dataDir) })
}

test("when two servers run one job, only the holder of its lease writes a verdict", async () => {
  const options = { dataDir: dataFolder(), env: { ...judge.env, BITFAB_JUDGE_CONCURRENCY: "1" } }
  const stalled = await startTestServer(options)
  onTestFinished(() => stalled.close())
  const late = gate()
  judge.reply = (request) =>
    judge.requests.length === 1
      ? late.opened.then(() => ({ answer: verdictAnswer(request, "fail") }))
      : undefined
  const traceId = await approveMany(stalled, 1)
  await expect.poll(() => judge.requests.length).toBe(1)

  const other = await startAgain(options)
  await expect
    .poll(async () => {
      // As if the first server had stalled past the end of its lease.
      await other.services.db
        .updateTable("jobs")
        .set({ runAt: now() })
        .where("attempts", "=", 1)
        .execute()
      other.services.events.dispatchEvent(new CustomEvent(JOBS_QUEUED, { detail: [ASSERTION_JOB] }))
      return (await stalled.api.verdicts.get(traceId))?.verdict
    })
    .toBe("pass")
  await other.close()

  late.open()
  // Its one slot is free for this only after it has dealt with the late answer.
  await settledVerdicts(stalled, await approveMany(stalled, 1))
  expect((await stalled.api.verdicts.get(traceId))?.verdict).toBe("pass")
})

test("a server that is stopped hands its jobs to its next start at once", async () => {
  const options = { dataDir: dataFolder(), env: judge.env }
  const first = await startTestServer(options)
  judge.reply = never
  const traceId = await approveMany(first, 1)
  await expect.poll(() => judge.requests.length).toBe(1)
  await first.close()

  judge.reply = () => undefined
  const second = await startAgain(options)
  onTestFinished(() => second.close())
  const account = accountAt(second.url, first.config.apiKey)
  expect((await settledVerdicts(account, traceId)).verdict).toBe("pass")
})

test("a server killed mid-run finishes the judging after a restart, one verdict each", async () => {
  const model = await startFakeJudge(() => (model.requests.length > 3 ? never() : undefined))
  onTestFinished(() => model.close())
  const args = ["--data", dataFolder()]
  const killed = await startServerProcess(args, model.env)
  onTestFinished(() => void killed.child.kill("SIGKILL"))
  const traceId = await approveMany(killed, 10)
  // Three are stored, four are in flight and three wait.
  await expect.poll(() => model.requests.length).toBe(7)
  killed.child.kill("SIGKILL")
  await killed.finished

  model.reply = () => undefined
  const restarted = await startServerProcess(args, model.env)
  onTestFinished(async () => {
    restarted.child.kill()
    await restarted.finished
  })
  expect(await settledVerdicts(restarted, traceId)).toMatchObject({ verdict: "pass", passed: 10 })
  expect(model.requests).toHaveLength(14)
})
