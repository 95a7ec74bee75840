import { startTestServer, type TestServer } from "@bitfab/test-support"
import { afterAll, beforeAll, describe, expect, it } from "vitest"
import { EXACT, runAgainst as runOn } from "../../../test/against-base"
import { outcome, record, replay, settled, start, times } from "../../../test/experiments"

let server: TestServer
beforeAll(async () => {
  server = await startTestServer()
})
afterAll(() => server.close())

const runAgainst = async (...given) => runOn(await server.newAccount(), ...given)

describe("against a base", () => {
  it("names what regressed and what was fixed, and spends few runs on the rest", async () => {
    const patterns = ["P>F|P", "F>P|F", "P>FP|P", "P>F|F", "P>P|F", "F>F|F"]
    const { account, findings, gate, made, traceIds, api, experimentId } =
      await runAgainst(patterns)
    expect(account.against.headline).toBe(
      "1 regressed and 1 fixed, confirmed; 1 the same on the base; 1 flaky",
    )
    expect(gate.outcome).toBe("failed")
    expect(made.slice(2)).toEqual([
      { head: 2, base: 1 },
      { head: 4, base: 3 },
      { head: 1, base: 0 },
      { head: 1, base: 1 },
    ])
    expect(findings[0]).toMatchObject({
      trace: { traceId: traceIds[0] },
      confirmation: {
        finding: "regressed",
        criterion: "ok",
        head: { passed: 0, total: made[0].head },
        base: { passed: made[0].base, total: made[0].base },
      },
      firstDifference: { change: "changed", replay: { name: "refund" } },
    })
    expect(account.attempts).toEqual({ planned: 6, finished: 6 })
    const listed = await api.http.request("GET /experiments/:experimentId/traces", {
      experimentId,
      finding: "flaky",
    })
    expect(listed.traces).toMatchObject([{ traceId: traceIds[2], finding: "flaky" }])
  })

  it("decides an exact trace by one run of the base", async () => {
    const { findings, made } = await runAgainst(["P>F|P", "P>F|F"], { isExact: true })
    expect(findings.map(({ confirmation }) => confirmation)).toMatchObject([
      { finding: "regressed", isExact: true },
      { finding: "same-on-base", isExact: true },
    ])
    expect(made).toEqual(times(2, { head: 1, base: 1 }))
  })

  it("does not trust one run of code that takes chances of its own", async () => {
    const { findings } = await runAgainst(["P>FP|P"], { isExact: true, usedRandom: true })
    expect(findings[0].confirmation.finding).toBe("flaky")
  })

  it("does not blame the head for a fall that the base has too", async () => {
    const { account, gate } = await runAgainst([...times(8, "P>F|F"), ...times(8, "P>P|P")], {
      isExact: true,
    })
    expect(account).toMatchObject({ passRate: 0.5, baselinePassRate: 0.5 })
    expect([account.against.isBaseline, gate.outcome]).toEqual([true, "ok"])
  })

  it.each([
    ["a flaky failure", "P>FP|P", "flaky", "ok"],
    ["a crash that the base does not have", "P>E|P", "regressed", "failed"],
    ["a crash that three further runs do not repeat", "P>EP|P", "flaky", "ok"],
    ["a crash that comes back", "P>EPE|P", "flaky", "couldNotTell"],
    ["a crash that hid a regression", "P>EF|P", "regressed", "failed"],
    ["a crash on both sides", "P>E|E", "same-on-base", "couldNotTell"],
    ["a failure where the base only crashes", "P>F|E", "undecided", "couldNotTell"],
    ["a failure where the base only misses", "P>F|M", "undecided", "couldNotTell"],
    ["a failure that the base had fixed", "F>F|P", "regressed", "failed"],
    ["an old failure that the base passed by luck", "F>FP|P", "flaky", "ok"],
    ["a fix that cannot be confirmed", "F>P|M", "undecided", "ok"],
  ])("reads %s (%s) as %s, and the gate says %s", async (_, pattern, finding, outcome) => {
    const { findings, gate } = await runAgainst([pattern, "P>P|P"])
    expect([findings[0].confirmation.finding, gate.outcome]).toEqual([finding, outcome])
  })

  it("leaves an old failure alone only once the base has not passed it either", async () => {
    const { findings, gate } = await runAgainst(["F>F|F", "F>F|E", "F>F|M"])
    expect([findings, gate.outcome]).toEqual([[], "ok"])
    expect((await runAgainst(["F>F|F"], { stopsEarly: true })).gate.outcome).toBe("couldNotTell")
  })

  it("cannot tell when the runs are capped or never made", async () => {
    const capped = await runAgainst(["P>F|P"], { maxAttempts: 1 })
    expect([capped.made, capped.gate.outcome]).toEqual([[{ head: 2, base: 1 }], "couldNotTell"])
    expect((await runAgainst(["P>F|P"], { stopsEarly: true })).gate.outcome).toBe("couldNotTell")
  })

  it("does not let a criterion that the base broke hide one that the head did", async () => {
    const account = await server.newAccount()
    const [of] = await record(account, 1)
    const { experimentId } = await start(account, {
      traceIds: [of],
      graderNames: ["polite", "refunds"],
      against: { ref: "main", sha: null },
    })
    const run = (attempt, refunds) => {
      const graderResults = Object.entries({ polite: "fail", refunds }).map(([name, verdict]) => ({
        name,
        original: { verdict: "pass" },
        replay: { verdict },
      }))
      return { of, attempt, outcome: outcome({ graderResults, fidelity: EXACT }) }
    }
    await replay(account, experimentId, [run(0, "fail"), run(2, "pass")])
    const { findings } = await settled(account, experimentId)
    expect(findings[0].confirmation).toMatchObject({ finding: "regressed", criterion: "refunds" })
  })
})
