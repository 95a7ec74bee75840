import { ItemTimeoutError, MockMissError } from "../errors"
import { currentSurroundings } from "./surroundings"

const MAX_CAUSES = 10
const STOP_NAMES = [MockMissError.prototype.name, ItemTimeoutError.prototype.name]

/**
 * Whether an error that nobody caught only follows from a blocked call, which has already failed its
 * item. Libraries wrap the error that they were given, or throw one of their own in its place.
 */
export function isAfterStop(error: unknown): boolean {
  let cause = error
  for (let depth = 0; cause && depth < MAX_CAUSES; depth++) {
    // By name, since an error that comes from a worker thread has lost its class.
    if (STOP_NAMES.includes((cause as Error).name)) return true
    cause = (cause as Error).cause
  }
  return currentSurroundings()?.hasStopped === true
}
