import { randomUUID } from "node:crypto"
import { buildTrace, sendRecords } from "@bitfab/test-support"
import { sql } from "kysely"
import { describe, expect, it } from "vitest"
import {
  complete,
  missed,
  outcome,
  record,
  refusal,
  replay,
  settled,
  start,
} from "../../../test/experiments"
import { serveFreshAccounts } from "../../../test/fresh-account"
import { approved } from "../../../test/scoring"
import { interruptIdleExperiments } from "./interrupt-idle-experiments"

const { server, account } = await serveFreshAccounts()

const resume = (experimentId: string, options = {}) =>
  account.api.http.request("POST /replay/resume", {
    experimentId,
    traceFunctionKey: "agent",
    ...options,
  })
const interrupt = (experimentId: string) =>
  account.api.http.request("POST /replay/interrupt", { experimentId })
const statusOf = async (experimentId: string) =>
  (await account.api.experiments.get(experimentId)).status
const totalsOf = async (experimentId: string) =>
  (await account.api.experiments.getRollup(experimentId)).totals

async function idleFor(id: string, minutes: number) {
  const lastActivityAt = new Date(Date.now() - minutes * 60_000).toISOString()
  await server.services.db
    .updateTable("experiments")
    .set({ lastActivityAt })
    .where("id", "=", id)
    .execute()
}

describe("finishing", () => {
  it("works for an official client, which sends no outcome", async () => {
    const traceIds = await record(account, 2)
    const { experimentId } = await start(account, { traceIds })
    const [ok, threw] = await replay(account, experimentId, [
      { of: traceIds[0], usage: { inputTokens: 5, outputTokens: 1 } },
      { of: traceIds[1], error: "boom" },
    ])
    const expectedSpanCounts = { [ok]: 1, [threw]: 2, [randomUUID()]: 1 }
    expect(
      await account.api.http.request("POST /replay/status", {
        testRunId: experimentId,
        expectedSpanCounts,
      }),
    ).toEqual({ traceIds: { [ok]: ok } })

    const completed = await complete(account, experimentId)
    expect(completed).toMatchObject({
      id: experimentId,
      status: "completed",
      traceCount: 2,
      traceIds: { [ok]: ok, [threw]: threw },
      tokens: { [ok]: { total: 6 }, [threw]: null },
    })
    const { completedAt } = await account.api.experiments.get(experimentId)
    expect(await complete(account, experimentId)).toEqual(completed)
    expect((await interrupt(experimentId)).status).toBe("completed")
    expect((await account.api.experiments.get(experimentId)).completedAt).toBe(completedAt)
    expect((await settled(account, experimentId)).errored.items).toMatchObject([
      { attempt: { error: "boom", errorKind: "trace" } },
    ])
  })

  it("finishes a pair once, whichever way its outcome comes", async () => {
    const [of, unrun] = await record(account, 2)
    const { experimentId } = await start(account)
    await replay(account, experimentId, [
      { of, outcome: outcome() },
      { of, outcome: missed },
    ])
    const failed = outcome({ error: "The adapter threw.", errorKind: "replay" })
    const outcomes = [of, unrun, unrun].map((originalTraceId) => ({
      originalTraceId,
      attempt: 0,
      outcome: failed,
    }))
    expect(
      await account.api.http.request("POST /replay/outcomes", { experimentId, outcomes }),
    ).toEqual({
      stored: 1,
    })
    expect(await totalsOf(experimentId)).toMatchObject({
      total: 2,
      errored: 1,
      awaitingVerdicts: 1,
      skipped: 0,
    })
    const stray = [{ originalTraceId: of, attempt: 1, outcome: failed }]
    await expect(
      account.api.http.request("POST /replay/outcomes", { experimentId, outcomes: stray }),
    ).rejects.toMatchObject(refusal(400, "not part of"))
  })

  it("judges a trace that arrives after its outcome", async () => {
    const [originalTraceId] = await record(account, 1)
    await approved(account, originalTraceId, { assertion: "No error", check: { kind: "noError" } })
    const { experimentId } = await start(account)
    const { traceId, records } = buildTrace({
      replay: { experimentId, originalTraceId, outcome: outcome() },
    })
    await account.api.http.request("POST /replay/outcomes", {
      experimentId,
      outcomes: [{ originalTraceId, attempt: 0, traceId, outcome: outcome() }],
    })
    expect((await settled(account, experimentId)).errored.items).toMatchObject([
      { attempt: { class: "capture-incomplete" } },
    ])
    await sendRecords(account, records)
    expect((await settled(account, experimentId)).totals).toMatchObject({ total: 1, succeeded: 1 })
  })

  it("does not score an item whose outcome cannot be read", async () => {
    const [of] = await record(account, 1)
    const { experimentId } = await start(account)
    await replay(account, experimentId, [
      { of, outcome: { fidelity: "<unserializable: too_large>" } },
    ])
    expect((await settled(account, experimentId)).errored.items).toMatchObject([
      { attempt: { error: expect.stringContaining("could not be read") } },
    ])
  })

  it("marks a run failed when the server cannot complete it, and can try again", async () => {
    const { experimentId } = await start(account)
    const { db } = server.services
    await sql`alter table "experimentGraders" rename to broken`.execute(db)
    const error = await complete(account, experimentId).catch((thrown) => thrown)
    await sql`alter table broken rename to "experimentGraders"`.execute(db)
    expect(error.status).toBe(500)
    expect(await account.api.experiments.get(experimentId)).toMatchObject({
      status: "failed",
      failureReason: expect.stringContaining("could not complete"),
    })
    await expect(resume(experimentId, { force: true })).rejects.toMatchObject(
      refusal(400, "failed"),
    )
    expect((await complete(account, experimentId)).status).toBe("completed")
  })
})

describe("the idle sweep", () => {
  it("interrupts only pending runs with no heartbeat or result for 15 minutes", async () => {
    const [of] = await record(account, 1)
    const ids = []
    for (const minutes of [16, 14, 16, 16, 16]) {
      ids.push((await start(account)).experimentId)
      await idleFor(ids.at(-1), minutes)
    }
    expect(
      await account.api.http.request("POST /replay/heartbeat", { experimentId: ids[2] }),
    ).toEqual({
      id: ids[2],
      status: "pending",
    })
    await replay(account, ids[3], [{ of }])
    await complete(account, ids[4])
    await interruptIdleExperiments(server.services)
    expect(await Promise.all(ids.map(statusOf))).toEqual([
      "interrupted",
      "pending",
      "pending",
      "pending",
      "completed",
    ])
    expect((await complete(account, ids[0])).status).toBe("completed")
  })
})

describe("a resume", () => {
  it("returns the unfinished pairs, keeps errored ones finished, and drops half-sent traces", async () => {
    const traceIds = await record(account, [{ metadata: { n: 1 } }, {}, {}])
    const [first, second, deleted] = traceIds
    const { experimentId } = await start(account, { traceIds, attempts: 2 })
    const [done, threw] = await replay(account, experimentId, [
      { of: first },
      { of: second, attempt: 1, error: "boom" },
    ])
    const [duplicate] = await replay(account, experimentId, [{ of: first }])
    const half = buildTrace({ replay: { experimentId, originalTraceId: second } })
    await sendRecords(account, half.records.slice(0, 1))
    await server.services.db.deleteFrom("traces").where("id", "=", deleted).execute()
    await interrupt(experimentId)
    expect(await account.api.experiments.getReplayStatus(experimentId)).toMatchObject({
      status: "interrupted",
      resumable: true,
      finishedAttempts: 2,
      remainingAttempts: 2,
      traceIds: { [done]: done },
    })

    expect(await resume(experimentId)).toMatchObject({
      experimentId,
      attempts: 2,
      items: [{ originalTraceId: first, originalMetadata: { n: 1 } }, { originalTraceId: second }],
      work: [
        { itemIndex: 1, attempt: 0 },
        { itemIndex: 0, attempt: 1 },
      ],
      finished: [
        { originalTraceId: first, attempt: 0, traceId: done, hasError: false },
        { originalTraceId: second, attempt: 1, traceId: threw, hasError: true, error: "boom" },
      ],
      skippedOriginalTraceIds: [deleted],
    })
    expect(await statusOf(experimentId)).toBe("pending")
    expect(await totalsOf(experimentId)).toMatchObject({ total: 2, pending: 0 })
    for (const traceId of [half.traceId, duplicate]) {
      await expect(account.api.spans.list(traceId)).rejects.toMatchObject({ status: 404 })
    }
  })

  it("waits two minutes after the last activity, unless forced", async () => {
    const { experimentId } = await start(account)
    await expect(resume(experimentId)).rejects.toMatchObject(refusal(400, "two minutes"))
    expect((await account.api.experiments.getReplayStatus(experimentId)).resumable).toBe(false)
    await resume(experimentId, { force: true })
    await idleFor(experimentId, 2.1)
    await resume(experimentId)
    await expect(resume(experimentId)).rejects.toMatchObject(refusal(400, "two minutes"))
  })

  it("refuses other code, naming the commit and tree, unless forced", async () => {
    const git = { commitSha: "c0ffee", experimentSha: "7ree" }
    const codeChangeFiles = [
      { path: "a", before: "", after: "1" },
      { path: "b", before: "", after: "2" },
    ]
    const { experimentId } = await start(account, { git, codeChangeFiles })
    await interrupt(experimentId)
    await expect(
      resume(experimentId, { git: { experimentSha: "other" }, codeChangeFiles }),
    ).rejects.toMatchObject(refusal(400, "commit c0ffee, tree 7ree"))
    await expect(
      resume(experimentId, { git, codeChangeFiles: codeChangeFiles.slice(1) }),
    ).rejects.toMatchObject(refusal(400, "code change files"))
    await resume(experimentId, { git, codeChangeFiles: codeChangeFiles.toReversed() })
    await resume(experimentId, { git: { experimentSha: "other" }, force: true })
  })

  it("refuses another function, another mock strategy and a completed run, even when forced", async () => {
    const { experimentId } = await start(account, { mock: "all" })
    await expect(
      resume(experimentId, { force: true, traceFunctionKey: "other" }),
    ).rejects.toMatchObject(refusal(400, '"agent"'))
    await expect(resume(experimentId, { force: true, mock: "marked" })).rejects.toMatchObject(
      refusal(400, 'mock "all"'),
    )
    await complete(account, experimentId)
    await expect(resume(experimentId, { force: true })).rejects.toMatchObject(
      refusal(400, "already completed"),
    )
  })
})
