import { setTimeout } from "node:timers/promises"
import {
  buildTrace,
  ingestTrace,
  ingestTraces,
  queryPostgres,
  sendRecords,
  startFakeJudge,
  startPostgres,
  startServerProcess,
} from "@bitfab/test-support"
import { afterAll, expect, test } from "vitest"
import { approve, saveOne } from "../../test/scoring"
import { agentRun, asReplayOf, expectRecorded, SharingSender } from "../../test/shared-form"

const cluster = await startPostgres()
const judge = await startFakeJudge()
const started = []

async function startOne() {
  const server = await startServerProcess(["--database-url", cluster.url], judge.env)
  started.push(server)
  return server
}

const servers = await Promise.all([startOne(), startOne()])
const query = (text, values) => queryPostgres(cluster.url, text, values)
const children = Array.from({ length: 9 }, (_, at) => ({
  name: `step ${at}`,
  output: "x".repeat(500),
  usage: { model: "small", inputTokens: 10, outputTokens: 1 },
}))

afterAll(async () => {
  for (const { child } of started) child.kill("SIGKILL")
  await Promise.all([...started.map(({ finished }) => finished), judge.close()])
  await cluster.remove()
})

test("parts of a trace that reach both servers at once, twice over, make one whole trace", async () => {
  const traces = Array.from({ length: 30 }, () => buildTrace({ key: "split", children }))
  const records = traces.flatMap((trace) => trace.records)
  const part = (from) => records.filter((_record, at) => at % 3 === from)
  await Promise.all(
    [0, 1, 2].flatMap((from) => [
      sendRecords(servers[0], part(from)),
      sendRecords(servers[1], part((from + 1) % 3).reverse()),
    ]),
  )
  const totals = await query(`select status, "spanCount"::int, "inputTokens"::int, count(*)::int
    from traces where "traceFunctionKey" = 'split' group by 1, 2, 3`)
  expect(totals).toEqual([{ status: "completed", spanCount: 10, inputTokens: 90, count: 30 }])
})

test("a replay that arrives while another server deletes the pieces' last user is stored whole", async () => {
  const kept = []
  for (let round = 0; round < 25; round++) {
    const original = agentRun(0, { key: "racing" })
    const [doomed, arriving] = [0, 1].map(() =>
      asReplayOf(original, agentRun(7, { key: "racing" })),
    )
    await sendRecords(servers[0], original.records)
    await sendRecords(servers[0], doomed.records)
    const { records } = arriving
    await Promise.all([
      setTimeout(round).then(() => servers[0].api.traces.delete([doomed.traceId])),
      round % 2 ? sendRecords(servers[1], records) : new SharingSender().send(servers[1], records),
    ])
    kept.push(...records.slice(0, -1))
  }
  await expectRecorded(servers[0], kept)
})

test("shards that start and end at once on both servers share one experiment", async () => {
  const traceFunctionKey = "sharded"
  const originals = await ingestTraces(servers[0], Array(16).fill({ key: traceFunctionKey }))
  for (const runId of ["ci-1", "ci-2", "ci-3"]) {
    const runs = await Promise.all(
      [1, 2, 3, 4, 5, 6, 7, 8].map(async (index) => {
        const [server, other] = index % 2 ? servers : servers.toReversed()
        const shard = { index, count: 8 }
        const start = { traceFunctionKey, limit: 16, runId, shard }
        const { experimentId, items } = await server.api.http.request("POST /replay/start", start)
        const ids = items.map((item) => item.originalTraceId)
        const replays = ids.map((originalTraceId) => ({
          key: traceFunctionKey,
          replay: { experimentId, originalTraceId },
        }))
        await ingestTraces(other, replays)
        const end = await server.api.http.request("POST /replay/complete", { experimentId, shard })
        return { experimentId, ids, status: end.status }
      }),
    )
    expect(new Set(runs.map((run) => run.experimentId)).size).toBe(1)
    expect(runs.flatMap((run) => run.ids).sort()).toEqual(originals.map((o) => o.traceId).sort())
    expect(runs.filter((run) => run.status === "completed")).toHaveLength(1)
    const finished = `select count(*)::int from "experimentItems" where "experimentId" = $1`
    expect(await query(finished, [runs[0].experimentId])).toEqual([{ count: 16 }])
  }
})

/** As a client behind a load balancer would: any server, and again until one acknowledges. */
async function onAnyServer(send, refusals) {
  for (let turn = Math.floor(Math.random() * 2); ; turn++) {
    try {
      return await send(servers[turn % 2])
    } catch (error) {
      if (error.status !== undefined) refusals.add(error.status)
      await setTimeout(20)
    }
  }
}

test("under load, a killed server and a crashed database lose nothing and double nothing", async () => {
  const { traceId } = await ingestTrace(servers[0], { key: "judged" })
  const assertions = []
  for (let at = 0; at < 40; at++) {
    assertions.push((await saveOne(servers[0], traceId, { assertion: `Claim ${at}` })).id)
  }
  // The model answers only once the database has crashed, so both faults catch jobs in hand.
  let isModelAnswering = false
  judge.reply = async () => {
    while (!isModelAnswering) await setTimeout(20)
  }
  await approve(servers[0], traceId, ...assertions)

  const acknowledged = []
  const refusals = new Set()
  let isSending = true
  const senders = [1, 2, 3, 4, 5, 6].map(async () => {
    while (isSending) {
      const { traceId, records } = buildTrace({ key: "load", children })
      for (const half of [records.slice(0, 5), records.slice(5)]) {
        await onAnyServer((server) => sendRecords(server, half), refusals)
      }
      acknowledged.push(traceId)
    }
  })
  const moreTraffic = (target = acknowledged.length + 50) =>
    expect.poll(() => acknowledged.length).toBeGreaterThan(target)

  try {
    await expect.poll(() => judge.requests.length).toBeGreaterThanOrEqual(8)
    await moreTraffic()
    servers[0].child.kill("SIGKILL")
    await moreTraffic()
    await cluster.stop("immediate")
    isModelAnswering = true
    await expect.poll(() => [...refusals]).toContain(503)
    await cluster.start()
    await moreTraffic()
    servers[0] = await startOne()
    await moreTraffic()
  } finally {
    isSending = false
    isModelAnswering = true
  }
  await Promise.all(senders)
  await expect.poll(() => query("select id from jobs"), { timeout: 60_000 }).toEqual([])

  expect([...refusals]).toEqual([503])
  expect(servers[1].child.exitCode).toBeNull()
  const stored = await query(`select t.id, t.status, t."spanCount"::int, t."inputTokens"::int,
      count(*)::int as spans
    from traces t join spans s on s."traceId" = t.id
    where t."traceFunctionKey" = 'load' group by 1, 2, 3, 4 order by 1`)
  const whole = { status: "completed", spanCount: 10, spans: 10, inputTokens: 90 }
  expect(stored).toEqual(acknowledged.sort().map((id) => ({ id, ...whole })))
  const verdicts = await query(`select "assertionId" as id from verdicts order by 1`)
  expect(verdicts.map(({ id }) => id)).toEqual(assertions.sort())
  expect(await servers[0].api.verdicts.get(traceId)).toMatchObject({ verdict: "pass", passed: 40 })
  // The jobs that the faults caught were put to the model again.
  expect(judge.requests.length).toBeGreaterThan(40)
})
