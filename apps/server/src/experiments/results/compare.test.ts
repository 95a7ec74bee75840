import { randomUUID } from "node:crypto"
import { describe, expect, it } from "vitest"
import {
  gradedRun,
  missed,
  outcome,
  record,
  refusal,
  replay,
  settled,
  start,
  times,
} from "../../../test/experiments"
import { serveFreshAccounts } from "../../../test/fresh-account"
import { approved } from "../../../test/scoring"

const { account } = await serveFreshAccounts()

async function compared(patterns: string[]) {
  return account.api.experiments.compare((await gradedRun(account, patterns)).experimentId)
}

describe("compare", () => {
  it("finds a loss, with an interval below zero", async () => {
    const comparison = await compared([...times(7, "P>F"), ...times(3, "P>P")])
    expect(comparison).toMatchObject({
      conclusion: "worse",
      inconclusiveReason: null,
      baselineExperimentId: null,
      comparedTraces: 10,
      passRate: 0.3,
      baselinePassRate: 1,
      delta: -0.7,
    })
    expect(comparison.pValue).toBeCloseTo(2 / 2 ** 7)
    expect(comparison.interval?.[1]).toBeLessThan(0)
  })

  it("finds a gain on a dataset of nothing but failures", async () => {
    expect(await compared(times(8, "F>P"))).toMatchObject({ conclusion: "better", delta: 1 })
  })

  it("reads a few changes as noise, and gives pass^k and the flaky traces", async () => {
    const { experimentId, traceIds } = await gradedRun(account, [
      "P>PF",
      "F>PF",
      ...times(8, "P>PP"),
    ])
    const comparison = await account.api.experiments.compare(experimentId)
    expect(comparison).toMatchObject({
      conclusion: "no-clear-change",
      delta: 0,
      pValue: 1,
      passAtAll: [0.9, 0.8],
      flakyTraceIds: traceIds.slice(0, 2).sort(),
    })
    expect(comparison.interval?.map(Math.sign)).toEqual([-1, 1])
  })

  it("counts an errored attempt as not passing, and leaves a missed one out", async () => {
    expect(await compared([...times(9, "P>E"), "P>M"])).toMatchObject({
      conclusion: "worse",
      comparedTraces: 9,
      passRate: 0,
      missedAttempts: 1,
    })
  })

  it("is inconclusive when a trace was not compared, when too few pass, or with no baseline", async () => {
    const inconclusive = (reason: string) => ({
      conclusion: "inconclusive",
      inconclusiveReason: expect.stringContaining(reason),
    })
    expect(await compared([...times(20, "F>P"), "P>M"])).toMatchObject(
      inconclusive("not compared on 1 trace"),
    )
    expect(await compared([...times(5, "P>PPPP"), ...times(5, "F>FFFF")])).toMatchObject(
      inconclusive("5 of 10 compared"),
    )
    expect(await compared(times(6, "P>P"))).toMatchObject({ conclusion: "no-clear-change" })
    expect(await compared(["->P", "->F"])).toMatchObject({
      ...inconclusive("both sides"),
      passRate: 0.5,
      baselinePassRate: null,
      delta: null,
      interval: null,
    })
  })

  it("does not blame the code for items that could not be run", async () => {
    const traceIds = await record(account, 8)
    const { experimentId } = await start(account, { traceIds, graderNames: ["ok"] })
    const graderResults = [{ name: "ok", original: { verdict: "pass" as const }, replay: null }]
    const unrun = outcome({ error: "No branch", errorKind: "replay", graderResults })
    await account.api.http.request("POST /replay/outcomes", {
      experimentId,
      outcomes: traceIds.map((originalTraceId) => ({
        originalTraceId,
        attempt: 0,
        outcome: unrun,
      })),
    })
    expect(await account.api.experiments.compare(experimentId)).toMatchObject({
      conclusion: "inconclusive",
      unrunAttempts: 8,
    })
  })

  it("does not read a new grader with no baseline as a change", async () => {
    const traceIds = await record(account, 8)
    const { experimentId } = await start(account, { traceIds, graderNames: ["ok", "new"] })
    const graderResults = [
      { name: "ok", original: { verdict: "pass" }, replay: { verdict: "pass" } },
      { name: "new", original: null, replay: { verdict: "fail" } },
    ] as const
    await replay(
      account,
      experimentId,
      traceIds.map((of) => ({ of, outcome: { ...outcome(), graderResults } })),
    )
    expect(await settled(account, experimentId)).toMatchObject({
      comparison: { conclusion: "no-clear-change", delta: 0 },
      regressed: { count: 0 },
      withoutBaseline: { count: 8 },
    })
  })

  it("is inconclusive when a grader regressed that the baseline experiment never ran", async () => {
    const { experimentId: baselineExperimentId, traceIds } = await gradedRun(
      account,
      times(8, "P>P"),
    )
    const options = { traceIds, baselineExperimentId, graderNames: ["ok", "new"] }
    const { experimentId } = await start(account, options)
    const graderResults = [
      { name: "ok", original: { verdict: "pass" }, replay: { verdict: "pass" } },
      { name: "new", original: { verdict: "pass" }, replay: { verdict: "fail" } },
    ] as const
    const replays = traceIds.map((of) => ({ of, outcome: { ...outcome(), graderResults } }))
    await replay(account, experimentId, replays)
    expect(await account.api.experiments.compare(experimentId)).toMatchObject({
      conclusion: "inconclusive",
      inconclusiveReason: expect.stringContaining("Replay the baseline again"),
    })
  })

  it("takes another experiment as the baseline, by default the one given at start", async () => {
    const { experimentId: good, traceIds } = await gradedRun(account, times(8, "F>PP"))
    const { experimentId: bad } = await gradedRun(account, times(8, "F>F"), { traceIds })
    const { experimentId } = await gradedRun(account, times(8, "F>FF"), {
      traceIds,
      baselineExperimentId: good,
    })
    expect(await account.api.experiments.compare(experimentId)).toMatchObject({
      baselineExperimentId: good,
      conclusion: "worse",
      baselinePassRate: 1,
    })
    expect(
      await account.api.experiments.compare(experimentId, { baselineExperimentId: bad }),
    ).toMatchObject({ baselineExperimentId: bad, delta: 0 })
    const { experimentId: baselineExperimentId } = await start(account, {
      traceFunctionKey: "other",
    })
    await expect(
      account.api.experiments.compare(experimentId, { baselineExperimentId }),
    ).rejects.toMatchObject(refusal(400, '"other"'))
  })

  it("gives what one attempt at each trace used on both sides", async () => {
    const used = (inputTokens: number, durationMs: number) => ({
      durationMs,
      usage: {
        model: "gpt-4o",
        provider: "openai",
        inputTokens,
        outputTokens: 10,
        cachedInputTokens: inputTokens / 2,
      },
    })
    const traceIds = await record(account, times(2, used(1000, 50)))
    const { experimentId } = await start(account, { attempts: 2 })
    await replay(
      account,
      experimentId,
      traceIds.flatMap((of) => [
        { of, ...used(400, 10) },
        { of, attempt: 1, ...used(600, 30) },
      ]),
    )
    const { usage, baselineUsage } = await account.api.experiments.compare(experimentId)
    expect(usage).toMatchObject({
      tokens: { input: 1000, cached: 500, output: 20, total: 1020 },
      durationMs: 40,
    })
    expect(baselineUsage).toMatchObject({ tokens: { input: 2000, cached: 1000 }, durationMs: 100 })
    expect(usage.costUsd).toBeGreaterThan(0)
    expect(usage.costUsd).toBeLessThan(baselineUsage.costUsd ?? 0)
  })
})

describe("paired traces", () => {
  it("are paged with regressions first, and filtered by class", async () => {
    const { experimentId } = await gradedRun(account, ["P>P", "F>P", "P>F", "P>M", "P>F"])
    const first = await account.api.experiments.listTraces(experimentId, { limit: 1 })
    const overview = await account.api.http.request("GET /experiments/:experimentId/overview", {
      experimentId,
      traceLimit: 1,
    })
    expect(overview.firstPage).toEqual(first)
    const rest = await account.api.experiments.listTraces(experimentId, {
      cursor: first.nextCursor,
    })
    expect([...first.traces, ...rest.traces].map((trace) => trace.class)).toEqual([
      "regressed",
      "regressed",
      "skipped",
      "fixed",
      "still-passing",
    ])
    expect(first.classCounts).toMatchObject({ regressed: 2, fixed: 1, unpaired: 0 })
    expect(first.traces[0].criteria).toMatchObject([
      {
        name: "ok",
        before: { verdict: "pass", reason: "pass before" },
        after: { verdict: "fail", reason: "fail after" },
      },
    ])
    expect(
      (await account.api.experiments.listTraces(experimentId, { classes: ["skipped"] })).traces,
    ).toMatchObject([
      {
        attempts: [
          {
            error: missed.error,
            errorKind: "miss",
            fidelityCounts: {
              mocked: 2,
              live: 1,
              misses: 1,
              unused: 1,
              firstMiss: { name: "refund" },
            },
          },
        ],
      },
    ])
  })

  it("are read one at a time with evidence and fidelity, by either side's id", async () => {
    const [of] = await record(account, [{ name: "T-1", output: "yes" }])
    await approved(account, of, { assertion: "Says yes", check: { kind: "output", equals: "yes" } })
    const { experimentId } = await start(account, { attempts: 2 })
    const [replayId] = await replay(account, experimentId, [
      { of, output: "no" },
      { of, attempt: 1, outcome: missed },
    ])
    const gate = await settled(account, experimentId)
    expect(gate.regressed.items).toMatchObject([
      {
        trace: { traceId: of, name: "T-1" },
        criterion: { name: "Says yes", passedAttempts: 0, scoredAttempts: 1 },
      },
    ])
    expect(gate.missed.items[0].misses).toEqual([
      { name: "refund", message: "The amount differs.", option: "--mock-ignore amount" },
    ])

    const trace = await account.api.experiments.getTrace(experimentId, of)
    expect(trace).toMatchObject({
      original: { traceId: of, verdict: "pass" },
      attempts: [
        {
          traceId: replayId,
          criteria: [
            {
              class: "regressed",
              after: { verdict: "fail", evidence: [{ spanId: expect.any(String) }] },
            },
          ],
        },
        { fidelity: missed.fidelity },
      ],
    })
    expect(await account.api.experiments.getTrace(experimentId, replayId)).toEqual(trace)
    await expect(
      account.api.experiments.getTrace(experimentId, randomUUID()),
    ).rejects.toMatchObject({
      status: 404,
    })
  })
})
