import { ItemTimeoutError, MockMissError } from "../errors"
import type { ReplayInterruptSignal } from "../types/results"

/** Resolves to whether the signal should end the process, if the program has no listener for it. */
export type SignalHandler = (signal: ReplayInterruptSignal) => Promise<boolean>

type Listener = (...args: never[]) => unknown

export const STOP_SIGNALS = ["SIGINT", "SIGTERM"] as const

/** One for each replay in progress. They share listeners, or each would wait for the others. */
const handlers = new Set<SignalHandler>()
const giveBack = new Map<string, () => void>()
let isHandlingSignal = false

/**
 * Hears an event in place of the program's own listeners. Listening beside them would not do: some
 * libraries, such as signal-exit, end the process only when theirs is its one listener.
 */
function takeOver(event: string, listener: Listener): void {
  const events: NodeJS.EventEmitter = process
  const own = listener as () => void
  const theirs = events.rawListeners(event) as (() => void)[]
  events.on(event, own)
  for (const each of theirs) events.off(event, each)
  giveBack.set(event, () => {
    giveBack.delete(event)
    for (const each of theirs) events.on(event, each)
    events.off(event, own)
  })
}

/** Hands an event to the program's listeners. Returns false if it has none. */
function passOn(event: string, listener: Listener, ...args: unknown[]): boolean {
  giveBack.get(event)?.()
  const isHeard = (process as NodeJS.EventEmitter).emit(event, ...args)
  if (handlers.size > 0) takeOver(event, listener)
  return isHeard
}

async function onSignal(signal: ReplayInterruptSignal): Promise<void> {
  // A terminal and a package manager often deliver the same Ctrl-C twice.
  if (isHandlingSignal) return
  isHandlingSignal = true
  const wishes = await Promise.all([...handlers].map((handler) => handler(signal)))
  isHandlingSignal = false
  const shouldEnd = !passOn(signal, onSignal, signal) && wishes.every(Boolean)
  if (!shouldEnd) return
  giveBack.get(signal)?.()
  process.kill(process.pid, signal)
}

/** A call that was blocked has already failed its item, even if nobody awaited it. */
function onRejection(reason: unknown, promise: Promise<unknown>): void {
  if (reason instanceof MockMissError || reason instanceof ItemTimeoutError) return
  if (!passOn("unhandledRejection", onRejection, reason, promise)) throw reason
}

/** Listens for as long as a replay runs. Returns the function that stops it. */
export function watchProcess(handler: SignalHandler): () => void {
  if (!globalThis.process?.getBuiltinModule) return () => {}
  if (handlers.size === 0) {
    for (const signal of STOP_SIGNALS) takeOver(signal, onSignal)
    takeOver("unhandledRejection", onRejection)
  }
  handlers.add(handler)
  return () => {
    if (!handlers.delete(handler) || handlers.size > 0) return
    for (const restore of [...giveBack.values()]) restore()
  }
}
