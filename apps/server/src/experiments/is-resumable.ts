import { now } from "../base/db/columns"
import type { ExperimentRow } from "../base/db/tables/experiments"

const MAY_BE_RUNNING_MS = 2 * 60_000

/** It was interrupted, or has been quiet for so long that its process may be gone. */
export function isResumable({ status, lastActivityAt }: ExperimentRow): boolean {
  if (status === "pending") return lastActivityAt <= now(-MAY_BE_RUNNING_MS)
  return status === "interrupted"
}
