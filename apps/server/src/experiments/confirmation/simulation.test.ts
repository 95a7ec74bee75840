import fc from "fast-check"
import { describe, expect, it } from "vitest"
import { times } from "../../../test/experiments"
import { accountOf } from "../results/account"
import { testRates } from "../results/compare"
import { addToCounts } from "../results/counts"
import { compareSides } from "../results/sides"
import { traceResult } from "../results/trace-result"
import { planRuns } from "./next-runs"

/** How often one unchanged agent passed each of 25 tau-bench tasks, in four trials. Twice over. */
const TASKS = [
  ...times(8, 1),
  ...times(2, 0.75),
  ...times(4, 0.5),
  ...times(3, 0.25),
  ...times(8, 0),
]
const RATES = [...TASKS, ...TASKS]
const MEAN_RATE = 0.49
const EXPERIMENTS = 1000

const criterion = { kind: "grader", id: "ok", name: "ok", revision: 1, scoredBy: "code" }
const scores = (passed) => [{ criterionId: "ok", revision: 1, outcome: passed ? "pass" : "fail" }]
const usage = {
  durationMs: 1,
  inputTokens: null,
  outputTokens: null,
  cachedTokens: null,
  costUsd: null,
}

/** The server's result for a trace with these verdicts, by attempt. Equal traces share one. */
function resultMaker(experiment) {
  const known = new Map()
  return (originalPassed, runs) => {
    const key = JSON.stringify([originalPassed, [...runs].sort(([a], [b]) => a - b)])
    if (known.has(key)) return known.get(key)
    const attempts = [...runs.keys()]
    const result = traceResult({
      experiment,
      traceId: "original",
      originalTraceId: "original",
      original: { id: "original", hasError: 0, ...usage },
      originalScores: scores(originalPassed),
      criteria: [criterion],
      items: attempts.map((attempt) => ({ attempt, traceId: `${attempt}`, errorKind: null })),
      replays: attempts.map((attempt) => ({ id: `${attempt}`, status: "completed", ...usage })),
      scores: new Map(attempts.map((attempt) => [`${attempt}`, scores(runs.get(attempt))])),
    })
    const comparison = compareSides(result.sides.replay, result.sides.original)
    return known.set(key, { ...result, comparison }).get(key)
  }
}

/** Runs experiments as the command does: it makes the runs that the server asks for, until none. */
function simulate({ head, base = RATES, original = base, attempts = 1 }) {
  const against = JSON.stringify({ ref: "main", sha: null })
  const experiment = { attempts, status: "completed", plannedTraceCount: RATES.length, against }
  const resultOf = resultMaker(experiment)
  const draws = []
  let batch = 0
  const draw = (rate) => {
    if (draws.length === 0) {
      draws.push(...fc.sample(fc.noBias(fc.nat(9999)), { seed: 2027 + batch++, numRuns: 20_000 }))
    }
    return draws.pop() < rate * 10_000
  }
  return Array.from({ length: EXPERIMENTS }, () => {
    const traces = head.map((rate, at) => ({
      passed: draw(original[at]),
      runs: new Map(Array.from({ length: attempts }, (_, attempt) => [attempt, draw(rate)])),
    }))
    for (;;) {
      const results = traces.map(({ passed, runs }, at) => ({
        ...resultOf(passed, runs),
        traceId: at,
      }))
      const counts = {}
      for (const result of results) addToCounts(counts, result)
      const totals = { experiment, counts, test: testRates(counts), judging: false }
      const { runs } = planRuns(totals, results, false)
      for (const { originalTraceId: at, attempt, side } of runs) {
        traces[at].runs.set(attempt, draw((side === "base" ? base : head)[at]))
      }
      if (runs.length > 0) continue
      const runsPerTrace = traces.reduce((sum, { runs }) => sum + runs.size, 0) / traces.length
      const findings = results.map((result) => result.against.confirmation?.finding)
      return { ...accountOf(totals), findings, runsPerTrace }
    }
  })
}

const share = (experiments, holds) => experiments.filter(holds).length / experiments.length
const meanRuns = (experiments) =>
  experiments.reduce((sum, { runsPerTrace }) => sum + runsPerTrace, 0) / experiments.length
const doesNotPass = ({ gates }) => gates.confirmed.outcome !== "ok"

describe("in 1,000 experiments on 50 noisy traces", () => {
  it("an unchanged agent is stopped in at most 2%, at 3 runs a trace or fewer", async ({
    annotate,
  }) => {
    const experiments = simulate({ head: RATES })
    const stopped = share(experiments, doesNotPass)
    const blamed = share(experiments, ({ findings }) => findings.includes("regressed"))
    await annotate(`stopped ${stopped}, a trace blamed ${blamed}, runs ${meanRuns(experiments)}`)
    expect(stopped).toBeLessThanOrEqual(0.02)
    expect(meanRuns(experiments)).toBeLessThanOrEqual(3)
  })

  it("one trace that now always fails is named in at least 95%", async ({ annotate }) => {
    const experiments = simulate({ head: RATES.with(0, 0) })
    const named = share(
      experiments,
      ({ findings, gates }) => findings[0] === "regressed" && gates.confirmed.outcome === "failed",
    )
    await annotate(`named ${named}, runs ${meanRuns(experiments)}`)
    expect(named).toBeGreaterThanOrEqual(0.95)
    expect(meanRuns(experiments)).toBeLessThanOrEqual(3)
  })

  const lost15Points = RATES.map((rate) => (rate * (MEAN_RATE - 0.15)) / MEAN_RATE)

  it("a loss of 15 points fails the gate in at least 80%, with 4 attempts", async ({
    annotate,
  }) => {
    const experiments = simulate({ head: lost15Points, attempts: 4 })
    const caught = share(experiments, ({ gates }) => gates.confirmed.outcome === "failed")
    await annotate(`caught ${caught}, runs ${meanRuns(experiments)}`)
    expect(caught).toBeGreaterThanOrEqual(0.8)
  })

  it("traces that were picked for failing do not make the same agent better", async ({
    annotate,
  }) => {
    const experiments = simulate({ head: RATES, original: times(RATES.length, 0) })
    const better = share(experiments, ({ conclusion }) => conclusion === "better")
    await annotate(`better ${better}`)
    expect(better).toBeLessThanOrEqual(0.025)
  })
})
