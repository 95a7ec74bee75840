// Taken at load, so that fake timers in a user's test suite cannot stall a replay.
const { setTimeout, clearTimeout, setImmediate } = globalThis

/** How long to wait for work that nothing else bounds, such as a call that outlives its root. */
export const GRACE_MS = 30_000

/** Whether `work` settled in time. It carries on regardless. No limit means no limit. */
export function settlesWithin(work: Promise<unknown>, limitMs?: number): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = limitMs === undefined ? undefined : setTimeout(resolve, limitMs, false)
    const settled = (): void => {
      clearTimeout(timer)
      resolve(true)
    }
    work.then(settled, settled)
  })
}

export function sleep(ms: number, { keepsProcessAlive = true } = {}): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms)
    if (!keepsProcessAlive) timer.unref?.()
  })
}

/** Lets pending promise callbacks, and then I/O, have their turn. */
export function nextTurn(): Promise<void> {
  return new Promise((resolve) => (setImmediate ?? setTimeout)(resolve))
}
