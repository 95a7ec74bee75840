import { randomUUID } from "node:crypto"
import { buildTrace, sendRecords } from "@bitfab/test-support"
import { describe, expect, it } from "vitest"
import { record, refusal, replay, saveDataset, saveGrader, start } from "../../../test/experiments"
import { serveFreshAccounts } from "../../../test/fresh-account"
import { approved } from "../../../test/scoring"

const { server, account } = await serveFreshAccounts()

const selected = async (options = {}) =>
  (await start(account, options)).items.map((item) => item.originalTraceId)
const STUBBED = { input: ["<unserializable: Request>"] }

describe("selection", () => {
  it("takes the newest whole, replayable originals of the function", async () => {
    const [oldest, older, newest] = await record(account, 3)
    await record(account, [STUBBED, { key: "other" }])
    await sendRecords(account, buildTrace().records.slice(0, 1))
    await replay(account, (await start(account)).experimentId, [{ of: oldest }])
    expect(await selected()).toEqual([newest, older, oldest])
    expect(await selected({ limit: 2 })).toEqual([newest, older])
    expect(await selected({ traceFunctionKey: "never-traced" })).toEqual([])
  })

  it("describes each original, with its metadata on request", async () => {
    const trace = buildTrace({
      metadata: { tier: "gold" },
      durationMs: 40,
      usage: { model: "m", inputTokens: 10, outputTokens: 2 },
    })
    await sendRecords(account, trace.records)
    const started = await start(account, { includeOriginalMetadata: true })
    const { experimentId } = started
    expect(started).toMatchObject({
      testRunId: experimentId,
      experimentUrl: `/experiments/${experimentId}`,
      testRunUrl: `/experiments/${experimentId}`,
    })
    expect(started.items).toMatchObject([
      {
        originalTraceId: trace.traceId,
        originalSpanId: trace.rootSpanId,
        originalDurationMs: 40,
        originalTokens: { input: 10, output: 2, total: 12 },
        originalModel: "m",
        ingestionType: "captured",
        originalMetadata: { tier: "gold" },
        dbSnapshotRef: { sdkWallClockBeforeFn: expect.any(String) },
        unreplayableReason: null,
      },
    ])
    expect((await start(account)).items[0]).not.toHaveProperty("originalMetadata")
  })

  it("keeps a named trace that cannot be replayed, with its reason", async () => {
    const [stubbed] = await record(account, [STUBBED])
    const open = buildTrace()
    await sendRecords(account, open.records.slice(0, 1))
    const traceIds = [stubbed, open.traceId]
    expect((await start(account, { traceIds })).items).toMatchObject([
      { unreplayableReason: expect.any(String), adaptable: true },
      { unreplayableReason: expect.stringContaining("closed"), adaptable: false },
    ])
    expect(
      await selected({ datasetId: await saveDataset(account, "set", { traceIds }) }),
    ).toHaveLength(2)
  })

  it("unites datasets, narrows them by id, and refuses a non-member", async () => {
    const [a, b, c, outsider] = await record(account, 4)
    const datasetIds = [
      await saveDataset(account, "one", { traceIds: [a, b] }),
      await saveDataset(account, "two", { traceIds: [b, c] }),
    ]
    expect(await selected({ datasetIds, limit: 1 })).toEqual([a, b, c].sort())
    expect(await selected({ datasetIds, traceIds: [c, a, c] })).toEqual([c, a])
    await expect(selected({ datasetIds, traceIds: [a, outsider] })).rejects.toMatchObject(
      refusal(400, outsider),
    )
  })

  it("filters on approved assertions before the limit counts", async () => {
    const traceIds = await record(account, 3)
    await approved(account, traceIds[0], { assertion: "Is polite" })
    await account.api.traces.saveAssertions({
      traceId: traceIds[1],
      assertions: [{ assertion: "A draft" }],
    })
    expect(await selected({ onlyWithAssertions: true, limit: 1 })).toEqual([traceIds[0]])
    expect(await selected({ onlyWithAssertions: true, traceIds })).toEqual([traceIds[0]])
  })

  it("creates nothing on a dry run", async () => {
    await record(account, 1)
    const started = await start(account, { dryRun: true, graderNames: ["ok"] })
    expect(started).toMatchObject({
      experimentId: null,
      experimentUrl: null,
      testRunId: null,
      items: [{}],
    })
    expect([
      (await account.api.experiments.list()).experiments,
      (await account.api.graders.list()).graders,
    ]).toEqual([[], []])
  })
})

describe("a start", () => {
  it("is refused, leaving nothing, when it names what it cannot use", async () => {
    const [elsewhere] = await record(account, [{ key: "other" }])
    const [foreign] = await record(await server.newAccount(), 1)
    const datasetId = await saveDataset(account, "set")
    await saveGrader(account, "judged")
    for (const [options, expected] of [
      [{ traceIds: [foreign] }, refusal(404, foreign)],
      [{ traceIds: [elsewhere] }, refusal(400, '"other"')],
      [{ datasetId: randomUUID() }, refusal(404, "Dataset")],
      [{ datasetId, traceFunctionKey: "other" }, refusal(400, '"agent"')],
      [{ datasetId, datasetIds: [datasetId] }, refusal(400, "not both")],
      [
        { graderIds: [await saveGrader(account, "old", { status: "archived" })] },
        refusal(400, "archived"),
      ],
      [
        { graderIds: [await saveGrader(account, "far", { traceFunctionKey: "other" })] },
        refusal(400, '"other"'),
      ],
      [{ graderNames: ["judged"] }, refusal(400, "model grader")],
      [{ baselineExperimentId: randomUUID() }, refusal(404, "Baseline")],
      [{ runId: "7" }, refusal(400, "together")],
    ]) {
      await expect(start(account, options)).rejects.toMatchObject(expected)
    }
    expect((await account.api.experiments.list()).experiments).toEqual([])
  })

  it.each([
    { limit: 5001 },
    { attempts: 101 },
    { metadata: { "no spaces": "x" } },
    { metadata: { long: "x".repeat(501) } },
    { metadata: { number: 1 } },
    { categoryIds: [randomUUID()] },
    { onlyDrafts: true },
    { experimentalSelectiveReplay: { mustRun: [] } },
    { dbBranchSettings: { minCu: 0.75 } },
    { dbBranchSettings: { minCu: 17, maxCu: 17 } },
    { dbBranchSettings: { minCu: 4, maxCu: 2 } },
    { dbBranchSettings: { minCu: 1, maxCu: 10 } },
    { dbBranchSettings: { minCu: 16, maxCu: 18 } },
    { shard: { index: 3, count: 2 } },
  ])("is refused with the field's name (case %#)", async (options) => {
    await expect(start(account, options)).rejects.toMatchObject(
      refusal(400, Object.keys(options)[0]),
    )
  })

  it.each([{ minCu: 0.25, maxCu: 8 }, { minCu: 56, maxCu: 56 }, { warmupSql: "select 1" }])(
    "keeps the branch settings %j for a resume",
    async (dbBranchSettings) => {
      const { experimentId } = await start(account, {
        includeDbBranchLease: true,
        lazyDbBranchLease: true,
        agentSessionId: "ignored",
        dbBranchSettings,
      })
      const resumed = await account.api.http.request("POST /replay/resume", {
        experimentId,
        traceFunctionKey: "agent",
        force: true,
      })
      expect(resumed).toMatchObject({ includeDbBranchLease: true, dbBranchSettings })
    },
  )
})
