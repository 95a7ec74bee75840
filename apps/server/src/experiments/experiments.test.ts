import { randomUUID } from "node:crypto"
import { person } from "@bitfab/api/contract"
import { describe, expect, it } from "vitest"
import { complete, gradedRun, record, refusal, saveDataset, start } from "../../test/experiments"
import { serveFreshAccounts } from "../../test/fresh-account"

const { server, account } = await serveFreshAccounts()

const startId = async (options = {}) => (await start(account, options)).experimentId
const listed = async (params = {}) =>
  (await account.api.experiments.list(params)).experiments.map(({ id }) => id)

describe("an experiment", () => {
  it("records who ran it, from where, and what changed", async () => {
    const traceIds = await record(account, 2)
    const datasetIds = [
      await saveDataset(account, "b", { traceIds }),
      await saveDataset(account, "a"),
    ]
    const git = {
      githubEmail: "ci@example.com",
      branch: "dev",
      commitSha: "c1",
      baseSha: "t1",
      experimentSha: "t2",
    }
    const files = [
      { path: "edited.ts", before: "a\nb\nc\n", after: "a\nB\nc\nd\n" },
      { path: "new.ts", before: "", after: "x\ny" },
      { path: "gone.ts", before: "z\n", after: "" },
    ]
    const experimentGroupId = randomUUID()
    const metadata = JSON.parse('{"schedule":"eod","__proto__":"kept"}')
    const id = await startId({
      datasetIds,
      git,
      attempts: 3,
      name: "Shorter prompt",
      notes: "Friday",
      experimentGroupId,
      experimentGroupName: "Round 1",
      metadata,
      mock: "all",
      codeChangeDescription: "Trim",
      codeChangeFiles: files,
    })
    const experiment = await account.api.experiments.get(id)
    expect(experiment).toEqual({
      id,
      name: "Shorter prompt",
      conversations: false,
      notes: "Friday",
      status: "pending",
      failureReason: null,
      traceFunctionKey: "agent",
      createdAt: expect.any(String),
      completedAt: null,
      codeChangeDescription: "Trim",
      codeChangeTotals: { files: 3, added: 4, removed: 2 },
      experimentGroupId,
      experimentGroupName: "Round 1",
      baselineExperimentId: null,
      datasetId: datasetIds[0],
      datasetName: "b",
      datasetIds,
      datasetNames: ["b", "a"],
      attempts: 3,
      plannedTraceCount: 2,
      mock: "all",
      runBy: person.parse((await account.api.http.request("GET /me", {})).member),
      lastActivityAt: expect.any(String),
      resumable: false,
      githubEmail: "ci@example.com",
      gitBranch: "dev",
      commitSha: "c1",
      baseSha: "t1",
      experimentSha: "t2",
      metadata,
    })
    expect(Object.keys(experiment.metadata)).toContain("__proto__")
    expect(
      await account.api.http.request("GET /experiments/:experimentId/codeChange", {
        experimentId: id,
      }),
    ).toEqual({ description: "Trim", files })
    await complete(account, id)
    expect(await account.api.experiments.get(id)).toMatchObject({
      status: "completed",
      completedAt: expect.any(String),
    })
    await expect((await server.newAccount()).api.experiments.get(id)).rejects.toMatchObject({
      status: 404,
    })
  })

  it("is edited field by field", async () => {
    const id = await startId({ name: "Old", notes: "Kept", experimentGroupId: randomUUID() })
    expect(
      await account.api.experiments.update(id, { name: "New", experimentGroupId: null }),
    ).toMatchObject({ name: "New", notes: "Kept", experimentGroupId: null })
    expect(
      await account.api.experiments.update(id, { notes: "", status: "completed" }),
    ).toMatchObject({
      name: "New",
      notes: null,
      status: "completed",
    })
    await expect(account.api.experiments.update(id, {})).rejects.toMatchObject(
      refusal(400, "Nothing to update"),
    )
    await expect(
      account.api.experiments.update(id, { name: "Lost", status: "interrupted" }),
    ).rejects.toMatchObject(refusal(400, "completed"))
    expect((await account.api.experiments.get(id)).name).toBe("New")
  })
})

describe("listing", () => {
  it("pages newest first", async () => {
    const ids = [await startId(), await startId(), await startId()].reverse()
    const first = await account.api.experiments.list({ limit: 2 })
    const second = await account.api.experiments.list({ cursor: first.nextCursor })
    expect([...first.experiments, ...second.experiments].map(({ id }) => id)).toEqual(ids)
    expect([first.hasMore, second.hasMore, second.nextCursor]).toEqual([true, false, null])
    await expect(listed({ limit: 101 })).rejects.toMatchObject(refusal(400, "limit"))
  })

  it("combines its filters", async () => {
    const datasetId = await saveDataset(account, "set")
    const experimentGroupId = randomUUID()
    const wanted = await startId({
      datasetId,
      experimentGroupId,
      git: { branch: "dev" },
      metadata: { schedule: "eod", team: "a" },
    })
    await complete(account, wanted)
    const other = await startId({
      traceFunctionKey: "other",
      git: { branch: "main" },
      metadata: { schedule: "eod", team: "b" },
    })
    const filters = {
      datasetId,
      experimentGroupId,
      traceFunctionKey: "agent",
      gitBranch: "dev",
      status: "completed",
      metadata: { schedule: "eod", team: "a" },
    }
    for (const [name, value] of Object.entries(filters))
      expect(await listed({ [name]: value }), name).toEqual([wanted])
    expect(await listed(filters)).toEqual([wanted])
    expect(await listed({ metadata: { schedule: "eod" } })).toEqual([other, wanted])
    expect(await listed({ gitBranch: "dev", status: "pending" })).toEqual([])
  })

  it("takes a window that includes its start and not its end, in any zone and precision", async () => {
    const id = await startId()
    const { createdAt } = await account.api.experiments.get(id)
    const inAnotherZone = new Date(Date.parse(createdAt) + 7_200_000)
      .toISOString()
      .replace("Z", "+02:00")
    const nanosecondLater = createdAt.replace("Z", "000001Z")
    expect(
      await listed({ createdAfter: new Date(createdAt), createdBefore: nanosecondLater }),
    ).toEqual([id])
    expect(await listed({ createdAfter: inAnotherZone })).toEqual([id])
    expect(await listed({ createdBefore: inAnotherZone })).toEqual([])
    expect(await listed({ createdAfter: nanosecondLater })).toEqual([])
    await expect(listed({ createdAfter: new Date("soon") })).rejects.toMatchObject(
      refusal(400, "createdAfter"),
    )
  })

  it("feeds a report of a month's scheduled runs", async () => {
    const traceIds = await record(account, 2)
    const datasetId = await saveDataset(account, "release", { traceIds })
    const scheduled = { datasetId, traceIds, git: { branch: "dev" }, metadata: { schedule: "eod" } }
    await gradedRun(account, ["P>P", "P>F"], scheduled)
    await gradedRun(account, ["P>F", "P>F"], { ...scheduled, metadata: {} })
    await gradedRun(account, ["P>P", "P>P"], scheduled)
    const createdAfter = new Date(Date.now() - 30 * 86_400_000)
    const filters = {
      datasetId,
      gitBranch: "dev",
      metadata: scheduled.metadata,
      status: "completed",
      createdAfter,
    }
    const rollups = await account.api.experiments.getRollupAll(await listed(filters))
    expect(rollups.map(({ totals, rollup }) => rollup.traces.passing / totals.total)).toEqual([
      1, 0.5,
    ])
    expect(await account.api.experiments.getRollupAll([])).toEqual([])
  })

  it("with rollups also finds the runs that replayed a dataset's traces", async () => {
    const { experimentId, traceIds } = await gradedRun(account, ["F>P"])
    await gradedRun(account, ["P>F"])
    const datasetId = await saveDataset(account, "set", { traceIds })
    expect(
      (await account.api.http.request("GET /experiments/summaries", { datasetId })).experiments,
    ).toMatchObject([{ experiment: { id: experimentId }, rollup: { traces: { fixed: 1 } } }])
    expect(await listed({ datasetId })).toEqual([])
  })
})

describe("groups", () => {
  it("are listed by their latest run, with one bucket for the ungrouped", async () => {
    const [older, newer] = [randomUUID(), randomUUID()]
    const ids = []
    for (const experimentGroupId of [newer, null, older, null, newer, newer]) {
      ids.push(await startId({ experimentGroupId }))
      await new Promise((resolve) => setTimeout(resolve, 2))
    }
    const first = await account.api.http.request("GET /experimentGroups", {
      limit: 2,
      experimentsPerGroup: 2,
    })
    const second = await account.api.http.request("GET /experimentGroups", {
      cursor: first.nextCursor,
    })
    const shown = [...first.groups, ...second.groups].map(
      ({ group, experimentCount, experiments }) => [
        group?.id,
        experimentCount,
        experiments.map(({ experiment }) => experiment.id),
      ],
    )
    expect(shown).toEqual([
      [newer, 3, [ids[5], ids[4]]],
      [undefined, 2, [ids[3], ids[1]]],
      [older, 1, [ids[2]]],
    ])
    expect(
      (await account.api.http.request("GET /experimentGroups", { includeUngrouped: false })).groups,
    ).toHaveLength(2)
    expect(
      (await account.api.http.request("GET /experiments/summaries", { ungrouped: true }))
        .experiments,
    ).toHaveLength(2)
  })

  it("are made after the fact, unless the runs are split across groups", async () => {
    const experimentIds = [await startId(), await startId()]
    const { group, created } = await account.api.experiments.saveGroup({
      experimentIds,
      name: "Round 1",
    })
    expect(created).toBe(true)
    expect(
      await account.api.experiments.saveGroup({
        experimentIds: [...experimentIds, await startId()],
      }),
    ).toMatchObject({ created: false, group: { id: group.id, name: "Round 1" } })
    await account.api.experiments.saveGroup({ experimentGroupId: group.id, notes: "Prompts" })
    expect(
      await account.api.http.request("GET /experimentGroups/:experimentGroupId", {
        experimentGroupId: group.id,
      }),
    ).toMatchObject({ group: { name: "Round 1", notes: "Prompts" }, experimentCount: 3 })

    const elsewhere = await startId({ experimentGroupId: randomUUID() })
    await expect(
      account.api.experiments.saveGroup({ experimentIds: [experimentIds[0], elsewhere] }),
    ).rejects.toMatchObject(refusal(400, "split"))
    await expect(
      account.api.experiments.saveGroup({ experimentIds, experimentGroupId: group.id }),
    ).rejects.toMatchObject(refusal(400, "not both"))
    await expect(
      account.api.experiments.saveGroup({ experimentGroupId: randomUUID(), name: "x" }),
    ).rejects.toMatchObject({ status: 404 })
  })
})
