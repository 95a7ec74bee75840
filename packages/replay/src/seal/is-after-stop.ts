import { ItemTimeoutError, MockMissError } from "../errors"
import { currentSurroundings } from "./surroundings"

const MAX_CAUSES = 10

/**
 * Whether an error that nobody caught only follows from a blocked call, which has already failed its
 * item. Libraries wrap the error that they were given, or throw one of their own in its place.
 */
export function isAfterStop(error: unknown): boolean {
  let cause = error
  for (let depth = 0; cause && depth < MAX_CAUSES; depth++) {
    if (cause instanceof MockMissError || cause instanceof ItemTimeoutError) return true
    cause = (cause as Error).cause
  }
  return currentSurroundings()?.hasStopped === true
}
