import { randomUUID } from "node:crypto"
import { buildTrace, sendRecords } from "@bitfab/test-support"
import { describe, expect, it } from "vitest"
import {
  complete,
  gradedAttempts,
  gradedRun,
  missed,
  record,
  replay,
  settled,
  start,
} from "../../../test/experiments"
import { serveFreshAccounts } from "../../../test/fresh-account"
import { approved } from "../../../test/scoring"

const parametersOfQueries: (readonly unknown[])[] = []
const { account } = await serveFreshAccounts({
  onQuery: ({ query }) => void parametersOfQueries.push(query.parameters),
})

const SAYS_YES = { assertion: "Says yes", check: { kind: "output", equals: "yes" } } as const
const rollupOf = (experimentId: string) => account.api.experiments.getRollup(experimentId)

async function classesOf(experimentId: string, traceIds: string[]) {
  const { traces } = await account.api.experiments.listTraces(experimentId)
  return traceIds.map((id) => traces.find(({ traceId }) => traceId === id)?.class)
}

describe("the rollup", () => {
  it("gives every class and total", async () => {
    const patterns = ["F>P", "P>F", "P>P", "F>F", "->P", "P>-", "P>M", "P>E"]
    const traceIds = await record(account, patterns.length + 1)
    const { experimentId } = await start(account, { traceIds, graderNames: ["ok"] })
    const caught = { children: [{ name: "lookup", error: "timeout" }] }
    const replays = patterns.flatMap((pattern, index) => gradedAttempts(traceIds[index], pattern))
    await replay(account, experimentId, [{ ...replays[0], ...caught }, ...replays.slice(1)])
    const cut = buildTrace({ ...caught, replay: { experimentId, originalTraceId: traceIds[8] } })
    const unpaired = buildTrace({ replay: { experimentId, originalTraceId: undefined } })
    await sendRecords(account, [cut.records[0], cut.records[2], ...unpaired.records])
    const [{ id: graderId }] = (await account.api.graders.list()).graders
    await account.api.graders.saveVerdict({ graderId, traceId: unpaired.traceId, verdict: "fail" })
    expect((await rollupOf(experimentId)).totals).toMatchObject({ pending: 1, ungradable: 0 })

    await complete(account, experimentId)
    const tally = {
      fixed: 1,
      stillPassing: 1,
      regressed: 1,
      stillFailing: 1,
      originalWithoutVerdict: 1,
      unpaired: 1,
      classified: 4,
      passing: 3,
      failing: 3,
      abstained: 0,
    }
    expect(await rollupOf(experimentId)).toEqual({
      experimentId,
      totals: {
        total: 10,
        traces: 10,
        succeeded: 3,
        failed: 3,
        pending: 0,
        awaitingVerdicts: 1,
        errored: 1,
        withErrors: 2,
        ungradable: 1,
        judging: 0,
        skipped: 1,
      },
      rollup: {
        traces: tally,
        skippedTraces: 1,
        verdicts: tally,
        checks: tally,
        categories: [],
        jitter: { disagreeing: 0, attempts: 0, traces: 0 },
      },
    })
    expect(await classesOf(experimentId, [...traceIds, unpaired.traceId])).toEqual([
      "fixed",
      "regressed",
      "still-passing",
      "still-failing",
      "original-no-verdict",
      "replay-no-verdict",
      "skipped",
      "replay-no-verdict",
      "capture-incomplete",
      "unpaired",
    ])
  })

  it("passes a trace when 75% of its scored attempts pass", async () => {
    const { experimentId, traceIds } = await gradedRun(account, [
      "P>PPPF",
      "P>PPFF",
      "F>PPPM",
      "P>PPFM",
      "P>PMMM",
    ])
    expect(await classesOf(experimentId, traceIds)).toEqual([
      "still-passing",
      "regressed",
      "fixed",
      "regressed",
      "still-passing",
    ])
    expect((await rollupOf(experimentId)).rollup).toMatchObject({
      checks: { passing: 11, failing: 4, fixed: 3, regressed: 4 },
      jitter: { disagreeing: 3, attempts: 14, traces: 4 },
    })
  })

  it("has empty tallies, and counts the replay as awaiting, when nothing scores it", async () => {
    const [of] = await record(account, 1)
    const { experimentId } = await start(account)
    await replay(account, experimentId, [{ of }])
    const { totals, rollup } = await rollupOf(experimentId)
    expect(totals).toMatchObject({ total: 1, ungradable: 0, awaitingVerdicts: 1 })
    expect(new Set(Object.values(rollup.traces))).toEqual(new Set([0]))
  })

  it("tallies categories, and abstentions apart from other failures", async () => {
    const [of] = await record(account, 1)
    const [tone] = await Promise.all(
      ["Tone", "Unused"].map((title) => account.api.categories.save({ title })),
    )
    const always = await approved(account, of, { assertion: "Always unseen", category_id: tone.id })
    const once = await approved(account, of, { assertion: "Once unseen", category_id: tone.id })
    const withheld = await approved(account, of, { assertion: "Withheld" })
    await account.api.verdicts.save({
      traceId: of,
      assertionId: always,
      verdict: "pass",
      annotation: "Seen",
    })
    const { experimentId } = await start(account, { attempts: 2 })
    const replayIds = await replay(account, experimentId, [{ of }, { of, attempt: 1 }])
    await account.api.verdicts.saveAll(
      replayIds.flatMap((traceId, attempt) => [
        { traceId, assertionId: always, verdict: "abstained" },
        {
          traceId,
          assertionId: once,
          verdict: attempt ? "fail" : "abstained",
          annotation: "Looked",
        },
        { traceId, assertionId: withheld, skip: true },
      ]),
    )
    const { rollup } = await rollupOf(experimentId)
    const verdicts = { failing: 2, abstained: 1, regressed: 1, originalWithoutVerdict: 1 }
    expect(rollup).toMatchObject({
      verdicts,
      checks: { failing: 4, abstained: 3 },
      traces: { regressed: 1, abstained: 0 },
      categories: [{ category: { id: tone.id, title: "Tone" }, verdicts }],
    })
  })

  it("does not call a trace fixed while an assertion awaits a judge, and says why", async () => {
    const [of] = await record(account, [{ output: "no" }])
    await approved(account, of, SAYS_YES)
    await approved(account, of, { assertion: "Is polite" })
    const { experimentId } = await start(account)
    await replay(account, experimentId, [{ of, output: "yes" }])
    expect(await settled(account, experimentId)).toMatchObject({
      totals: { awaitingVerdicts: 1, succeeded: 0 },
      verdicts: { fixed: 1 },
      awaiting: {
        count: 1,
        items: [
          { criterion: { name: "Is polite" }, reason: expect.stringContaining("BITFAB_JUDGE") },
        ],
      },
    })
    expect(await classesOf(experimentId, [of])).toEqual(["replay-no-verdict"])
  })

  it("skips a missed item even if the miss was caught, until someone gives its verdicts", async () => {
    const [of] = await record(account, [{ output: "yes" }])
    const assertionId = await approved(account, of, SAYS_YES)
    const { experimentId } = await start(account)
    const [traceId] = await replay(account, experimentId, [
      { of, output: "no", outcome: { ...missed, errorKind: null } },
    ])
    expect(await account.api.verdicts.get(traceId)).toMatchObject({
      verdictStatus: "skipped",
      assertions: [{ annotation: missed.error }],
    })
    expect(await rollupOf(experimentId)).toMatchObject({
      totals: { skipped: 1, errored: 0 },
      rollup: { skippedTraces: 1, verdicts: { failing: 0 } },
    })
    await account.api.verdicts.saveHuman({
      traceId,
      assertionId,
      verdict: "fail",
      annotation: "Wrong",
    })
    expect((await settled(account, experimentId)).verdicts).toMatchObject({ regressed: 1 })
  })

  it("does not call a crash a fix for passing a check by doing nothing", async () => {
    const [of] = await record(account, [{ children: [{ name: "refund" }] }])
    await approved(account, of, {
      assertion: "No refund",
      check: { kind: "notCalled", span: "refund" },
    })
    const { experimentId } = await start(account)
    await replay(account, experimentId, [{ of, error: "boom" }])
    await settled(account, experimentId)
    expect(await classesOf(experimentId, [of])).toEqual(["still-failing"])
    expect((await rollupOf(experimentId)).rollup.verdicts).toMatchObject({ fixed: 0, passing: 0 })
  })

  it("gives no pass that holds only by leaving out the attempts that crashed", async () => {
    const { experimentId, traceIds } = await gradedRun(account, ["F>PEEE", "F>PPPE", "P>FEEE"])
    expect(await classesOf(experimentId, traceIds)).toEqual([
      "replay-no-verdict",
      "fixed",
      "regressed",
    ])
    expect((await rollupOf(experimentId)).rollup.verdicts).toMatchObject({ fixed: 1, passing: 1 })
  })

  it("does not call a trace fixed because the assertion that it failed was skipped", async () => {
    const [of] = await record(account, [
      { output: "yes", children: [{ name: "draft", output: "no" }] },
    ])
    await approved(account, of, SAYS_YES)
    await approved(account, of, {
      ...SAYS_YES,
      targetOnEvaluatedTrace: { kind: "span", name: "draft" },
    })
    const { experimentId } = await start(account)
    await replay(account, experimentId, [{ of, output: "yes" }])
    await settled(account, experimentId)
    expect(await classesOf(experimentId, [of])).toEqual(["still-passing"])
  })

  it("leaves assertions unjudged when judging is off", async () => {
    const [of] = await record(account, 1)
    await approved(account, of, SAYS_YES)
    const { experimentId } = await start(account, { judgeAssertions: undefined })
    await replay(account, experimentId, [{ of, output: "yes" }])
    expect((await settled(account, experimentId)).awaiting.items).toMatchObject([
      { reason: expect.stringContaining("was off") },
    ])
  })

  it("stays as it was after later runs, assertions and edits", async () => {
    const traceIds = await record(account, [{ output: "yes" }])
    const [of] = traceIds
    const id = await approved(account, of, SAYS_YES)
    const { experimentId } = await start(account, { graderNames: ["ok"] })
    await replay(account, experimentId, [{ ...gradedAttempts(of, "P>P")[0], output: "yes" }])
    await complete(account, experimentId)
    await settled(account, experimentId)
    const before = await rollupOf(experimentId)
    expect(before.rollup).toMatchObject({
      traces: { stillPassing: 1 },
      verdicts: { stillPassing: 2 },
    })

    await gradedRun(account, ["F>F"], { traceIds })
    await approved(account, of, { assertion: "Says no", check: { kind: "output", equals: "no" } })
    await approved(account, of, {
      id,
      assertion: "Says maybe",
      check: { kind: "output", equals: "maybe" },
    })
    await settled(account, experimentId)
    expect(await rollupOf(experimentId)).toEqual(before)
    expect(await account.api.graders.getVerdicts({ traceIds })).toMatchObject([
      { graderName: "ok", verdict: "fail" },
    ])
  })
})

describe("many rollups", () => {
  it("take as many queries for 100 experiments as for one, and come in the order asked", async () => {
    const traceIds = await record(account, 1)
    const ids = []
    for (let index = 0; index < 100; index++) {
      ids.unshift(
        (await gradedRun(account, [index % 2 ? "F>P" : "P>F"], { traceIds })).experimentId,
      )
    }
    const counted = async (experimentIds: string[]) => {
      parametersOfQueries.length = 0
      const rollups = await account.api.experiments.getRollupAll(experimentIds)
      // The background worker's polling names no organization, and is left out.
      const own = parametersOfQueries.filter((values) => values.includes(account.organizationId))
      return { rollups, queries: own.length }
    }
    const [one, all] = [await counted(ids.slice(0, 1)), await counted(ids)]
    expect(one.queries).toBeGreaterThan(0)
    expect(all.queries).toBe(one.queries)
    expect(
      all.rollups.map(({ experimentId, rollup }) => [experimentId, rollup.traces.fixed]),
    ).toEqual(ids.map((id, index) => [id, index % 2 ? 0 : 1]))
    await expect(
      account.api.experiments.getRollupAll([ids[0], randomUUID()]),
    ).rejects.toMatchObject({
      status: 404,
    })
  })
})
