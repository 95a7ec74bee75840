import { counted } from "./counted"

interface CallCount {
  min?: number
  max?: number
}

/** How often a `called` check allows the call. Without `min`, it must be made at least once. */
export function callRange({
  max = Infinity,
  min = Math.min(1, max),
}: CallCount): Required<CallCount> {
  return { min, max }
}

/** "once", "3 times". */
export function times(count: number): string {
  return count === 1 ? "once" : counted(count, "time")
}

/** The words that follow "called": "exactly once", "at most 3 times". */
export function describeCallCount(check: CallCount): string {
  const { min, max } = callRange(check)
  if (min === max) return `exactly ${times(min)}`
  if (max === Infinity) return `at least ${times(min)}`
  return min === 0 ? `at most ${times(max)}` : `${min} to ${max} times`
}
