import { startTestServer } from "@bitfab/test-support"
import fc from "fast-check"
import { describe, expect, it } from "vitest"
import { gradedRun, record, times } from "../../../test/experiments"
import { type PairedCounts, pairedTest } from "../statistics/paired-test"

/** How often one unchanged agent passed each of 25 tau-bench tasks, in four trials. */
const RATES = [
  ...times(8, 0),
  ...times(3, 0.25),
  ...times(4, 0.5),
  ...times(2, 0.75),
  ...times(8, 1),
]
const MEAN_RATE = 0.49
const TRACES = 50
const RUNS = 2000

const unchanged = (rate: number) => rate
const lost15Points = (rate: number) => (rate * (MEAN_RATE - 0.15)) / MEAN_RATE

function simulate(
  runs: number,
  change: (rate: number) => number,
  baselineAttempts = 4,
): PairedCounts[][] {
  const numRuns = runs * TRACES * (baselineAttempts + 4)
  const draws = fc.sample(fc.noBias(fc.nat(9999)), { seed: 2027, numRuns })
  const attempt = (total: number, rate: number) => ({
    total,
    passed: draws.splice(-total).filter((draw) => draw < rate * 10_000).length,
  })
  return Array.from({ length: runs }, () =>
    [...RATES, ...RATES].map((rate) => ({
      baseline: attempt(baselineAttempts, rate),
      current: attempt(4, change(rate)),
    })),
  )
}

function isWorse(pairs: PairedCounts[]) {
  const { significant, delta } = pairedTest(pairs)
  return significant && delta < 0
}

const shareWorse = (runs: PairedCounts[][]) => runs.filter(isWorse).length / runs.length

describe("with 50 traces and 4 attempts a side", () => {
  it("at most 5% of unchanged runs are worse", async ({ annotate }) => {
    const share = shareWorse(simulate(RUNS, unchanged))
    await annotate(`worse in ${share}`)
    expect(share).toBeLessThanOrEqual(0.05)
  })

  it("at least 80% of runs that lost 15 points are worse", async ({ annotate }) => {
    const share = shareWorse(simulate(RUNS, lost15Points))
    await annotate(`worse in ${share}`)
    expect(share).toBeGreaterThanOrEqual(0.8)
  })

  it("the server concludes as the simulation does", async () => {
    const server = await startTestServer()
    const traceIds = await record(server, TRACES)
    const run = async (counts: PairedCounts["current"][]) => {
      const patterns = counts.map(
        ({ passed, total }) => `->${"P".repeat(passed).padEnd(total, "F")}`,
      )
      return (await gradedRun(server, patterns, { traceIds })).experimentId
    }
    const conclusions = []
    for (const pairs of [...simulate(2, unchanged), ...simulate(2, lost15Points)]) {
      const baselineExperimentId = await run(pairs.map(({ baseline }) => baseline))
      const comparison = await server.api.experiments.compare(
        await run(pairs.map(({ current }) => current)),
        { baselineExperimentId },
      )
      expect(comparison.pValue).toBeCloseTo(pairedTest(pairs).pValue, 10)
      conclusions.push(comparison.conclusion)
    }
    await server.close()
    expect(conclusions).toEqual([...times(2, "no-clear-change"), ...times(2, "worse")])
  })
})

it("at most 5% of unchanged runs are worse than single originals", async ({ annotate }) => {
  const share = shareWorse(simulate(RUNS, unchanged, 1))
  await annotate(`worse in ${share}`)
  expect(share).toBeLessThanOrEqual(0.05)
})
