import { isAfterStop } from "../seal/is-after-stop"
import type { ReplayInterruptSignal } from "../types/results"
import { TakeOver } from "./take-over"

/** Resolves to whether the signal should end the process, if the program has no listener for it. */
export type SignalHandler = (signal: ReplayInterruptSignal) => Promise<boolean>

export const STOP_SIGNALS = ["SIGINT", "SIGTERM"] as const

/** One for each replay in progress. They share listeners, or each would wait for the others. */
const handlers = new Set<SignalHandler>()
let stopWatching: (() => void)[] = []
let isHandlingSignal = false

function watchSignal(signal: ReplayInterruptSignal): () => void {
  const taken = new TakeOver(signal, async () => {
    // A terminal and a package manager often deliver the same Ctrl-C twice.
    if (isHandlingSignal) return
    isHandlingSignal = true
    const wishes = await Promise.all([...handlers].map((handler) => handler(signal)))
    isHandlingSignal = false
    if (taken.passOn(signal) || !wishes.every(Boolean)) return
    taken.giveBack()
    process.kill(process.pid, signal)
  })
  return () => taken.giveBack()
}

/**
 * A call that was blocked has already failed its item, so it must not end the process too, even if
 * nobody catches its error. Any other error goes to the program's listeners. If it has none, the
 * error goes to `onCrash`, or ends the process as usual. Returns the function that stops this.
 */
export function watchErrors(onCrash?: (error: unknown) => void): () => void {
  const rejections = new TakeOver("unhandledRejection", (reason: unknown, promise: unknown) => {
    if (!isAfterStop(reason) && !rejections.passOn(reason, promise)) throw reason
  })
  const exceptions = new TakeOver("uncaughtException", (error: unknown, origin: unknown) => {
    if (isAfterStop(error) || exceptions.passOn(error, origin)) return
    if (onCrash) return onCrash(error)
    exceptions.giveBack()
    process.nextTick(() => {
      throw error
    })
  })
  return () => {
    rejections.giveBack()
    exceptions.giveBack()
  }
}

/** Listens for as long as a replay runs. Returns the function that stops it. */
export function watchProcess(handler: SignalHandler): () => void {
  if (!globalThis.process?.getBuiltinModule) return () => {}
  if (handlers.size === 0) stopWatching = [...STOP_SIGNALS.map(watchSignal), watchErrors()]
  handlers.add(handler)
  return () => {
    if (!handlers.delete(handler) || handlers.size > 0) return
    for (const stop of stopWatching) stop()
  }
}
