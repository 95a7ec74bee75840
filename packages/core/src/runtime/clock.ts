import { shared } from "./shared"

const MAX_DRIFT_US = 50_000

// Both clocks are taken when the first copy of the package loads. A test's fake timers, or a
// replay's recorded clock, may replace the globals afterwards.
const clock = shared("clock", () => ({
  dateMs: Date.now.bind(Date),
  monotonicMs: performance.now.bind(performance),
  originUs: Math.floor(performance.timeOrigin * 1000),
  lastUs: 0,
}))

/** The real date in milliseconds since the epoch, whatever has since replaced the global `Date`. */
export function realDateMs(): number {
  return clock.dateMs()
}

/** Milliseconds on a clock that never jumps, for durations and deadlines. */
export const monotonicMs: () => number = clock.monotonicMs

/** The same clock in microseconds. No two readings are equal, since they put siblings in order. */
export function monotonicUs(): number {
  clock.lastUs = Math.max(Math.floor(monotonicMs() * 1000), clock.lastUs + 1)
  return clock.lastUs
}

/**
 * The date at which the monotonic clock read zero. It moves when the machine sleeps or its date is
 * set. A trace reads it once, as it starts, so such a jump never changes a duration.
 */
export function clockOriginUs(): number {
  const originUs = Math.floor((realDateMs() - monotonicMs()) * 1000)
  if (Math.abs(originUs - clock.originUs) > MAX_DRIFT_US) clock.originUs = originUs
  return clock.originUs
}
