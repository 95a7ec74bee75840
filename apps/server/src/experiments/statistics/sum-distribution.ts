import { errorFunction, sum } from "simple-statistics"

/** A random whole number whose mean is zero. */
export type Term = { value: number; probability: number }[]

interface TwoSidedTest {
  /** The chance of a sum at least as far from zero as the one observed. */
  pValue: number
  /** The furthest from zero that a sum can be and not be significant. */
  critical: number
}

export const SIGNIFICANCE = 0.05
const NORMAL_CRITICAL = 1.959963984540054
/** Above this size, the sum's distribution is approximated as normal. */
const MAX_EXACT_STEPS = 4e6

function reachOf(term: Term): number {
  return Math.max(...term.map(({ value }) => Math.abs(value)))
}

function exactSteps(terms: Term[]): number {
  let width = 1
  let steps = 0
  for (const term of terms) {
    steps += width * term.length
    width += 2 * reachOf(term)
  }
  return steps
}

/** The probability of each possible sum. The middle entry is that of zero. */
function convolve(terms: Term[]): Float64Array {
  let sums = Float64Array.of(1)
  for (const term of terms) {
    const reach = reachOf(term)
    const next = new Float64Array(sums.length + 2 * reach)
    for (const { value, probability } of term) {
      for (let from = 0, to = reach + value; from < sums.length; from++, to++) {
        next[to] = (next[to] ?? 0) + (sums[from] ?? 0) * probability
      }
    }
    sums = next
  }
  return sums
}

function exactTest(terms: Term[], observed: number): TwoSidedTest {
  const sums = convolve(terms)
  const zero = (sums.length - 1) / 2
  const test = { pValue: 1, critical: 0 }
  let tail = 0
  for (let distance = zero; distance > 0; distance--) {
    tail += (sums[zero - distance] ?? 0) + (sums[zero + distance] ?? 0)
    if (distance === Math.abs(observed)) test.pValue = Math.min(tail, 1)
    if (tail > SIGNIFICANCE && test.critical === 0) test.critical = distance
  }
  return test
}

function normalTest(terms: Term[], observed: number): TwoSidedTest {
  const squares = terms.flat().map(({ value, probability }) => value ** 2 * probability)
  const deviation = Math.sqrt(sum(squares))
  return {
    pValue: Math.min(1, 1 - errorFunction(Math.abs(observed) / deviation / Math.SQRT2)),
    critical: NORMAL_CRITICAL * deviation,
  }
}

/** Tests an observed value of the sum of independent terms. */
export function testSum(allTerms: Term[], observed: number): TwoSidedTest {
  const terms = allTerms.filter((term) => reachOf(term) > 0)
  return (exactSteps(terms) <= MAX_EXACT_STEPS ? exactTest : normalTest)(terms, observed)
}
