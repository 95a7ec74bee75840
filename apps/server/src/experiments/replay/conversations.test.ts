import { MASK } from "@bitfab/core"
import { ingestTraces, startTestServer, type TestServer } from "@bitfab/test-support"
import { afterAll, beforeAll, describe, expect, it } from "vitest"
import { exportText, runImport, scratchFiles } from "../../../test/interchange"

let server: TestServer
beforeAll(async () => {
  server = await startTestServer()
})
afterAll(() => server.close())

const writeFile = scratchFiles()
const RETURNED = { error: null, errorKind: null, durationMs: 1, fidelity: null }

async function setUp() {
  const account = await server.newAccount()
  const { http } = account.api
  return {
    ...account,
    /** The turns start at these minutes, and arrive in the order given. */
    async record(sessionId, minutes, fields = {}) {
      const traces = await ingestTraces(
        account,
        Array(minutes.length).fill({ sessionId, ...fields }),
      )
      for (const [at, { traceId }] of traces.entries()) {
        const started = { startedAtUs: minutes[at] * 60e6 }
        await server.services.db
          .updateTable("traces")
          .set(started)
          .where("id", "=", traceId)
          .execute()
      }
      return traces.map(({ traceId }) => traceId)
    },
    start: (request = {}) =>
      http.request("POST /replay/start", {
        traceFunctionKey: "agent",
        conversations: true,
        ...request,
      }),
    finish: (experimentId, originalTraceId, attempt = 0) =>
      ingestTraces(account, [
        { replay: { experimentId, originalTraceId, attempt, outcome: RETURNED } },
      ]),
    resume: (experimentId) =>
      http.request("POST /replay/resume", { experimentId, traceFunctionKey: "agent", force: true }),
  }
}

const idsOf = ({ items }) => items.map((item) => item.originalTraceId)
const workOf = ({ items, work }) =>
  work.map(({ itemIndex, attempt }) => [items[itemIndex].originalTraceId, attempt])

describe("the selection of conversations", () => {
  it("is refused where a dataset's export left turns behind, until they are imported", async () => {
    const [source, copy] = [await setUp(), await setUp()]
    const turns = await source.record("chat", [1, 2, 3])
    const [whole] = await source.record("short", [1])
    await source.record("other", [1])
    const traceIds = [turns[1], whole]
    const { dataset } = await source.api.datasets.save({
      traceFunctionKey: "agent",
      name: "Golden",
    })
    await source.api.datasets.addTraces(dataset.id, traceIds)

    const partial = await exportText(source, dataset.id)
    expect((await runImport(copy, [writeFile(partial)])).traceIds).toHaveLength(2)
    expect(await exportText(copy, dataset.id)).toBe(partial)
    await expect(copy.start({ traceIds })).rejects.toThrow(/"chat" had 3 turns.*brought 1/)
    expect(idsOf(await copy.start({ traceIds: [whole] }))).toEqual([whole])

    const complete = await exportText(source, dataset.id, true)
    expect((await runImport(copy, [writeFile(complete)])).traceIds).toHaveLength(4)
    expect(idsOf(await copy.start({ traceIds }))).toEqual([...turns, whole])
  })

  it("never takes a masked session id for one conversation", async () => {
    const { record, start, api } = await setUp()
    const sessionId = `eyJ${MASK}`
    const traceIds = await record(sessionId, [1, 2])
    for (const ask of [
      () => start({ traceIds }),
      () => api.http.request("GET /traces/conversation", { sessionId }),
      () => api.traces.deleteSession(sessionId),
    ]) {
      await expect(ask()).rejects.toThrow("was masked, so other conversations may share it")
    }
  })

  it("takes each session once and whole, in the order in which its turns started", async () => {
    const { record, start, finish, api } = await setUp()
    const [third, first, second] = await record("chat", [3, 1, 2])
    const [alone] = await record(undefined, [1])
    await record("chat", [2], { key: "summary" })
    await record("other", [1])
    const earlier = await start({ traceIds: [first] })
    await record("chat", [4], {
      replay: { experimentId: earlier.experimentId, originalTraceId: first },
    })

    const started = await start({ traceIds: [third, alone, second] })
    expect(idsOf(started)).toEqual([first, second, third, alone])
    expect(started.items.map(({ turn }) => turn)).toEqual([
      ...[1, 2, 3].map((number) => ({ sessionId: "chat", number, firstTraceId: first })),
      undefined,
    ])
    expect(started.otherFunctionKeys).toEqual(["summary"])
    const { experimentId } = started
    await finish(experimentId, third)
    expect(await api.experiments.get(experimentId)).toMatchObject({
      conversations: true,
      plannedTraceCount: 4,
    })
    const { trace } = await api.http.request("GET /experiments/:experimentId/traces/:traceId", {
      experimentId,
      traceId: third,
    })
    expect(trace.turn).toEqual({ sessionId: "chat", number: 3 })
  })

  it("leaves out a last turn that is still arriving, but not one in the middle", async () => {
    const { record, start } = await setUp()
    const ids = await record("chat", [1, 2, 3, 4])
    await server.services.db
      .updateTable("traces")
      .set({ status: "pending" })
      .where("id", "in", [ids[1], ids[3]])
      .execute()
    expect(idsOf(await start({ traceIds: [ids[0]] }))).toEqual(ids.slice(0, 3))
    expect(idsOf(await start({ traceIds: [ids[3]] }))).toEqual(ids)
  })

  it("counts a reseeded turn once, in the place that it had", async () => {
    const { record, start, api } = await setUp()
    const ids = await record("chat", [1, 2, 3])
    for (const runTraceId of await record("chat", [4, 5])) {
      await api.http.request("POST /traces/:traceId/reseed", { traceId: ids[1], runTraceId })
    }
    expect(idsOf(await start())).toEqual(ids)
  })

  it("refuses a session past the limit, and creates nothing", async () => {
    const { record, start, api } = await setUp()
    await record("long", [...Array(200).keys()])
    expect((await start({ dryRun: true })).items).toHaveLength(200)
    await record("long", [200])
    await expect(start()).rejects.toThrow('Session "long" has 201 turns')
    expect((await api.experiments.list()).experiments).toEqual([])
  })

  it("keeps a conversation in one shard, and refuses a shard that runs turn by turn", async () => {
    const { record, start } = await setUp()
    const [a, b, c] = [
      await record("a", [1, 2]),
      await record("b", [1, 2, 3]),
      await record("c", [1]),
    ]
    const shard = (index, request = {}) =>
      start({ traceIds: [a[0], b[0], c[0]], runId: "run", shard: { index, count: 2 }, ...request })
    expect(idsOf(await shard(1))).toEqual([...a, ...c])
    expect(idsOf(await shard(2))).toEqual(b)
    await expect(shard(2, { conversations: false })).rejects.toThrow("started with: conversations.")
  })
})

describe("a conversation that was cut off", () => {
  it.each(["resumed", "run again as a shard"])("starts over when it is %s", async (how) => {
    const { record, start, finish, resume, api } = await setUp()
    const [first, second] = await record("chat", [1, 2])
    const sharded = how === "resumed" ? {} : { runId: "run", shard: { index: 1, count: 1 } }
    const request = { attempts: 2, ...sharded }
    const { experimentId } = await start(request)
    await finish(experimentId, first, 0)
    await finish(experimentId, second, 0)
    const [cutOff] = await finish(experimentId, first, 1)
    await record("chat", [3])

    const remaining = await (how === "resumed" ? resume(experimentId) : start(request))
    expect(workOf(remaining)).toEqual([
      [first, 1],
      [second, 1],
    ])
    expect(remaining.finished).toMatchObject([{ attempt: 0 }, { attempt: 0 }])
    const { account } = await api.experiments.getGateSummary(experimentId, { timeoutMs: 0 })
    expect(account.attempts).toEqual({ planned: 4, finished: 2 })
    await expect(
      api.http.request("GET /traces/:traceId", { traceId: cutOff.traceId }),
    ).rejects.toThrow("not found")
  })

  it("stays finished if the only turn that it lacks was deleted", async () => {
    const { record, start, finish, resume, api } = await setUp()
    const [first, second] = await record("chat", [1, 2])
    const { experimentId } = await start()
    await finish(experimentId, first)
    await api.traces.delete([second])
    expect(await resume(experimentId)).toMatchObject({
      work: [],
      skippedOriginalTraceIds: [second],
    })
  })
})
