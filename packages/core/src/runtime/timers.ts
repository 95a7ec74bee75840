import { nodeBuiltin } from "./node-builtin"

// Taken at load, so that a test suite's fake timers do not stop delivery.
const { setTimeout, clearTimeout } = globalThis
const setImmediate = nodeBuiltin("node:timers")?.setImmediate

const LONGEST_DELAY_MS = 2 ** 31 - 1

export type CancelTimer = () => void

export function startTimer(
  delayMs: number,
  callback: () => void,
  { keepsProcessAlive }: { keepsProcessAlive: boolean },
): CancelTimer {
  const timer = setTimeout(callback, Math.min(Math.max(delayMs, 0), LONGEST_DELAY_MS))
  if (!keepsProcessAlive) timer.unref?.()
  return () => clearTimeout(timer)
}

/** Runs `callback` once the application's current work has had its turn. */
export function nextTurn(callback: () => void): void {
  if (setImmediate) setImmediate(callback)
  else setTimeout(callback, 0)
}
