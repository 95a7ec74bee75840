import type { Patches } from "../network/patches"
import { currentSurroundings } from "./surroundings"

const IN_A_PACKAGE = /[\\/]node_modules[\\/]/
/** Taking a stack is slow, and a library may draw numbers by the million. */
const MAX_DRAWS_TRACED = 1000

const tracedDraws = new WeakMap<object, number>()

function isCalledByApp(callee: () => number): boolean {
  const origin: { stack?: string } = {}
  const limit = Error.stackTraceLimit
  Error.stackTraceLimit = 1
  Error.captureStackTrace?.(origin, callee)
  Error.stackTraceLimit = limit
  return !IN_A_PACKAGE.test(String(origin.stack))
}

/** Notes when an item's own code takes a chance. Libraries mostly do so only for ids and delays. */
export function watchRandom(patches: Patches): void {
  const { random } = Math
  patches.replace(Math, "random", function watched(): number {
    const surroundings = currentSurroundings()
    if (surroundings?.noteChance) {
      const traced = tracedDraws.get(surroundings) ?? 0
      tracedDraws.set(surroundings, traced + 1)
      if (traced < MAX_DRAWS_TRACED && isCalledByApp(watched)) surroundings.noteChance()
    }
    return random()
  })
}
