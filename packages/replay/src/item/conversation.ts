import type { Recording } from "@bitfab/api"
import type { ItemMocks } from "../mocking/item-mocks"
import type { ReplayItem } from "../types/results"

/** What the turns that have run in one place leave for the next. */
export interface Conversation {
  items: ReplayItem[]
  /** The last turn's. They lead back to those of the turns before it. */
  mocks?: ItemMocks
}

/**
 * How this turn kept its conversation from going on, in words. Undefined if it did not. A turn that
 * throws as its original did has only repeated it, and the recorded conversation went on from there.
 */
export function whyStopped(
  { errorKind }: ReplayItem,
  recording: Recording | Error,
): string | undefined {
  if (errorKind === null) return undefined
  if (errorKind === "miss") return "stopped at a miss"
  if (errorKind !== "trace" || recording instanceof Error) return "could not be run to its end"
  const root = recording.spans.find(({ id }) => id === recording.rootSpanId)
  return root?.error === null ? "crashed" : undefined
}
