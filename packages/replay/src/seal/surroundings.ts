import { getRunAttachment } from "@bitfab/core/integration"
import type { ReplayBranch } from "../item/current-branch"
import type { NetworkRules } from "../network/index"

/** What a replay attaches to a run. The patched globals ask it how to behave for that run's code. */
export interface Surroundings {
  replayBranch?: ReplayBranch
  /** Absent where the network is open. */
  network?: NetworkRules
  /** What `Date` shows, given what it would show otherwise. */
  dateMs?(shownMs: number): number
  noteUuid?(uuid: string): void
  noteChance?(): void
  noteTimer?(timer: object): void
  /** The item has already failed or been cut off, so its further errors say nothing new. */
  hasStopped?: boolean
}

/** Undefined for code that no replay caused. */
export function currentSurroundings(): Surroundings | undefined {
  return getRunAttachment() as Surroundings | undefined
}
