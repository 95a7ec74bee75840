import { buildTrace, ingestTraces, sendRecords } from "@bitfab/test-support"
import { expect, test } from "vitest"
import { serveFreshAccounts } from "../../../test/fresh-account"
import { calling, failingIds, finishAllJobs, saveRule } from "../../../test/rules"
import { replayOf } from "../../../test/scoring"
import { updateOwn } from "../../base/db/own-rows"

const { server, account } = await serveFreshAccounts()

const traceFunctionKey = "agent"
const threeDays = { traceFunctionKey, periods: 3, until: "2026-03-04T00:00:00Z" }
const modelCall = (usage) => ({ children: [{ name: "chat", type: "llm", usage }] })
const priced = modelCall({ model: "gpt-4o", inputTokens: 1000, outputTokens: 100 })
const unpriced = modelCall({ model: "house-model", inputTokens: 1000, outputTokens: 100 })

/** Changes columns that only time could. */
async function change(id, columns) {
  const organizationId = (await account.api.http.request("GET /me", {})).organization.id
  const scope = { db: server.services.db, organizationId }
  await updateOwn(scope, "traces", { id }).set(columns).execute()
}

async function record(columns, ...sketches) {
  const ids = (await ingestTraces(account, sketches)).map(({ traceId }) => traceId)
  await change(ids, columns)
  return ids
}

const at = (time) => ({ createdAt: `2026-03-${time}Z` })

test("each period has its own runs, and each figure leads to exactly its traces", async () => {
  const [first] = await record(at("01T00:00:00.000000"), { ...priced, durationMs: 100 })
  await record(at("01T23:59:59.999999"), { ...priced, error: "Lost", durationMs: 900 })
  await record(at("03T00:00:00.000000"), priced, unpriced, {
    children: [{ name: "a", error: "x" }],
  })
  await record(at("03T12:00:00.000000"), { seeded: true }, { key: "other" })
  await record(at("04T00:00:00.000000"), priced)

  const { total, periods } = await account.api.traces.overview(threeDays)
  expect(periods).toMatchObject([
    { createdAfter: "2026-03-01T00:00:00.000Z", runs: 2, errors: 1, costUsd: 0.007 },
    { runs: 0, costUsd: null, p50DurationMs: null },
    { createdBefore: "2026-03-04T00:00:00.000Z", runs: 3, errors: 0, unknownCostRuns: 1 },
  ])
  expect(total).toMatchObject({ runs: 5, errors: 1, pricedRuns: 3, p95DurationMs: 900 })

  await replayOf(account, first)
  for (const { createdAfter, createdBefore, ...figures } of [total, ...periods]) {
    const runs = { traceFunctionKey, createdAfter, createdBefore, seeded: false }
    const list = async (filter) => (await account.api.traces.list({ ...runs, ...filter })).traces
    expect(await list({})).toHaveLength(figures.runs)
    expect(await list({ threw: true })).toHaveLength(figures.errors)
    expect(await list({ cost: "unknown" })).toHaveLength(figures.unknownCostRuns)
    const costs = (await list({ cost: "known" })).map(({ costUsd }) => costUsd)
    expect(costs).toHaveLength(figures.pricedRuns)
    expect(costs.reduce((a, b) => a + b, 0)).toBeCloseTo(figures.pricedCostUsd, 9)
  }
})

test.each([
  ["a model with no price", unpriced, {}],
  ["a model call with no tokens", modelCall({ model: "gpt-4o" }), {}],
  ["spans that never arrived", priced, { status: "failed" }],
])("%s makes the cost unknown, not low", async (_what, sketch, columns) => {
  await record(at("02T10:00:00.000000"), priced)
  await record({ ...at("02T11:00:00.000000"), ...columns }, sketch)
  expect((await account.api.traces.overview(threeDays)).total).toMatchObject({
    costUsd: null,
    pricedCostUsd: 0.0035,
    unknownCostRuns: 1,
  })
})

test("percentiles are over the whole runs of all periods, and lead to the runs that slow", async () => {
  const lasting = (from, to) =>
    Array.from({ length: to - from + 1 }, (_, step) => ({ durationMs: (from + step) * 10 }))
  await record(at("01T10:00:00.000000"), ...lasting(1, 30))
  await record(at("02T10:00:00.000000"), ...lasting(31, 40))
  await record({ ...at("02T10:00:00.000000"), status: "pending" }, { durationMs: 5000 })

  const { total, periods } = await account.api.traces.overview(threeDays)
  expect(total).toMatchObject({ runs: 41, p50DurationMs: 200, p95DurationMs: 380 })
  expect(periods.map((period) => period.p95DurationMs)).toEqual([290, 400, null])
  const { traces } = await account.api.traces.list({ minDurationMs: 380 })
  expect(traces.map(({ durationMs }) => durationMs).sort()).toEqual([380, 390, 400])
})

test("a run that fails two live rules is one failure, in the period in which it ran", async () => {
  const { graders, traces } = account.api
  expect((await traces.overview(threeDays)).liveGraderCount).toBe(0)
  for (const span of ["refund", "cancel"]) {
    const check = { kind: "notCalled", span }
    await graders.save({ traceFunctionKey, name: `No ${span}`, check, live: true })
  }
  const sketches = [calling("refund", "cancel"), calling("look"), calling("cancel")]
  const [both, passing, one] = (await ingestTraces(account, sketches)).map(({ traceId }) => traceId)
  await expect.poll(async () => (await traces.count({ failedGrader: true })).total).toBe(2)
  await change([both, passing], at("01T23:59:59.999999"))
  await change([one], at("03T00:00:00.000000"))

  const { total, periods, liveGraderCount } = await traces.overview(threeDays)
  expect([total, ...periods].map(({ ruleFailures }) => ruleFailures)).toEqual([2, 1, 0, 1])
  expect(liveGraderCount).toBe(2)
  const { createdAfter, createdBefore } = periods[0]
  const listed = await traces.list({ createdAfter, createdBefore, failedGrader: true })
  expect(listed.traces.map(({ id }) => id)).toEqual([both])
})

async function scoring() {
  await finishAllJobs(server)
  const { total } = await account.api.traces.overview({ traceFunctionKey })
  const { ruleFailures, scoredRuns, undecidedRuns } = total
  expect(await failingIds(account)).toHaveLength(ruleFailures)
  return { ruleFailures, scoredRuns, undecidedRuns }
}

test("a run is not scored if nothing tried it, or if one rule passed it and another could not tell", async () => {
  const cut = { metadata: { "bitfab.truncated_by": "limit" } }
  await ingestTraces(account, [{}])
  const check = { kind: "notCalled", span: "refund" }
  const graderId = await saveRule(account, { check, live: true })
  await saveRule(account, { name: "Looks", check: { kind: "called", span: "look" }, live: true })
  const [, { traceId }] = await ingestTraces(account, [
    calling("look"),
    { ...calling("look"), ...cut },
    { ...calling("refund"), ...cut },
  ])
  expect(await scoring()).toEqual({ ruleFailures: 1, scoredRuns: 2, undecidedRuns: 1 })
  await account.api.graders.overrule({ traceId, graderId, verdict: "pass", reason: "Read it" })
  expect(await scoring()).toEqual({ ruleFailures: 1, scoredRuns: 3, undecidedRuns: 0 })
  await account.api.graders.archive(graderId)
  expect(await scoring()).toEqual({ ruleFailures: 0, scoredRuns: 2, undecidedRuns: 1 })
})

test("verdicts on a rule's earlier wording are neither failures nor scores", async () => {
  const graderId = await saveRule(account, { check: { kind: "called", span: "lok" }, live: true })
  await ingestTraces(account, [calling("look"), calling("look")])
  expect(await scoring()).toEqual({ ruleFailures: 2, scoredRuns: 2, undecidedRuns: 0 })
  await account.api.graders.save({ graderId, check: { kind: "called", span: "look" } })
  expect(await scoring()).toEqual({ ruleFailures: 0, scoredRuns: 0, undecidedRuns: 0 })
  expect(await failingIds(account, { failedGraderId: graderId })).toEqual([])
  const { traces } = await account.api.traces.list({})
  expect(traces.map(({ failedGraders }) => failedGraders)).toEqual([[], []])
  await ingestTraces(account, [calling("look"), {}])
  expect(await scoring()).toEqual({ ruleFailures: 1, scoredRuns: 2, undecidedRuns: 0 })
})

test("by default the last period holds this moment, and replays are no runs", async () => {
  const [{ traceId }] = await ingestTraces(account, [{}])
  await replayOf(account, traceId)
  await sendRecords(account, buildTrace().records.slice(0, -1))
  const { total, periods } = await account.api.traces.overview({
    traceFunctionKey,
    interval: "hour",
  })
  expect([total.runs, periods.length]).toEqual([2, 7])
  expect(total.createdBefore).toMatch(/:00:00.000Z$/)
})

test("too many periods, or ones before 1970, are refused", async () => {
  const { traces } = account.api
  await expect(traces.overview({ traceFunctionKey, periods: 101 })).rejects.toThrow("periods")
  const until = "1970-01-02T00:00:00Z"
  await expect(traces.overview({ traceFunctionKey, until })).rejects.toThrow("before 1970")
})
