import { randomUUID } from "node:crypto"
import { BitfabError, GraderRerunError } from "@bitfab/api"
import { describe, expect, it } from "vitest"
import { record, refusal, saveDataset, saveGrader, start, times } from "../../../test/experiments"
import { serveFreshAccounts } from "../../../test/fresh-account"

const { server, account } = await serveFreshAccounts()

describe("saving", () => {
  const named = { traceFunctionKey: "agent", name: "refunds" }

  it("with createOnly, refuses a taken name and changes nothing, even among racing callers", async () => {
    const create = (description) =>
      account.api.datasets.save({ ...named, description, createOnly: true })
    const outcomes = await Promise.allSettled([create("One"), create("Two")])
    const [made] = outcomes.flatMap((outcome) => outcome.value ?? [])
    expect(outcomes.flatMap((outcome) => outcome.reason?.message ?? [])).toEqual([
      expect.stringContaining('already named "refunds"'),
    ])
    expect(await account.api.datasets.list()).toEqual([made.dataset])
  })

  it("an archived dataset leaves the list, and a plain save restores it", async () => {
    const { datasets } = account.api
    const { id, version: expectedVersion } = (await datasets.save(named)).dataset
    await datasets.update(id, { archived: true, expectedVersion })
    await expect(datasets.update(id, { golden: true, expectedVersion })).rejects.toMatchObject({
      status: 409,
    })
    await expect(datasets.save({ ...named, createOnly: true })).rejects.toThrow("already named")
    expect(await datasets.list()).toEqual([])
    expect(await datasets.list({ includeArchived: true })).toMatchObject([{ id, archived: true }])
    await datasets.save(named)
    expect(await datasets.list()).toMatchObject([{ id, archived: false }])
  })

  it("upserts on function and name, keeping what is omitted", async () => {
    const first = await account.api.datasets.save({
      ...named,
      description: "Hard ones",
      golden: true,
    })
    expect(first).toEqual({
      created: true,
      dataset: {
        ...named,
        id: expect.any(String),
        description: "Hard ones",
        traceCount: 0,
        graders: [],
        golden: true,
        archived: false,
        version: expect.any(String),
        createdAt: expect.any(String),
        updatedAt: expect.any(String),
      },
    })
    const { id } = first.dataset
    expect(await account.api.datasets.save(named)).toMatchObject({
      created: false,
      dataset: { id, description: "Hard ones", golden: true },
    })
    expect(
      (await account.api.datasets.save({ ...named, description: "", golden: false })).dataset,
    ).toMatchObject({ description: null, golden: false })
    expect((await account.api.datasets.save({ ...named, traceFunctionKey: "other" })).created).toBe(
      true,
    )
  })

  it("makes one dataset of saves that race", async () => {
    const saves = await Promise.all(
      times(8, named).map((params) => account.api.datasets.save(params)),
    )
    expect(saves.filter(({ created }) => created)).toHaveLength(1)
    expect(await account.api.datasets.list()).toHaveLength(1)
  })

  it("updates in place, keeping traces and graders", async () => {
    const graderId = await saveGrader(account, "polite")
    const id = await saveDataset(account, "old", {
      traceIds: await record(account, 2),
      graderIds: [graderId],
    })
    await account.api.datasets.update(id, { description: "Kept" })
    expect(await account.api.datasets.update(id, { name: "new" })).toMatchObject({
      id,
      name: "new",
      description: "Kept",
      traceCount: 2,
      graders: [{ id: graderId, name: "polite" }],
    })
    expect((await account.api.datasets.update(id, { description: "" })).description).toBeNull()
  })

  it("refuses an empty update before any request, and a blank or taken name", async () => {
    const id = await saveDataset(account, "one")
    await saveDataset(account, "two")
    const empty = await account.api.datasets.update(id, {}).catch((error) => error)
    expect(empty).toBeInstanceOf(BitfabError)
    expect(empty.status).toBeUndefined()
    await expect(account.api.datasets.update(id, { name: "  " })).rejects.toMatchObject(
      refusal(400, "blank"),
    )
    await expect(account.api.datasets.update(id, { name: "two" })).rejects.toMatchObject(
      refusal(400, "already named"),
    )
  })

  it("hides another organization's dataset", async () => {
    const id = await saveDataset(await server.newAccount(), "theirs")
    await expect(account.api.datasets.get(id)).rejects.toMatchObject({ status: 404 })
    await expect(account.api.datasets.addTraces(id, [randomUUID()])).rejects.toMatchObject({
      status: 404,
    })
    await expect(account.api.datasets.getGraderRerun(id)).rejects.toMatchObject({ status: 404 })
  })
})

describe("listing", () => {
  it("puts golden datasets first across pages, and filters by function", async () => {
    for (let index = 0; index < 103; index++) {
      await account.api.datasets.save({
        traceFunctionKey: index === 50 ? "other" : "agent",
        name: `set ${index}`,
        golden: index === 1,
      })
    }
    const names = (await account.api.datasets.list()).map(({ name }) => name)
    expect(new Set(names).size).toBe(103)
    expect([names[0], names[1], names.at(-1)]).toEqual(["set 1", "set 102", "set 0"])
    expect(await account.api.datasets.list({ traceFunctionKey: "other" })).toMatchObject([
      { name: "set 50" },
    ])
    const unpaged = await account.api.http.request("GET /datasets", {})
    expect([unpaged.datasets.length, unpaged.nextCursor]).toEqual([103, null])
  })

  it("lists the same traces that a replay selects, past one page", async () => {
    const traceIds = await record(account, 130)
    const datasetId = await saveDataset(account, "big", { traceIds: traceIds.slice(0, 100) })
    await account.api.datasets.addTraces(datasetId, traceIds.slice(100))
    expect(await account.api.datasets.listTraces(datasetId)).toEqual({
      datasetId,
      traceIds: traceIds.toSorted(),
    })
    const { items } = await start(account, { datasetId, limit: 5 })
    expect(items.map((item) => item.originalTraceId)).toEqual(traceIds.toSorted())
  })
})

describe("members", () => {
  it("accepts traces in part, and removes only the membership", async () => {
    const [present, added, otherFunction] = await record(account, [{}, {}, { key: "other" }])
    const [foreign] = await record(await server.newAccount(), 1)
    const id = await saveDataset(account, "set", { traceIds: [present] })
    expect(
      await account.api.datasets.addTraces(id, [
        present,
        added,
        added.toUpperCase(),
        otherFunction,
        foreign,
      ]),
    ).toMatchObject({
      dataset: { traceCount: 2 },
      addedTraceIds: [added],
      alreadyPresentTraceIds: [present],
      skippedTraceIds: [otherFunction, foreign],
    })
    expect(await account.api.datasets.removeTraces(id, [added, foreign])).toMatchObject({
      dataset: { traceCount: 1 },
      removedTraceIds: [added],
      notPresentTraceIds: [foreign],
    })
    expect((await account.api.spans.list(added)).spans).toHaveLength(1)
  })

  it("accepts graders in part", async () => {
    const assigned = await saveGrader(account, "assigned")
    const added = await saveGrader(account, "added")
    const skipped = [
      await saveGrader(account, "archived", { status: "archived" }),
      await saveGrader(account, "elsewhere", { traceFunctionKey: "other" }),
      await saveGrader(await server.newAccount(), "foreign"),
    ]
    const id = await saveDataset(account, "set", { graderIds: [assigned] })
    expect(await account.api.datasets.addGraders(id, [assigned, added, ...skipped])).toMatchObject({
      addedGraderIds: [added],
      alreadyAssignedGraderIds: [assigned],
      skippedGraderIds: skipped,
    })
    expect(await account.api.datasets.removeGraders(id, [added, skipped[0]])).toMatchObject({
      dataset: { graders: [{ id: assigned }] },
      removedGraderIds: [added],
      notAssignedGraderIds: [skipped[0]],
    })
    expect((await account.api.graders.get(added)).status).toBe("active")
  })

  it.each([0, 101])("refuses %i ids", async (count) => {
    const id = await saveDataset(account, "set")
    const ids = Array.from({ length: count }, () => randomUUID())
    await expect(account.api.datasets.addTraces(id, ids)).rejects.toMatchObject(
      refusal(400, "traceIds"),
    )
    await expect(account.api.datasets.addGraders(id, ids)).rejects.toMatchObject(
      refusal(400, "graderIds"),
    )
  })
})

describe("with no judge", () => {
  it("fails a rerun of a model grader at once, naming the setting", async () => {
    const id = await saveDataset(account, "set", {
      traceIds: await record(account, 1),
      graderIds: [await saveGrader(account, "polite")],
    })
    const error = await account.api.datasets.rerunGraders(id).catch((thrown) => thrown)
    expect(error).toBeInstanceOf(GraderRerunError)
    expect(error.message).toContain("BITFAB_JUDGE_PROVIDER")
    expect(await account.api.datasets.getGraderRerun(id, error.run.id)).toMatchObject({
      status: "errored",
      result: null,
    })
  })

  it("has nothing to run for an external grader", async () => {
    const graderIds = [await saveGrader(account, "mine", { external: true })]
    const id = await saveDataset(account, "set", { traceIds: await record(account, 1), graderIds })
    expect((await account.api.datasets.rerunGraders(id)).run).toMatchObject({
      status: "completed",
      graderIds,
      result: { tracesGraded: 0, gradersRun: 0 },
    })
  })
})
