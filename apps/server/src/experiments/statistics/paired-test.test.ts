import fc from "fast-check"
import { describe, expect, it } from "vitest"
import { times } from "../../../test/experiments"
import { pairedTest } from "./paired-test"

const pair = (passed: number, total: number, baselinePassed: number, baselineTotal: number) => ({
  current: { passed, total },
  baseline: { passed: baselinePassed, total: baselineTotal },
})
const flips = (fixed: number, regressed: number) => [
  ...times(fixed, pair(1, 1, 0, 1)),
  ...times(regressed, pair(0, 1, 1, 1)),
]

describe("the paired test", () => {
  // Two-sided binomial tails, 2 * P(X <= fixed), which is McNemar's exact test.
  it.each([
    [0, 5, 2 / 32],
    [0, 6, 2 / 64],
    [1, 7, 18 / 256],
    [2, 10, 158 / 4096],
    [4, 4, 1],
  ])("is exact for %i fixed and %i regressed of single attempts", (fixed, regressed, pValue) => {
    const test = pairedTest([...flips(fixed, regressed), ...times(20, pair(1, 1, 1, 1))])
    expect(test.pValue).toBeCloseTo(pValue, 10)
    expect(test.significant).toBe(pValue <= 0.05)
  })

  it("agrees with the binomial when there are too many traces to be exact", () => {
    expect(pairedTest(flips(2430, 2570)).pValue).toBeCloseTo(0.049, 2)
  })

  it("does not let one trace decide, however many attempts it has", () => {
    expect(pairedTest([pair(0, 100, 100, 100)])).toMatchObject({ significant: false, delta: -1 })
  })

  it("does not read passing originals as better than attempts that nearly always pass", () => {
    expect(pairedTest(times(10, pair(9, 10, 1, 1))).significant).toBe(false)
  })

  it("gives an interval that holds the change, and leaves out zero exactly when significant", () => {
    const count = fc
      .oneof(fc.integer({ min: 1, max: 4 }), fc.integer({ min: 1, max: 100 }))
      .chain((total) => fc.record({ passed: fc.nat(total), total: fc.constant(total) }))
    const pairs = fc.array(fc.record({ current: count, baseline: count }), {
      minLength: 1,
      maxLength: 8,
    })
    const property = fc.property(pairs, fc.nat(12), (varied, lost) => {
      const { delta, pValue, significant, interval } = pairedTest([...varied, ...flips(0, lost)])
      const [low, high] = interval
      expect(low <= delta && delta <= high).toBe(true)
      expect(low > 0 || high < 0).toBe(significant)
      expect(pValue <= 0.05).toBe(significant)
    })
    fc.assert(property, { seed: 1, numRuns: 100 })
  })
})
